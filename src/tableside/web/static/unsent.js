// Words whose box has left the page, as when the game began before a form was sent. They are
// listed under Table until the box returns or they are thrown away. A telling has its own card.

import { draftCue, draftKeys, draftOf, fieldsFor, isATelling, keepDraft, nameOf } from "./drafts.js";
import { toast } from "./news.js";

const list = document.getElementById("unsent");
const template = document.getElementById("unsent-card").content;
let known = {};

/** By the form that they were typed in, and by the move that sent them if it was undone. */
function boxless() {
  const forms = new Map();
  for (const key of draftKeys().sort()) {
    const cue = draftCue(key);
    if (!cue || isATelling(key) || fieldsFor(key).length) continue;
    const form = `${cue.heading}#${/#(\d+)$/.exec(key)?.[1]}`;
    forms.set(form, [...(forms.get(form) ?? []), key]);
  }
  return [...forms.values()];
}

function card(keys) {
  const made = template.firstElementChild.cloneNode(true);
  const [heading, blank, button] = made.children;
  heading.querySelector("bdi").textContent = draftCue(keys[0]).heading;
  blank.replaceWith(
    ...keys.map((key) => {
      const label = blank.cloneNode(true);
      label.prepend(draftCue(key).text ?? "");
      label.querySelector("textarea").textContent = draftOf(key);
      return label;
    }),
  );
  button.addEventListener("click", () => {
    for (const key of keys) keepDraft(key, "");
    showUnsent();
  });
  return made;
}

export function showUnsent() {
  const forms = boxless();
  const now = { seat: nameOf("draft"), keys: forms.flat() };
  // Drawn again only if it must be, since someone may be copying from it.
  if (JSON.stringify(now) === JSON.stringify(known) && list.children.length === forms.length) return;
  if (now.seat === known.seat && now.keys.some((key) => !known.keys.includes(key))) {
    toast("The table has moved on. What you wrote is kept under Table.");
  }
  const opener = document.querySelector('[data-opens="menu-sheet"]');
  if (opener && forms.length && !list.closest("dialog").open) opener.dataset.unread = forms.length;
  else delete opener?.dataset.unread;
  known = now;
  list.replaceChildren(...forms.map(card));
}
