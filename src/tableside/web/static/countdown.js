// Runs countdowns down on screen. The server keeps the real ones.

const clocks = new WeakMap();
const inMinutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

setInterval(() => {
  for (const timer of document.querySelectorAll("[data-left]")) {
    const { left: stated, of } = timer.dataset;
    if (clocks.get(timer)?.stated !== stated) clocks.set(timer, { stated, due: performance.now() + 1000 * stated });
    const left = Math.max(0, clocks.get(timer).due - performance.now()) / 1000;
    timer.querySelector("b").textContent = of ? Math.ceil(left) : inMinutes(Math.ceil(left));
    if (of) timer.style.setProperty("--left", `${(100 * left) / of}%`);
  }
}, 250);
