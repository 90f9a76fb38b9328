// Tells the person what has just happened: in a passing note, and once to a screen reader.

const TOAST_MS = 4500;

function add(list, text, most) {
  const line = document.createElement("p");
  line.textContent = text;
  line.dir = "auto";
  list.append(line);
  while (list.children.length > most) list.firstChild.remove();
  return line;
}

export function toast(text) {
  add(document.getElementById("news"), text, 20);
  const line = add(document.getElementById("toasts"), text, 1);
  setTimeout(() => line.remove(), TOAST_MS);
}

export function tell(news) {
  const talking = document.getElementById("talk-sheet").open;
  const talkButton = document.querySelector('[data-opens="talk-sheet"]');
  for (const { kind, by, text } of news.filter(({ mine, kind }) => !mine || kind === "roll")) {
    if (kind === "chapter") document.getElementById("toasts").replaceChildren();
    const words = by ? `${by}${kind === "roll" ? " rolls" : ":"} ${text}` : text;
    if (talking || kind === "chapter" || kind === "happening") add(document.getElementById("news"), words, 20);
    else toast(words);
    if ((kind === "talk" || kind === "roll") && !talking) talkButton.dataset.unread = Number(talkButton.dataset.unread ?? 0) + 1;
  }
}
