// One moment: its title, its pieces one by one, and then its result.

import { isCalm } from "./motion.js";
import { announce } from "./news.js";
import { shrinkNames, shrinkToFit } from "./shrink.js";

const PIECES = ".cards li:not(.seen), .dice li, .lineup li, .counters tbody tr, .occupant:not(.seen) .rolled, .coins li, .dossier";
// As shares of its length.
const [FIRST_PIECE, LAST_PIECE, RESULT] = [0.14, 0.5, 0.6];
const WITH_THE_RESULT = ["chime", "win", "lose", "fanfare"];

const overlay = document.getElementById("moment");

/** Gives the way to stop it. */
export function playMoment(act, sound) {
  overlay.firstElementChild.innerHTML = act.moment;
  overlay.hidden = false;
  overlay.dataset.since = performance.now();
  const moment = overlay.querySelector(".moment");
  moment.style.setProperty("--seconds", `${act.seconds}s`);
  shrinkNames(moment);
  shrinkToFit(moment, moment.querySelector(".reveal"));
  act.wasShown = true;

  const timers = [];
  const at = (share, happen) => timers.push(setTimeout(happen, 1000 * act.seconds * share));
  const land = (share, piece, noise) => {
    if (!isCalm()) piece?.classList.add("to-come");
    at(share, () => (piece?.classList.replace("to-come", "landed"), noise && sound(noise)));
  };
  const pieces = [...moment.querySelectorAll(PIECES)].filter((it) => !it.querySelector(".unrolled"));
  // A ranking and a scoreboard have the top of the bill first, and it comes last.
  if (moment.querySelector(".ranking, .counters")) pieces.reverse();
  pieces.forEach((piece, n) => {
    // The last is worth a wait.
    const step = n + 1 < pieces.length ? n / (pieces.length + 0.5) : 1;
    land(FIRST_PIECE + (LAST_PIECE - FIRST_PIECE) * step, piece, piece.querySelector(".die") ? "die" : piece.querySelector(".face, .coin") ? "card" : "tick");
  });
  for (const mover of isCalm() ? [] : moment.querySelectorAll("[data-rose]")) {
    const rows = [...mover.closest("ol").children];
    const from = rows[rows.indexOf(mover.parentElement) + Number(mover.dataset.rose)];
    const frames = { transform: [`translateY(${(from?.offsetTop ?? 0) - mover.parentElement.offsetTop}px)`, "none"] };
    mover.animate(frames, { delay: 250 * act.seconds, duration: 250 * act.seconds, easing: "ease-in-out", fill: "backwards" });
  }
  const noise = moment.dataset.sound;
  const isLate = WITH_THE_RESULT.includes(noise);
  if (!isLate) sound(noise);
  land(moment.querySelector(".shown") ? RESULT : RESULT / 2, moment.querySelector(".result"), isLate && noise);
  announce(inWords(moment), act.id);

  return () => {
    timers.forEach(clearTimeout);
    overlay.hidden = true;
    overlay.firstElementChild.replaceChildren();
  };
}

function inWords(moment) {
  const parts = moment.querySelectorAll("h2, .line, .cards li, .die:not(.unrolled), .lineup li, .coins li, .name, .counters tbody tr, .result");
  return [...parts].map((it) => spoken(it).trim().replace(/\s+/g, " ")).join(", ");
}

const spoken = (it) => it.getAttribute?.("aria-label") ?? (it.data ?? [...it.childNodes].map(spoken).join(" "));
