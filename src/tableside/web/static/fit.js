// Keeps a decision on one screen of a phone, by as little squeezing as will do it.

import { arrangeDesk } from "./desk.js";
import { shrinkNames } from "./shrink.js";

const STEPS = ["squeezed-1", "squeezed-2", "squeezed-3"];
const { body, documentElement: root } = document;

export function fit() {
  arrangeDesk();
  shrinkNames(document.querySelector("main"));
  const scores = document.querySelector("#badges:not(:empty)") ?? document.querySelector(".tools");
  root.style.setProperty("--under-the-scores", `${Math.min(Math.max(0, scores.getBoundingClientRect().bottom), innerHeight * 0.6) + 6}px`);
  // A keyboard takes room for a while, and nothing should move under it.
  if (!body.matches(".one-screen:not(.at-desk)") || document.activeElement.matches("textarea, input:not([type])")) return;
  body.classList.remove(...STEPS);
  for (const step of body.dataset.status === "lobby" ? [] : STEPS) {
    if (root.scrollHeight <= innerHeight) break;
    body.classList.add(step);
    shrinkNames(document.querySelector("main"));
  }
}

addEventListener("resize", fit);
