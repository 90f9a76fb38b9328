// Forms that are plain posts: they ask first if they should, and a double tap sends one once.

const AGAIN_MS = 2000;
const sentAt = new WeakMap();

document.addEventListener("submit", (event) => {
  const form = event.target;
  // At the table, a move goes by the socket.
  if (form.method !== "post" || (form.dataset.move && document.getElementById("dock"))) return;
  const again = event.timeStamp - (sentAt.get(form) ?? -Infinity) < AGAIN_MS;
  if (again || (form.dataset.confirm && !confirm(form.dataset.confirm))) event.preventDefault();
  else sentAt.set(form, event.timeStamp);
});
