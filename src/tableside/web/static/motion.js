// Brief animation around an update: cards turn over, dice tumble, and whoever moved slides across.

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const TUMBLE_MS = 450;

function places() {
  const top = document.getElementById("board").getBoundingClientRect().top;
  const movers = [...document.querySelectorAll("[data-follow]")];
  return new Map(movers.map((mover) => [mover.dataset.follow, [mover, mover.getBoundingClientRect().top - top]]));
}

export function animated(update, { rolled }) {
  if (calm.matches) return update();
  const before = places();
  const dealt = () => [...document.querySelectorAll(":is(#now, #front, #board) [data-dealt]")];
  const there = new Set(dealt().map((each) => each.dataset.dealt));
  update();

  dealt()
    .filter((each) => !there.has(each.dataset.dealt))
    .forEach((each, n) => {
      const frames = each.matches("li") ? { rotate: ["y 90deg", "y 0deg"] } : { scale: [1.9, 1] };
      each.animate(frames, { duration: 320, delay: Math.min(n, 6) * 70, easing: "ease-out", fill: "backwards" });
    });

  const dice = rolled ? document.querySelectorAll("#board .die:not(.unrolled)") : [];
  dice.forEach((die, n) => {
    const turn = `${n % 2 ? "" : "-"}300deg`;
    die.animate({ rotate: [turn, "0deg"], scale: [0.4, 1.15, 1] }, { duration: TUMBLE_MS, easing: "ease-out" });
  });
  const timing = { duration: 500, delay: dice.length ? TUMBLE_MS : 0, easing: "ease-in-out", fill: "backwards" };
  for (const [key, [mover, top]] of places()) {
    const distance = (before.get(key)?.[1] ?? top) - top;
    if (Math.abs(distance) > mover.offsetHeight / 2) mover.animate({ translate: [`0 ${distance}px`, "0 0"] }, timing);
  }
}
