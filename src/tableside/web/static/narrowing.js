// One choice can narrow the next. A form holds every case, and shows the one for what is chosen.

export const isOff = (field) => Boolean(field.closest("[data-by][hidden]"));

function chosen(form, name) {
  const picked = (field) => field.name === name && !isOff(field) && (field.type !== "radio" || field.checked);
  return String([...form.elements].find(picked)?.value ?? JSON.parse(form.dataset.args ?? "{}")[name]);
}

/** In the page's order, so that each case sees what the one before it left. */
export function narrow() {
  for (const each of document.querySelectorAll("[data-by]")) {
    each.hidden = each.disabled = chosen(each.form, each.dataset.by) !== each.dataset.is;
    // The cases share a name, so checking a choice in one unchecks the others' defaults.
    const choices = [...each.querySelectorAll("[type=radio]")];
    if (!each.hidden && !choices.some((it) => it.checked)) for (const it of choices) it.checked = it.defaultChecked;
  }
}

document.addEventListener("change", narrow);
