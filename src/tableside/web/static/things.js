// Things to touch: one tray is open at a time, and a button names the cards that are picked.

const shut = (but) => document.querySelectorAll(".thing[open]").forEach((it) => it.contains(but) || (it.open = false));
export const shutTrays = () => shut(null);

export function namePicks() {
  const names = [...document.querySelectorAll("[data-card]:checked")].map((card) => ` ${card.dataset.card}\ufe0e`);
  for (const place of document.querySelectorAll("[data-picks]")) place.textContent = names.join("");
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-shuts]")?.closest(".thing").firstElementChild;
  if (target.isConnected) shut(opener ? null : target);
  opener?.focus({ preventScroll: true });

  const box = target.closest("[data-suggests]")?.form.querySelector("[data-ideas]");
  if (box) suggest(box, JSON.parse(box.dataset.ideas), 0);
  if (!target.dataset.offers) return;
  // Everyone at a table is offered the same list, and they should not all take the same name.
  const ideas = JSON.parse(target.dataset.offers);
  suggest(target.parentElement.querySelector("input, textarea"), ideas, Math.floor(Math.random() * ideas.length));
});

function suggest(box, ideas, first) {
  const lines = box.value.split("\n");
  const last = ideas.indexOf(lines[lines.length - 1]);
  // In a list, what the player has typed stays.
  const kept = box.matches("textarea:not([data-ideas])") ? lines.filter((it, n) => it && (last < 0 || n + 1 < lines.length)) : [];
  box.value = [...kept, ideas[last < 0 ? first : (last + 1) % ideas.length]].join("\n");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("change", namePicks);

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") shutTrays();
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("[data-ideas]")) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});

// Real dice are typed one after another, with no tap in between.
document.addEventListener("input", ({ target, inputType }) => {
  const sides = Number(target.dataset.sides);
  if (!sides || inputType !== "insertText" || !/^\d+$/.test(target.value)) return;
  const face = Number(target.value) || (sides === 10 ? 10 : 0);
  const boxes = [...target.form.querySelectorAll("[data-sides]")];
  if (face <= sides && face * 10 > sides) boxes[boxes.indexOf(target) + 1]?.focus();
});
