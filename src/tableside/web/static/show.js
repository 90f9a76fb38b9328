// Plays moments and the players' words in order, and holds the new position back until its moments are over.

import { playMoment } from "./moment.js";
import { pagesOf, playWords } from "./words.js";

// The most that a screen lets itself fall behind by, in seconds. Past that, the oldest are dropped.
const MOMENTS_BEHIND = 10;
const WORDS_BEHIND = 90;
// Words that a moment cuts short are shown again, unless this much of their time has passed.
const AS_GOOD_AS_READ = 0.7;

const lasting = (acts) => acts.reduce((sum, { seconds }) => sum + seconds, 0);
const isAMoment = (act) => Boolean(act?.moment);

export class Show {
  /** Each is a moment, some words or an `update`. */
  #queue = [];
  #now = null;

  /** `apply` is given each message in turn. `canRead` says whether words can be shown just now. */
  constructor({ apply, isMine = () => false, canRead = () => true, sound = () => {} }) {
    Object.assign(this, { apply, isMine, canRead, sound });
    document.addEventListener("visibilitychange", () => document.hidden && this.#drop(isAMoment));
  }

  hear(message) {
    const update = Object.assign(message, { heardAt: performance.now() });
    const timed = [...(message.news ?? []), message.finale].filter((it) => it?.seconds);
    const acts = timed.flatMap((it, n) => {
      if (it.moment) return document.hidden ? [] : it;
      // A teller sits through their own words only if they would otherwise see a moment before the others.
      const isMine = this.isMine(it);
      return isMine && !timed.slice(n).some(isAMoment) ? [] : pagesOf({ ...it, isMine });
    });
    // Whoever paused may have had enough of just this.
    if (message.paused) this.#drop((act) => !act.update);
    if (message.standing) this.#drop((act) => act.id && !message.standing.includes(act.id));
    for (const act of [this.#now?.act, ...this.#queue]) act?.applauded?.(message.applause);

    const held = acts.map(isAMoment).lastIndexOf(true) + 1;
    if (held) this.#makeWay();
    this.#queue.splice(held ? this.#afterTheMoments() : this.#queue.length, 0, ...acts.slice(0, held), { update });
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

  /** Earlier words wait for a new moment, since the game has gone on. */
  #makeWay() {
    this.#trim(isAMoment, MOMENTS_BEHIND);
    const { act, began } = this.#now ?? {};
    if (!act?.words) return;
    this.#stop();
    if (performance.now() - began < 1000 * act.seconds * AS_GOOD_AS_READ) this.#queue.splice(this.#afterTheMoments(), 0, act);
  }

  #afterTheMoments() {
    return this.#queue.map((act) => !act.words).lastIndexOf(true) + 1;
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
