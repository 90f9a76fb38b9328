// Keeps what is being typed across reloads. A field opts in with data-draft.

const page = document.querySelector("[data-table]").dataset;
// On a phone that is passed round, each seat has its own.
const nameOf = (field) => `draft/${page.table}/${page.seat ?? ""}/${field.dataset.draft}`;
const known = new WeakSet();

function remember(field, text) {
  try {
    if (text) localStorage.setItem(nameOf(field), text);
    else localStorage.removeItem(nameOf(field));
  } catch {
    // Storage is switched off or full. Typing must still work.
  }
}

function recall(field) {
  try {
    return localStorage.getItem(nameOf(field));
  } catch {
    return null;
  }
}

const fieldsIn = (element) => [...element.querySelectorAll("[data-draft]")];
const isEdited = (field) => field.value !== field.defaultValue;

export const hasDraft = (element) => fieldsIn(element).some(isEdited);

export function forgetDrafts(form) {
  for (const field of fieldsIn(form)) remember(field, "");
}

/** Fills in the fields that are new on the page, and unfolds them. */
export function restoreDrafts() {
  const fields = fieldsIn(document);
  for (const field of fields.filter((each) => !known.has(each))) {
    known.add(field);
    const draft = recall(field);
    const elsewhere = fields.some((other) => other.dataset.draft === field.dataset.draft && isEdited(other));
    if (!draft || elsewhere || draft === field.value) continue;
    field.value = draft;
    const fold = field.closest("details");
    if (fold) fold.open = true;
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.dataset.draft) remember(target, isEdited(target) ? target.value : "");
});
restoreDrafts();
