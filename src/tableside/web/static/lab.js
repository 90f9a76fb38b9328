// The lab: suggests values to compare, and follows a run until its report is ready.

const POLL_MS = 400;

document.querySelector('[name="vary"]')?.addEventListener("change", ({ target }) => {
  target.form.elements.values.value = target.selectedOptions[0].dataset.values;
});

async function follow(bar) {
  const reply = await fetch(`${location.pathname}/progress`).catch(() => null);
  const { done, running, over } = reply?.ok ? await reply.json() : { over: reply?.status === 404 };
  if (over) return location.replace(location.pathname);
  if (done) bar.value = done;
  const doing = done ? `${done.toLocaleString()} of ${bar.max.toLocaleString()}` : running ? "Under way." : "Waiting for its turn.";
  document.getElementById("progress").textContent = reply?.ok ? doing : "Reconnecting…";
  setTimeout(follow, POLL_MS, bar);
}

const bar = document.querySelector("progress");
if (bar) follow(bar);
