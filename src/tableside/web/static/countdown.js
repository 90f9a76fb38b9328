// Runs countdowns down on screen. The server keeps the real ones.

const clocks = new WeakMap();
const inMinutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** Any that is new was as stated at `since`, which is earlier if a moment has held it back. */
export function startClocks(since = performance.now()) {
  // Only the device knows its own time of day.
  for (const time of document.querySelectorAll("time[data-at]:not([datetime])")) {
    const at = new Date(1000 * time.dataset.at);
    [time.dateTime, time.textContent] = [at.toISOString(), at.toLocaleString("en", { weekday: "long", hour: "numeric", minute: "2-digit" })];
  }
  for (const timer of document.querySelectorAll("[data-left]")) {
    const { left: stated, of } = timer.dataset;
    if (clocks.get(timer)?.stated !== stated) clocks.set(timer, { stated, due: since + 1000 * stated });
    const left = Math.min(Math.max(0, clocks.get(timer).due - performance.now()) / 1000, of ?? Infinity);
    timer.querySelector("b").textContent = of ? Math.ceil(left) : inMinutes(Math.ceil(left));
    if (of) timer.style.setProperty("--left", `${(100 * left) / of}%`);
  }
}

setInterval(() => startClocks(), 250);
