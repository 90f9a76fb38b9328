// Keeps "Your tables" true on a page that has been left open, or has come back from the history.

async function refresh() {
  const reply = await fetch(location.pathname.replace(/[^/]*$/, "")).catch(() => null);
  if (!reply?.ok) return;
  const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").querySelector(".my-tables");
  const shown = document.querySelector(".my-tables");
  if (fresh && shown && !fresh.isEqualNode(shown)) shown.replaceWith(fresh);
}

document.addEventListener("visibilitychange", () => document.hidden || refresh());
if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") refresh();
