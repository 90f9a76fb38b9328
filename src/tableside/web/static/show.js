// Plays moments and the players' words in order, and holds the new position back until its moments are over.

import { playMoment } from "./moment.js";
import { pagesOf, playWords } from "./words.js";

// The most that a screen lets itself fall behind by, in seconds. Past that, the oldest are dropped.
const MOMENTS_BEHIND = 10;
const WORDS_BEHIND = 90;
// How long the last chapter's words can hold up the next. Within a chapter, play comes first.
const CHAPTER_WAITS = 20;

const lasting = (acts) => acts.reduce((sum, { seconds }) => sum + seconds, 0);
const isAMoment = (act) => Boolean(act?.moment);

export class Show {
  /** Each is a moment, some words or an `update`. */
  #queue = [];
  #now = null;
  #seat = null;

  /** `apply` is given each message in turn. `canRead` says whether words can be shown just now. */
  constructor({ apply, skipsWords = () => false, canRead = () => true, sound = () => {} }) {
    Object.assign(this, { apply, skipsWords, canRead, sound });
    document.addEventListener("visibilitychange", () => document.hidden && this.#drop(isAMoment));
  }

  hear(message) {
    const update = Object.assign(message, { heardAt: performance.now() });
    if ("seat" in message) this.#seat = message.seat;
    const timed = [...(message.news ?? []), message.finale].filter((it) => it?.seconds && !it.spares?.includes(this.#seat));
    const acts = timed.flatMap((it) => (it.moment ? (document.hidden ? [] : it) : this.skipsWords(it) ? [] : pagesOf(it)));
    // Whoever paused may have had enough of just this.
    if (message.paused) this.#drop((act) => !act.update);
    if (message.standing) this.#drop((act) => act.id && !message.standing.includes(act.id));
    for (const act of [this.#now?.act, ...this.#queue]) act?.applauded?.(message.applause);

    // Five cheers for one player are shown as two.
    this.#queue = this.#queue.filter((waiting) => !(waiting.moment && acts.some((act) => act.moment === waiting.moment)));

    const held = acts.map(isAMoment).lastIndexOf(true) + 1;
    const place = held ? this.#makeWay(acts[0].words || acts[0].kind === "chapter" ? CHAPTER_WAITS : 0) : this.#queue.length;
    this.#queue.splice(place, 0, ...acts.slice(0, held), { update });
    this.#queue.push(...acts.slice(held));
    this.#trim((act) => act.words, WORDS_BEHIND);
    this.goOn();
  }

  /** For a new connection, which goes straight to how things stand. */
  clear() {
    this.#drop(isAMoment);
  }

  /** For a phone that is handed over. Nothing that was for the last seat is shown. */
  forget() {
    this.#drop(() => true);
  }

  skip() {
    this.#stop();
    this.goOn();
  }

  goOn() {
    const firstMoment = isAMoment(this.#now?.act) ? 0 : this.#queue.findIndex(isAMoment);
    const due = this.#queue.filter((act, n) => act.update && (firstMoment < 0 || n < firstMoment));
    this.#queue = this.#queue.filter((act) => !due.includes(act));
    for (const { update } of due) this.apply(update);
    if (this.#now) return;
    const act = this.#queue.find((it) => it.moment || (it.words && this.canRead()));
    if (!act) return;
    this.#queue.splice(this.#queue.indexOf(act), 1);
    const stop = (act.moment ? playMoment : playWords)(act, this.sound);
    this.#now = { act, stop, began: performance.now(), timer: setTimeout(() => this.skip(), 1000 * act.seconds) };
  }

  /** The words that are on show, if any are. */
  get words() {
    return this.#now?.act.words && this.#now.act;
  }

  /** Gives a new moment's place. Earlier words keep theirs for so many seconds, and the rest follow it. */
  #makeWay(seconds) {
    this.#trim(isAMoment, MOMENTS_BEHIND);
    let place = this.#queue.map((act) => !act.words).lastIndexOf(true) + 1;
    const { act, began } = this.#now ?? {};
    const left = act?.words ? act.seconds - (performance.now() - began) / 1000 : 0;
    if (left > seconds) {
      this.#stop();
      if (left > act.seconds / 2) this.#queue.splice(place, 0, act);
      return place;
    }
    while (place < this.#queue.length && left + lasting(this.#queue.slice(0, place + 1).filter((it) => it.words)) <= seconds) place++;
    return place;
  }

  #trim(isOfAKind, most) {
    for (let kind; lasting((kind = this.#queue.filter(isOfAKind))) > most && kind.length > 1; ) {
      this.#queue = this.#queue.filter((act) => !isOfAKind(act) || act.id !== kind[0].id);
    }
  }

  #drop(isUnwanted) {
    this.#queue = this.#queue.filter((act) => !isUnwanted(act));
    if (this.#now && isUnwanted(this.#now.act)) this.#stop();
    this.goOn();
  }

  #stop() {
    clearTimeout(this.#now?.timer);
    this.#now?.stop();
    this.#now = null;
  }
}
