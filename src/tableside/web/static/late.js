// Words that have lost their place: the table has moved on, or the move that sent them was undone.

import { cueOf, draftCue, draftKeys, draftOf, fieldsFor, fill, isATelling, isEdited, keepDraft, nameOf, restoreDrafts, unfold } from "./drafts.js";
import { lasting } from "./storage.js";

const SENT_KEPT = 60;
const page = document.querySelector("[data-table]").dataset;
const sentSoFar = () => lasting.recall(nameOf("sent")) ?? [];

/** `typed` is a list of `{key, text, cue}`, and `seq` is the move that they stand on. */
export function noteSent(typed, seq) {
  const sent = typed.filter(({ text }) => text.trim()).map((each) => ({ ...each, seq }));
  if (sent.length) lasting.keep(nameOf("sent"), [...sentSoFar(), ...sent].slice(-SENT_KEPT));
}

export function forgetSent(key) {
  lasting.keep(nameOf("sent"), sentSoFar().filter((each) => each.key !== key));
}

/** Each of `undone` is a run of moves, as its first and the one after its last. */
export function bringBack(undone) {
  const isUndone = (seq) => undone.some(([from, until]) => from <= seq && seq < until);
  const back = sentSoFar().filter(({ seq }) => isUndone(seq));
  for (const seq of new Set(back.map((each) => each.seq).reverse())) putBack(back.filter((each) => each.seq === seq).reverse());
  if (back.length) lasting.keep(nameOf("sent"), sentSoFar().filter(({ seq }) => !isUndone(seq)));
  restoreDrafts(back.map(({ key }) => key));

  for (const key of page.me ? draftKeys() : []) {
    const isHeld = fieldsFor(key).some(isEdited);
    if (!isATelling(key) || isHeld) continue;
    if (toldAs(key) === draftOf(key)) keepDraft(key, "");
    else addCard(key);
  }
  for (const card of document.querySelectorAll(".late")) {
    const field = card.querySelector("textarea");
    if (isUndone(cueOf(field)?.seq)) {
      field.dataset.cue = JSON.stringify({ ...cueOf(field), undone: true });
      keepDraft(card.dataset.key, field.value, cueOf(field));
    }
    for (const twin of fieldsFor(card.dataset.key).filter((each) => each.value !== field.value)) {
      twin.value = field.value;
      unfold(twin);
    }
    card.classList.toggle("undone", Boolean(cueOf(field)?.undone));
    card.classList.toggle("told", Boolean(toldAs(card.dataset.key)));
  }
}

/** One move's words. If a later move's have their form, they are kept beside it and not mixed in. */
function putBack(words) {
  const missing = words.filter(({ key, text }) => !draftOf(key)?.includes(text));
  const isTaken = missing.some(({ key }) => draftOf(key));
  for (const { key, text, cue, seq } of missing) {
    if (isTaken && !isATelling(key)) keepDraft(`${key}#${seq}`, text, cue);
    else if (!draftOf(key)) keepDraft(key, text, cue);
  }
}

const toldAs = (key) => fieldsFor(key).find((field) => field.defaultValue)?.defaultValue;

function addCard(key) {
  const card = document.getElementById("late-card").content.firstElementChild.cloneNode(true);
  const [form, field] = [card.querySelector("form"), card.querySelector("textarea")];
  const cue = draftCue(key);
  card.dataset.key = field.dataset.draft = key;
  card.classList.add("late");
  card.querySelector("details").open = true;
  card.querySelector(".cue").replaceChildren(cue?.text ?? "");
  form.removeAttribute("id");
  form.dataset.late = JSON.stringify({ ...JSON.parse(form.dataset.late), args: { moment: Number(key.split("-")[1]) } });
  field.dataset.cue = JSON.stringify(cue);
  document.getElementById("you").prepend(card);
  fill(field, draftOf(key));
}
