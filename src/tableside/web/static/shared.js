// The shared screen: the public table, for a TV or a stream.

import "./countdown.js";
import { Link } from "./link.js";
import { animated } from "./motion.js";
import { redraw } from "./fragments.js";

let { lastEvent } = document.querySelector("[data-table]").dataset;

/** Beside cards the scores take the other column. Then the type shrinks until nothing is cut off. */
function fit() {
  const [board, front, feed] = ["board", "front", "feed"].map((id) => document.getElementById(id));
  if (document.querySelector(".ticker")) feed.previousElementSibling === board || feed.before(board);
  else front.nextElementSibling === board || front.after(board);
  for (let scale = 1; scale > 0.45; scale -= 0.05) {
    document.documentElement.style.setProperty("--fit", scale);
    const lowest = Math.max(...[board, front].map((each) => each.getBoundingClientRect().bottom));
    if (lowest <= innerHeight || innerWidth < innerHeight) break;
  }
}

addEventListener("resize", fit);

new Link({
  url: () => location.pathname.replace(/screen\/?$/, `live?fragments=true&shared=true&after=${lastEvent}`),
  onMessage({ title, regions, news = [], last_event = lastEvent }) {
    document.title = title;
    lastEvent = last_event;
    const rolled = news.some(({ kind }) => kind === "chapter");
    animated(() => redraw(regions), { rolled });
    fit();
  },
  onStatus(connected, reason) {
    document.body.dataset.connected = connected;
    document.getElementById("offline").textContent = connected ? "" : reason;
  },
});

// The choice lives in the address, so that it survives a reload, and a stream can start with it.
function showCode() {
  const hidden = location.hash === "#no-code";
  document.getElementById("join").hidden = hidden;
  document.getElementById("hide-code").textContent = hidden ? "Show the code" : "Hide the code";
}

document.getElementById("hide-code").onclick = () => {
  history.replaceState(null, "", location.hash === "#no-code" ? location.pathname : "#no-code");
  showCode();
};
// An iPhone has no full screen for a page.
document.getElementById("fill-screen").hidden = !document.fullscreenEnabled;
document.getElementById("fill-screen").onclick = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
showCode();
