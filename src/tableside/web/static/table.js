// The table page. The server draws it in regions, and sends those that change.

import "./copy.js";
import { startClocks } from "./countdown.js";
import { adoptDrafts, isEdited } from "./drafts.js";
import { fit } from "./fit.js";
import { finishEarlier, forgetRefusals, holdTheDock, sendFormsOver } from "./forms.js";
import "./keyboard.js";
import { bringBack } from "./late.js";
import { Link, RECONNECTING } from "./link.js";
import { animated } from "./motion.js";
import "./name.js";
import { narrow } from "./narrowing.js";
import { keepOnly, tell, tellOfApplause, toast } from "./news.js";
import { nudge } from "./nudge.js";
import { redraw } from "./fragments.js";
import "./posts.js";
import { Reading } from "./reading.js";
import { Show } from "./show.js";
import { forThisTab, lasting } from "./storage.js";
import { namePicks, shutTrays } from "./things.js";
import { DOUBLE_TAP_MS, isShown, mindingSecondTaps, mindingThumbs } from "./thumb.js";
import { showTip } from "./tips.js";
import { showUnsent } from "./unsent.js";

const page = document.querySelector("[data-table]").dataset;
const { body } = document;
const menuSheet = document.getElementById("menu-sheet");

/** A button that has done its job may be gone. The keyboard then starts from nearby, not from the top. */
function keepFocus(was, region) {
  if (!region || (was.isConnected && isShown(was))) return;
  const fold = was.isConnected && was.closest("details")?.querySelector("summary");
  const place = fold || region;
  if (!fold) place.tabIndex = -1;
  place.focus({ preventScroll: true });
}

/** With what the server does not know, or leaves out so that its HTML is the same for everyone. */
function dress(seat, hasMoved) {
  body.dataset.mood = document.querySelector(".headline")?.dataset.mood ?? "";
  namePicks();
  showTip({ hasMoved });
  for (const row of document.querySelectorAll(`:is(#front, #board) .counters tr[data-key="${Number.parseInt(seat)}"]`)) row.classList.add("mine");
}

// What a message leaves out is as it was.
const known = {};
const reading = new Reading((words) => link.say(words));

function bringUpToDate({ id, regions, news = [], standing, applause = {}, menu, heardAt, ...changed }) {
  const { title, status, my_turn, seat, me, undone, by_post, last_event } = Object.assign(known, changed);
  // The seats were renumbered while the link was down, and this one is now another's.
  if (page.seat && page.me && me && me !== page.me) return sit("");
  const typing = document.querySelector("main :is(input, textarea):focus");
  const heldAt = typing?.getBoundingClientRect().top;
  const centrepiece = () => document.querySelector("#front .coins, .spotlight .counters")?.dataset.key;
  const shown = centrepiece();
  const focused = document.activeElement;
  const region = focused.closest("main [id]:not(form), #dock, dialog");

  document.title = title;
  page.seat &&= seat ?? "";
  page.me = me;
  if (seat !== null) adoptDrafts(seat);
  document.querySelector("[data-applauds]").hidden = seat === null;
  animated(() => redraw(regions));
  const hasTurnedAPage = status !== body.dataset.status;
  if (hasTurnedAPage) document.querySelector(".near > .error")?.remove();
  body.dataset.status = status;
  dress(seat, id !== undefined);
  startClocks(heardAt);
  if (menu) menuSheet.ariaBusy = null;
  if (news.some(({ kind }) => kind === "chapter" || kind === "notice")) forgetRefusals(document);
  bringBack(undone);
  narrow();
  fit();
  keepFocus(focused, region);
  if (standing) keepOnly(standing);
  tell(news, seat);
  tellOfApplause(applause);
  reading.follow({ seat, isByPost: by_post, latest: last_event, hasChanged: Boolean(standing) });
  showUnsent();
  nudge(my_turn, id !== undefined);
  // Whatever grew or shrank above it, the field being typed in stays where it was on screen.
  if (typing?.isConnected) scrollBy(0, typing.getBoundingClientRect().top - heldAt);
  // The game has begun or ended, or come to a head, and whoever was far down the page would miss it.
  else if (hasTurnedAPage || (centrepiece() ?? shown) !== shown) scrollTo(0, 0);
}

// A phone may throw a sleeping page away. Its unanswered moves are sent by the one that follows.
const outbox = {
  name: `outbox/${page.table}`,
  onAnswer: ({ error, stands_on }, note) => (error ? toast(error) : finishEarlier(note, stands_on)),
  recall: () => forThisTab.recall(outbox.name),
  // On a phone that is passed round, the next page starts as nobody.
  keep: (moves) => forThisTab.keep(outbox.name, page.seat ? [] : moves),
};

// Before the link is up, which it may never be.
bringBack([]);
narrow();
showUnsent();
dress(page.mine, false);
fit();

let menuOpenedAt = 0;
// A menu that is brought up to date as it opens has given nobody time to aim at it.
const wasAskedFor = ({ id, menu }) => id !== undefined || (menu && performance.now() - menuOpenedAt < DOUBLE_TAP_MS);

function isWriting() {
  const boxes = [...document.querySelectorAll("main textarea, main input:not([type])")];
  return Boolean(document.querySelector("dialog[open]")) || boxes.some((it) => it === document.activeElement || (isShown(it) && isEdited(it)));
}

const show = new Show({
  apply(message) {
    body.classList.remove("answered");
    const wasHeld = performance.now() - message.heardAt > DOUBLE_TAP_MS;
    (wasHeld || wasAskedFor(message) ? mindingSecondTaps : mindingThumbs)(() => bringUpToDate(message));
    // A tap that was meant to skip the moment must not make a move.
    if (wasHeld) holdTheDock();
  },
  // At a game night a teller sits through their own too, or they would see the next moment early.
  skipsWords: ({ seat }) => seat === known.seat && !body.matches(".one-screen"),
  canRead: () => !isWriting(),
});
setInterval(() => show.goOn(), 500);

const link = new Link({
  url: () => `${location.pathname}/live?fragments=true&after=${page.lastEvent}${page.seat ? `&seat=${page.seat}` : ""}`,
  onMessage(message) {
    page.lastEvent = message.last_event ?? page.lastEvent;
    page.seq = message.seq;
    // If a moment holds it back, what this move answered must not look as if it still waits.
    if (message.id !== undefined) body.classList.add("answered");
    show.hear(message);
  },
  onOpen() {
    show.clear();
    reading.reconnect();
    if (menuSheet.open) link.say("menu opened");
  },
  onStatus(connected, reason, waiting) {
    if (!connected) menuSheet.ariaBusy = null;
    document.body.dataset.connected = connected;
    const moves = waiting.length ? `Pending: ${waiting.map(({ label }) => label).join(", ")}.` : reason === RECONNECTING ? "Your moves will be sent." : "";
    document.getElementById("offline").textContent = connected ? "" : `${reason} ${moves}`.trim();
  },
  beat: () => reading.mark(),
  outbox,
});

sendFormsOver(link, ({ move }, form) => {
  shutTrays();
  if (!form.closest("dialog")) reading.moved();
  if (move === "play_again") location.assign(`${location.pathname}/next`);
  if (form.closest("#menu-sheet") && move !== "house_rules" && !form.closest(".by-post")) form.closest("dialog").close();
  if (form.closest("#dock, #you")) scrollTo(0, 0);
});

/** Hands the phone to a seat, or with none, to the cover screen. Nothing of the last seat is left. */
function sit(seat) {
  const handed = link.restart(() => {
    show.forget();
    reading.forget();
    [page.seat, page.me] = [seat, ""];
    for (const id of ["badges", "now", "welcome", "tips", "front", "you", "desk", "board", "here", "house", "aside", "feed", "dock", "routes", "talk", "menu", "rewind", "unsent", "news", "toasts"]) {
      document.getElementById(id).replaceChildren();
    }
    const note = Object.assign(document.createElement("p"), { className: "card alarm", textContent: "Nothing secret is showing. One moment…" });
    document.getElementById("now").append(note);
    delete document.body.dataset.connected;
    scrollTo(0, 0);
    holdTheDock();
  });
  if (!handed) toast("Your move is still on its way. Try again in a moment.");
}

/** An open sheet covers the dock, and silences it to a screen reader, so its news goes in too. */
function open(id) {
  const [sheet, news, offline] = [id, "news", "offline"].map((each) => document.getElementById(each));
  const notices = () => (news.replaceChildren(), [offline, news]);
  delete document.querySelector(`.tools [data-opens="${id}"]`).dataset.unread;
  sheet.append(...notices());
  sheet.addEventListener("close", () => document.getElementById("dock").before(...notices()), { once: true });
  // The menu is kept up to date only while it is open, so it takes no tap until it is.
  if (sheet === menuSheet && link.say("menu opened")) [sheet.ariaBusy, menuOpenedAt] = ["true", performance.now()];
  sheet.showModal();
}

menuSheet.addEventListener("close", () => menuSheet.open || link.say("menu closed"));

/** On a phone the story lies over the game. */
function read(isOpen) {
  body.classList.toggle("reading", isOpen);
  document.getElementById("read").setAttribute("aria-expanded", isOpen);
}

const applauded = new Set();
document.getElementById("words").addEventListener("words", ({ detail: { id, seat } }) => {
  document.querySelector("[data-applauds]").disabled = seat === known.seat || applauded.has(`${known.seat}/${id}`);
});

function applaud(button) {
  button.disabled = true;
  applauded.add(`${known.seat}/${show.words.id}`);
  const move = { move: "applaud-telling", prompt: "any", args: { telling: show.words.id } };
  link.send(move, { label: "Applaud" }, ({ error }) => error && toast(error));
}

addEventListener("keydown", ({ key }) => key === "Escape" && (show.skip(), read(false)));

document.addEventListener("click", ({ target, detail, timeStamp }) => {
  // A tap that comes with a moment was meant for what was there before.
  const moment = target.closest("#moment");
  if (moment ? !detail || timeStamp - moment.dataset.since > DOUBLE_TAP_MS : target.matches("[data-skips]")) show.skip();
  if (target.matches("[data-applauds]")) applaud(target);
  const opener = target.closest("[data-opens]");
  if (opener) open(opener.dataset.opens);
  if (target.closest("#read")) read(!body.classList.contains("reading"));
  if (target.closest("#dock, #bar") || opener) read(false);
  if (target.dataset.shows) {
    const card = document.querySelector(`#you > [data-key="${target.dataset.shows}"]`);
    card.open = true;
    card.scrollIntoView({ block: "nearest" });
    card.querySelector("input:not([type=hidden]), button:enabled")?.focus({ preventScroll: true });
  }
  if (target.matches("[data-sits]")) sit(target.dataset.sits);
  if (target.matches("dialog")) target.close();
});

if (location.hash === "#talk-sheet") {
  if (location.search === "?kept=paste") lasting.write(`paste/${page.table}`, "");
  history.replaceState(null, "", location.pathname);
  open("talk-sheet");
  document.querySelector('#talk [data-key="tables"]')?.setAttribute("open", "");
}

// A page that comes back from the browser's history may be from before its cookie was set.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
