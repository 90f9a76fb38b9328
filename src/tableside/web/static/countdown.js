// Runs the countdown down on screen. The server keeps the real one.

let timer, stated, due;

setInterval(() => {
  const now = document.querySelector("[data-left]");
  if (!now) return;
  if (now !== timer || now.dataset.left !== stated) {
    [timer, stated] = [now, now.dataset.left];
    due = performance.now() + 1000 * stated;
  }
  const left = Math.max(0, due - performance.now()) / 1000;
  timer.querySelector("b").textContent = Math.ceil(left);
  timer.style.setProperty("--left", `${(100 * left) / timer.dataset.of}%`);
}, 250);
