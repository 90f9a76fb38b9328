// What a player wrote, put before everyone for long enough to read.

import { shrinkToFit } from "./shrink.js";

const LETTERS_A_PAGE = 260;
const MARKS = 8;
const card = document.getElementById("words");
const make = (tag, className, textContent = "") => Object.assign(document.createElement(tag), { className, textContent });

/** A long telling is cut between sentences, or else between words. */
export function pagesOf(telling) {
  const [pages, text] = [[], telling.opening?.replace(/\s+\S{0,30}$/u, "") ?? telling.text];
  for (let rest = [...text]; rest.length; ) {
    const room = rest.slice(0, LETTERS_A_PAGE).join("");
    const page = rest.length > LETTERS_A_PAGE ? (/^.{100,}[.!?…。\n]/su.exec(room) ?? /^.{100,}\s/su.exec(room) ?? [room])[0] : room;
    pages.push(page);
    rest = rest.slice([...page].length);
  }
  return pages.map((words, n) => {
    const seconds = Math.max(3, (telling.seconds * words.length) / text.length);
    if (telling.opening && n + 1 === pages.length) words += "… (The rest is in the story.)";
    const act = { ...telling, words: words.trim() || "…", seconds, page: pages.length > 1 ? ` · ${n + 1} of ${pages.length}` : "" };
    act.applauded = (counts) => counts && showApplause(Object.assign(act, { applause: counts[act.id] }));
    return act;
  });
}

function showApplause({ id, applause }) {
  const hearts = card.querySelector(`.hearts[data-of="${id}"]`);
  while (hearts && hearts.children.length < (applause ?? 0)) hearts.append(make("span", "", "♥\ufe0e"));
}

/** Gives the way to stop it. */
export function playWords(act, sound) {
  const [who, mark, words, hearts] = [make("cite", ""), make("span", "mark"), make("p", "", act.words), make("span", "hearts")];
  [mark.dataset.seat, hearts.dataset.of, words.dir] = [act.seat % MARKS, act.id, "auto"];
  who.append(mark, make("bdi", "", act.by), act.page, hearts);
  const quote = card.querySelector("blockquote");
  quote.replaceChildren(who, words);
  quote.className = act.words.length < 70 ? "short" : "";
  card.dispatchEvent(new CustomEvent("words", { detail: act }));
  card.hidden = false;
  showApplause(act);
  shrinkToFit(card, quote);
  sound("chime");
  return () => {
    card.hidden = true;
    quote.replaceChildren();
  };
}
