// The lab: suggests values to try, and follows a run until its report is ready.

const POLL_MS = 400;

// A row of goals or rules shows only once the one before it is in use.
function showRows() {
  for (const row of document.querySelectorAll("[data-row]")) {
    const before = row.previousElementSibling;
    const isWanted = before.dataset.row !== row.dataset.row || before.querySelector("select").value;
    const [first, ...rest] = row.children;
    const isInUse = first.querySelector("select").value;
    row.hidden = !isWanted && !isInUse;
    for (const part of rest) part.hidden = !isInUse;
  }
}

document.addEventListener("change", ({ target }) => {
  const { suggests, example } = target.dataset;
  const chosen = target.selectedOptions?.[0].dataset;
  if (suggests) target.form.elements[suggests].value = chosen.values;
  if (example) target.form.elements[example].placeholder = chosen.example ?? "";
  showRows();
});
showRows();

// Enter would otherwise press the form's first button, which is not for tuning.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[data-row] input")) return;
  event.preventDefault();
  event.target.form.elements.tune.click();
});

async function follow(bar) {
  const reply = await fetch(`${location.pathname}/progress`).catch(() => null);
  const { done, running, over } = reply?.ok ? await reply.json() : { over: reply?.status === 404 };
  if (over) return location.replace(location.pathname);
  if (done) bar.value = done;
  const figure = "percent" in bar.dataset ? `${done}%` : `${done?.toLocaleString()} of ${bar.max.toLocaleString()}`;
  const doing = done ? figure : running ? "Under way." : "Waiting for its turn.";
  document.getElementById("progress").textContent = reply?.ok ? doing : "Reconnecting…";
  setTimeout(follow, POLL_MS, bar);
}

const bar = document.querySelector("progress");
if (bar) follow(bar);
