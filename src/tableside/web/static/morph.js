// Brings part of the page up to date in place, so that text, caret and focus stay where they are.
// An element with a data-key is matched by it, and any other by its tag and order.

import { hasDraft } from "./drafts.js";
import { isShown } from "./thumb.js";

// These say what the person is doing, which the server does not know.
const OURS = new Set(["open", "aria-busy", "aria-disabled", "data-unread"]);

export function morph(region, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(region, template.content);
}

const keyOf = (node) => `${node.nodeName}/${node.dataset?.key ?? ""}`;

function morphChildren(parent, wanted) {
  const spare = new Map();
  for (const node of parent.childNodes) spare.set(keyOf(node), [...(spare.get(keyOf(node)) ?? []), node]);
  const pairs = [...wanted.childNodes].map((next) => [spare.get(keyOf(next))?.shift(), next]);

  for (const node of [...spare.values()].flat()) {
    if (node.dataset?.keep !== undefined && hasDraft(node)) node.classList.add("late");
    else node.remove();
  }

  // Moving an element takes the focus from it. So that one stays put, and the rest go around it.
  const nodes = pairs.map(([old, next]) => (old ? update(old, next) : next));
  const still = nodes.findIndex((node) => node.contains(document.activeElement));
  for (let i = still - 1; i >= 0; i--) {
    if (nodes[i].nextSibling !== nodes[i + 1]) nodes[i + 1].before(nodes[i]);
  }
  for (let i = still + 1; i < nodes.length; i++) {
    const place = i ? nodes[i - 1].nextSibling : firstAfterLate(parent);
    if (nodes[i] !== place) parent.insertBefore(nodes[i], place);
  }
}

function firstAfterLate(parent) {
  const late = [...parent.children].filter((child) => child.classList.contains("late")).pop();
  return late ? late.nextSibling : parent.firstChild;
}

function update(old, next) {
  if (old.isEqualNode(next)) return old;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = next.nodeValue;
    return old;
  }
  // A refusal stays until the next try.
  if (old.matches("form .error")) return old;

  const typing = hasDraft(old) || old.querySelector(":is(input, textarea):focus");
  if (old.matches("details") && old.dataset.open !== next.dataset.open && !typing) old.open = next.open;
  // Which case of a narrowed field shows is ours too.
  if (old.dataset.by) next.hidden = next.disabled = old.hidden;
  for (const { name } of [...old.attributes]) {
    if (!OURS.has(name) && !next.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (!OURS.has(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old.type === "radio" && old.form && "sendsItself" in old.form.dataset) old.checked = next.checked;
  if (old.matches("select")) morphOptions(old, next);
  else morphChildren(old, next);
  return old;
}

const usualIn = (select) => select.querySelector("[selected]") ?? select.options[0];

/** Moving an option loses the choice. One that was made or can be seen stays, unless the server has another. */
function morphOptions(select, next) {
  const [chosen, given] = [select.selectedOptions[0], select.querySelector("[selected]")?.value];
  const isSettled = chosen !== usualIn(select) || (isShown(select) && given === next.querySelector("[selected]")?.value);
  morphChildren(select, next);
  const stays = isSettled && select.contains(chosen) && !select.matches("[data-sends-itself] *");
  select.selectedIndex = (stays ? chosen : usualIn(select))?.index ?? -1;
}
