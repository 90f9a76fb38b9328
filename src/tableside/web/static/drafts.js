// Keeps what is being typed across reloads. A field opts in with data-draft, and a choice that
// should outlast its form's sending with data-sticks.

import { lasting } from "./storage.js";

const page = document.querySelector("[data-table]").dataset;
const known = new WeakSet();

/** On a phone that is passed round, each player has their own. Seats can be renumbered, so it is by name. */
export const nameOf = (sort, key = "", whose = page.me && `@${encodeURIComponent(page.me)}`) => `${sort}/${page.table}/${whose}/${key}`;
export const fieldsIn = (element) => [...element.querySelectorAll("[data-draft]")];
export const fieldsFor = (key) => fieldsIn(document).filter((field) => field.dataset.draft === key);
export const isEdited = (field) => field.value !== field.defaultValue;
export const hasDraft = (element) => fieldsIn(element).some(isEdited);
export const draftOf = (key) => lasting.read(nameOf("draft", key));
export const draftCue = (key) => lasting.recall(nameOf("cue", key));
export const isATelling = (key) => key.startsWith("moment-");
export const draftKeys = () => lasting.names(nameOf("draft")).map((name) => name.slice(nameOf("draft").length));

/** What the words were asked for, by which to show them once their box has gone. */
export function cueOf(field) {
  if (field.dataset.cue) return JSON.parse(field.dataset.cue);
  if ("number" in field.dataset || !field.form.dataset.move) return null;
  const heading = field.closest("details")?.querySelector("summary") ?? field.form.querySelector("button");
  const text = field.ariaLabel ?? field.labels[0]?.firstChild.textContent.trim();
  return { heading: heading?.textContent.trim(), text, picks: picksIn(field.form).map(({ name, value }) => [name, value]) };
}

const picksIn = (form) => [...form.querySelectorAll("select, [type=radio]:checked")];

/** Words must not go to someone else because the choice beside them has been forgotten. */
function restorePicks(form, picks = []) {
  for (const [name, value] of picks) {
    const choice = form.elements[name];
    if (choice && [...(choice.options ?? (choice.length ? choice : []))].some((each) => each.value === value)) choice.value = value;
  }
}

export function keepDraft(key, text, cue) {
  lasting.write(nameOf("draft", key), text);
  lasting.keep(nameOf("cue", key), text ? cue : null);
  if (!text) lasting.write(nameOf("began", key), "");
}

/** What it would replace is no longer what it began from. A telling's card says so for itself. */
export function isOvertaken(field) {
  const began = lasting.recall(nameOf("began", field.dataset.draft));
  const loses = field.defaultValue && !field.value.includes(field.defaultValue);
  return Boolean(began && loses && !field.dataset.cue && began.from !== field.defaultValue);
}

export function fill(field, text) {
  field.value = text;
  keepDraft(field.dataset.draft, isEdited(field) ? text : "", cueOf(field));
}

/** A telling can have two boxes, one at the top of the page and one in the feed. */
const twinsOf = (field) => (field.dataset.cue ? fieldsFor(field.dataset.draft).filter((other) => other !== field) : []);

function empty(field) {
  field.value = field.defaultValue;
  field.closest(".late")?.remove();
}

export function forgetDrafts(form) {
  for (const field of fieldsIn(form)) {
    keepDraft(field.dataset.draft, "");
    twinsOf(field).forEach(empty);
  }
}

export function unfold(field) {
  for (let fold = field.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
}

export function restoreChoices() {
  for (const choice of document.querySelectorAll("[data-sticks]")) {
    if (choice.value === lasting.read(nameOf("choice", choice.dataset.sticks))) choice.checked = true;
  }
}

/** Fills in the fields that are new on the page, and those of `again`, and unfolds them. */
export function restoreDrafts(again = []) {
  // The feed is far down the page, where a draft alone would be as good as lost.
  for (const field of fieldsIn(document).filter((each) => !each.closest("#feed"))) {
    const key = field.dataset.draft;
    if (known.has(field) && !again.includes(key)) continue;
    known.add(field);
    const draft = draftOf(key);
    if (!draft || fieldsFor(key).some(isEdited)) continue;
    restorePicks(field.form, draftCue(key)?.picks);
    fill(field, draft);
    if (isEdited(field)) unfold(field);
  }
  restoreChoices();
}

document.addEventListener("input", ({ target }) => {
  const { draft, sticks } = target.dataset;
  if (draft && !draftOf(draft)) lasting.keep(nameOf("began", draft), { from: target.defaultValue });
  if (draft) keepDraft(draft, isEdited(target) ? target.value : "", cueOf(target));
  for (const twin of twinsOf(target)) twin.value = target.value;
  if (target.matches("select, [type=radio]") && target.form) {
    for (const field of fieldsIn(target.form).filter(isEdited)) fill(field, field.value);
  }
  if (sticks) lasting.write(nameOf("choice", sticks), target.value);
});

// Another tab has gone on with the same telling, or has sent it.
addEventListener("storage", ({ key, oldValue, newValue }) => {
  for (const field of fieldsIn(document)) {
    if (!field.dataset.cue || key !== nameOf("draft", field.dataset.draft) || field.value !== oldValue) continue;
    if (newValue) field.value = newValue;
    else empty(field);
  }
});

/** Takes over drafts that were kept under a seat's number, or under none. */
export function adoptDrafts(seat) {
  for (const name of page.me ? lasting.names(nameOf("draft", "", seat)) : []) {
    lasting.write(nameOf("draft", name.slice(nameOf("draft", "", seat).length)), lasting.read(name));
    lasting.write(name, "");
  }
}

// What this device typed before it had a seat.
adoptDrafts("");
restoreDrafts();
