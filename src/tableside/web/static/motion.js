// Brief animation around an update: cards turn over, and numbers that change swell.

const calm = matchMedia("(prefers-reduced-motion: reduce)");
export const isCalm = () => calm.matches;

const dealt = () => [...document.querySelectorAll(":is(#now, #badges, #front, #board, #desk) [data-dealt]")];

export function animated(update) {
  if (isCalm()) return update();
  const there = new Set(dealt().map((each) => each.dataset.dealt));
  update();
  dealt()
    .filter((each) => !there.has(each.dataset.dealt))
    .forEach((each, n) => {
      const frames = each.matches("li, .story-card") ? { rotate: ["y 90deg", "y 0deg"] } : { scale: [1.9, 1] };
      (each.querySelector(".face") ?? each).animate(frames, { duration: 320, delay: Math.min(n, 6) * 70, easing: "ease-out", fill: "backwards" });
    });
}
