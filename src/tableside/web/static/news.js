// Tells the person what has just happened: in a passing note, and once to a screen reader.

const TOAST_MS = 4500;

function add(list, text, most, event) {
  const line = document.createElement("p");
  line.textContent = text;
  line.dir = "auto";
  if (event) line.dataset.event = event;
  list.append(line);
  while (list.children.length > most) list.firstChild.remove();
  return line;
}

/** What has been undone or withdrawn, or was for a seat that this page has lost, goes. */
export function keepOnly(events) {
  for (const line of document.querySelectorAll(":is(#news, #toasts) [data-event]")) {
    if (!events.includes(Number(line.dataset.event))) line.remove();
  }
}

export const announce = (text, event) => add(document.getElementById("news"), text, 20, event);

export function toast(text, event) {
  announce(text, event);
  const line = add(document.getElementById("toasts"), text, 1, event);
  setTimeout(() => line.remove(), TOAST_MS);
}

/** How many have applauded each telling that this phone has seen go in as its own. */
const applauded = new Map();

export function tellOfApplause(counts) {
  for (const [id, before] of applauded) {
    if (counts[id] > before) toast(`♥\ufe0e ${counts[id]} ${counts[id] > 1 ? "people applaud" : "person applauds"} what you wrote.`);
    applauded.set(id, counts[id] ?? before);
  }
}

export function tell(news, me) {
  for (const { id } of news.filter(({ kind, seat }) => kind === "telling" && seat === me)) applauded.set(id, 0);
  const talking = document.getElementById("talk-sheet").open;
  const talkButton = document.querySelector('[data-opens="talk-sheet"]');
  for (const { id, kind, by, text, wasShown } of news.filter(({ by, seat, kind }) => !by || seat !== me || kind === "roll")) {
    if (kind === "chapter") document.getElementById("toasts").replaceChildren();
    const words = by ? `${by}${kind === "roll" ? " rolls" : ":"} ${text}` : text;
    if (wasShown) continue;
    if (talking || kind === "chapter" || kind === "happening" || kind === "telling") announce(words, id);
    else toast(words, id);
    if ((kind === "talk" || kind === "roll") && !talking) talkButton.dataset.unread = Number(talkButton.dataset.unread ?? 0) + 1;
  }
}
