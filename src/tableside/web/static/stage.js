// The stage: the public table, for a TV or a stream.

import { startClocks } from "./countdown.js";
import { redraw } from "./fragments.js";
import { Link } from "./link.js";
import { animated } from "./motion.js";
import { Show } from "./show.js";
import { shrinkNames, shrinkToFit } from "./shrink.js";
import { isAwake, play, wake } from "./sounds.js";

const byId = (id) => document.getElementById(id);
const page = document.querySelector("[data-table]").dataset;
let isMuted = false;

/** The layout turns on what there is to show. A TV's browser may be too old to tell that in CSS. */
function arrange() {
  const has = (selector) => Boolean(document.querySelector(selector));
  const { dataset } = document.body;
  dataset.mood = document.querySelector(".headline").dataset.mood;
  const layouts = {
    lobby: dataset.status === "lobby",
    card: has("#set .story-card"),
    wall: has("#board > .dossier"),
    props: has("#front > :is(.prop, .coins)") || has("#front > .lineup:only-child"),
    beside: has("#board > :not(.sheet), #front > :not(.cards, .stakes)"),
    over: has("#front > .cards"),
    alone: true,
  };
  dataset.layout = Object.keys(layouts).find((name) => layouts[name]);
  document.body.classList.toggle("has-floor", has(".floor"));
  shrinkNames(document.querySelector("main"));
  shrinkToFit(byId("set").parentElement, byId("set"));
  for (let scale = 1; scale > 0.3; scale -= 0.05) {
    byId("now").style.setProperty("--fit", scale);
    if (byId("now").scrollHeight <= byId("now").clientHeight + 2) break;
  }
}

const show = new Show({
  sound: (name) => isMuted || play(name),
  apply({ title, status = document.body.dataset.status, next_table, regions, heardAt }) {
    // The TV goes along to the next game, unless it was opened to look back at this one.
    if (next_table && !page.isPast) return location.replace(`../${next_table}/screen${location.hash}`);
    document.title = title;
    document.body.dataset.status = status;
    animated(() => (redraw(regions), arrange()));
    startClocks(heardAt);
  },
});

new Link({
  url: () => location.pathname.replace(/screen\/?$/, `live?fragments=true&shared=true&after=${page.lastEvent}`),
  onOpen: () => show.clear(),
  onMessage(message) {
    page.lastEvent = message.last_event ?? page.lastEvent;
    page.seq = message.seq;
    show.hear(message);
  },
  onStatus(connected, reason) {
    document.body.dataset.connected = connected;
    byId("offline").textContent = connected ? "" : reason;
  },
});

addEventListener("resize", arrange);
addEventListener("keydown", ({ key }) => key === "Escape" && show.skip());
for (const id of ["moment", "words"]) byId(id).onclick = () => show.skip();

byId("sound").hidden = !window.AudioContext;
byId("sound").onclick = async () => {
  isMuted = isAwake() && !isMuted;
  await wake();
  byId("sound").textContent = isMuted ? "Turn the sound on" : "Mute";
  if (!isMuted) play("chime");
};

// The choice lives in the address, so that it survives a reload, and a stream can start with it.
function showCode() {
  const hidden = location.hash === "#no-code";
  byId("join").hidden = hidden;
  byId("hide-code").textContent = hidden ? "Show the code" : "Hide the code";
}

byId("hide-code").onclick = () => {
  history.replaceState(null, "", location.hash === "#no-code" ? location.pathname : "#no-code");
  showCode();
};
// An iPhone has no full screen for a page.
byId("fill-screen").hidden = !document.fullscreenEnabled;
byId("fill-screen").onclick = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
showCode();
arrange();
