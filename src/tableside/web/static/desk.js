// A desk: its tabs, its queue of things that keep their places, and buttons that count taps.

import { toast } from "./news.js";
import { shutTrays } from "./things.js";

const RUN_OF_TAPS_MS = 700;
const { body } = document;
const desk = document.getElementById("desk");
let tab = null;

/** After each update, which leaves only what the server drew. */
export function arrangeDesk() {
  const isOpen = desk.children.length > 0 && body.dataset.status !== "lobby";
  body.classList.toggle("at-desk", isOpen);
  body.classList.toggle("one-screen", isOpen || !("hasSheets" in body.dataset));
  const tabs = [...desk.querySelectorAll("[data-tab]")];
  // A draft that comes back opens its tray, wherever that is.
  tab = desk.querySelector(".thing[open]")?.closest(".column").dataset.key ?? tab;
  if (!tabs.some((it) => it.dataset.tab === tab)) tab = tabs[0]?.dataset.tab;
  for (const it of tabs) it.setAttribute("aria-pressed", it.dataset.tab === tab);
  for (const it of desk.querySelectorAll(".column")) it.classList.toggle("behind", it.dataset.key !== tab);
  const sheet = desk.querySelector('.column:not(.behind) [data-look="keys"]')?.closest(".column");
  desk.classList.remove("tight");
  desk.classList.toggle("tight", isOpen && sheet?.scrollHeight > sheet?.clientHeight);
  desk.querySelectorAll(".queue > .tiles").forEach(keepPlaces);
  for (const [button, { taps }] of runs) button.dataset.taps = taps;
}

const places = new WeakMap();
let answered = null;
document.addEventListener("submit", ({ submitter }) => (answered = submitter?.closest(".queue .tile") ?? answered));

/** Oldest first. They close up when this person answers one, and not when another withdraws theirs. */
function keepPlaces(queue) {
  const closesUp = answered?.isConnected === false;
  if (closesUp) answered = null;
  let place = 0;
  for (const tile of queue.querySelectorAll(":scope > .tile")) {
    place = Math.max(place + 1, closesUp ? 0 : (places.get(tile) ?? 0));
    places.set(tile, (tile.style.gridRow = place));
  }
}

const runs = new Map();

/** Three quick taps are one hit of three wounds, and one tap takes that back. */
function count(button) {
  const { taps = 0, timer } = runs.get(button) ?? {};
  clearTimeout(timer);
  button.dataset.taps = taps + 1;
  runs.set(button, { taps: taps + 1, timer: setTimeout(send, RUN_OF_TAPS_MS, button) });
}

function send(button) {
  const run = runs.get(button);
  if (button.form?.ariaBusy === "true" || button.matches("[aria-disabled]")) return void (run.timer = setTimeout(send, 100, button));
  runs.delete(button);
  delete button.dataset.taps;
  const { args, counts } = button.dataset;
  const each = JSON.parse(args);
  button.dataset.args = JSON.stringify({ ...each, [counts]: each[counts] * run.taps });
  if (button.isConnected) button.form?.requestSubmit(button);
  button.dataset.args = args;
}

desk.addEventListener("click", (event) => {
  const counter = event.target.closest("[data-counts]");
  if (counter) {
    event.preventDefault();
    count(counter);
  }
  const chosen = event.target.closest("[data-tab]");
  if (chosen) {
    shutTrays();
    tab = chosen.dataset.tab;
    arrangeDesk();
  }
});

// A small button has no room to say what it does, or why it cannot.
desk.addEventListener("pointerover", ({ target }) => {
  const button = target.closest(".press");
  if (button) button.title = button.querySelector("small")?.textContent ?? "";
});

desk.addEventListener("pointerup", ({ target }) => target.closest(".press:disabled:not(.key, .chosen)")?.title && toast(target.closest(".press").title));

// With a keyboard to hand, a tray that asks for words is ready for them.
desk.addEventListener(
  "toggle",
  ({ target }) => target.open && matchMedia("(pointer: fine)").matches && target.querySelector(":scope > .tray > form, :scope > form")?.querySelector("input:not([type]), textarea")?.focus(),
  { capture: true },
);
