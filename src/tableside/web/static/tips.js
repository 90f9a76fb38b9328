// Each idea gets one line, where it first matters to whoever has this phone.

import { lasting } from "./storage.js";

// One that was gone sooner than this is shown again.
const READ_MS = 2500;
const name = `tips/${document.documentElement.dataset.game}`;
const known = new Set(lasting.recall(name) ?? []);
let shown = null;

function learn() {
  known.add(shown.key);
  lasting.keep(name, [...known]);
}

/** A tip stays while it matters, until this player has moved. */
export function showTip({ hasMoved }) {
  const tips = [...document.querySelectorAll("#tips .tip")];
  const stillMatters = tips.some((tip) => tip.dataset.key === shown?.key);
  if (shown && (hasMoved || !stillMatters) && performance.now() - shown.since > READ_MS) learn();
  const fresh = tips.filter((tip) => !known.has(tip.dataset.key));
  const tip = fresh.find((it) => it.dataset.key === shown?.key) ?? fresh[0];
  if (tip?.dataset.key !== shown?.key) shown = tip && { key: tip.dataset.key, since: performance.now() };
  for (const each of tips) each.hidden = each !== tip;
}
