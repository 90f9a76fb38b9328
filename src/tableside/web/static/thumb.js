// A tap was meant for what was under the thumb a moment ago. So a button that has just taken the
// place of anything else that can be tapped does nothing until there has been time to see it.

const NOTICE_MS = 800;
export const DOUBLE_TAP_MS = 400;
const SLACK = 6;
const timers = new WeakMap();
let lately = [];
let tap = {};

export const isShown = (element) => element.checkVisibility?.() ?? element.getClientRects().length > 0;

export function hold(element, ms) {
  element.setAttribute("aria-disabled", "true");
  clearTimeout(timers.get(element));
  timers.set(element, setTimeout(() => element.removeAttribute("aria-disabled"), ms));
}

// Asking whether a folded thing is shown makes the browser work out its style, and a desk has hundreds.
const isInSight = (element) => !element.closest("details:not([open]) > :not(summary)") && isShown(element);

function targets() {
  return [...document.querySelectorAll("button, a, summary, label, input, textarea")].filter(isInSight).map((element) => {
    const { move, prompt, args } = element.form?.dataset ?? {};
    const meaning = JSON.stringify([move, prompt, args, element.dataset.args, element.value, element.dataset.sits, element.textContent]);
    // What lies under the dock or a sheet was not being aimed at through it.
    const layer = element.closest(".tray, .dock, dialog");
    return { element, meaning, layer, box: element.getBoundingClientRect(), at: performance.now() };
  });
}

const overlaps = (a, b) => a.left + SLACK < b.right && b.left + SLACK < a.right && a.top + SLACK < b.bottom && b.top + SLACK < a.bottom;
const hasStayed = (was, now) => was.meaning === now.meaning && Math.hypot(was.box.x - now.box.x, was.box.y - now.box.y) < SLACK;

/** For an update that this person did not ask for. */
export function mindingThumbs(update) {
  const before = targets();
  update();
  const after = targets();
  const gone = before.filter((was) => !after.some((now) => hasStayed(was, now)));
  lately = [...lately.filter(({ at }) => performance.now() - at < NOTICE_MS), ...gone];
  for (const now of after.filter((each) => each.element.matches("button:not([data-tab]), a.button") && !before.some((was) => hasStayed(was, each)))) {
    if (lately.some((was) => was.meaning !== now.meaning && was.layer === now.layer && overlaps(was.box, now.box))) hold(now.element, NOTICE_MS);
  }
}

/** For the answer to this person's own move, which can come between the halves of a double tap. */
export function mindingSecondTaps(update) {
  update();
  const button = performance.now() - tap.at < DOUBLE_TAP_MS && document.elementFromPoint(tap.x, tap.y)?.closest("form[data-move] button, button[form]");
  if (button) hold(button, DOUBLE_TAP_MS);
}

addEventListener(
  "click",
  (event) => {
    if (event.detail) tap = { at: performance.now(), x: event.clientX, y: event.clientY };
    if (!event.target.closest("[aria-disabled]") || event.target.closest("[data-opens]")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
