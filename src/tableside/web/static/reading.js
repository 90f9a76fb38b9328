// Shows a seat what it has missed, and tells the server how far it has read.

import { mindingThumbs } from "./thumb.js";

const page = document.querySelector("[data-table]").dataset;
const place = document.getElementById("missed");
const talkSheet = document.getElementById("talk-sheet");
const talkButton = document.querySelector('.tools [data-opens="talk-sheet"]');
const unread = () => Number(talkButton.dataset.unread ?? 0);

export class Reading {
  /** The last event of the story, and of talk, that this page has put before its seat. */
  #story = 0;
  #talk = 0;
  #latest = Number(page.lastEvent);
  #said = "";
  #seat = null;
  #isByPost = false;
  #isTheFirstSeat = true;
  /** Events may have come unseen, so nothing counts as read until the server has been asked. */
  #isBehind = true;
  #asking = null;
  /** The events that are on show are those after `since`, as far as `upTo`. */
  #shown = null;

  /** `say` sends words to the server, and says whether they went. */
  constructor(say) {
    this.say = say;
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) return this.#catchUp();
      this.#tell({ wasLooking: true });
      this.#isBehind ||= this.#isByPost;
    });
    // The next page is asked for before this one is hidden.
    addEventListener("beforeunload", () => this.#tell());
    document.addEventListener("click", ({ target }) => {
      if (target.closest("a[href]")) this.#tell();
      if (target.matches("[data-caught-up]")) this.#show("");
    });
    talkSheet.addEventListener("close", () => place.querySelector("[data-opens]")?.remove());
    addEventListener("resize", () => this.#unsqueeze());
  }

  /** Goes in place of a heartbeat, if there is anything new to say. */
  mark({ wasLooking = !document.hidden } = {}) {
    if (this.#isBehind || this.#seat === null) return null;
    if (wasLooking) {
      this.#story = this.#latest;
      if (!unread()) this.#talk = this.#story;
    }
    const words = `read ${this.#story} ${this.#talk}`;
    return words === this.#said ? null : (this.#said = words);
  }

  /** A new socket has yet to be told, and may bring what came while there was none. */
  reconnect() {
    this.#said = "";
    this.#isBehind ||= this.#isByPost;
  }

  /** For a phone that is about to be handed over. */
  forget() {
    this.#tell();
    [this.#seat, this.#story, this.#talk, this.#said, this.#asking, this.#isBehind] = [null, 0, 0, "", null, true];
    this.#isTheFirstSeat = false;
    delete talkButton.dataset.unread;
    this.#show("");
  }

  /** After each message. With `hasChanged`, some of the past has been undone, withdrawn or edited. */
  follow({ seat, isByPost, latest = this.#latest, hasChanged }) {
    [this.#seat, this.#isByPost, this.#latest] = [seat, isByPost, latest];
    if (seat === null) this.#show("");
    else if (this.#isBehind) this.#catchUp();
    else if (hasChanged && this.#shown) this.#ask(this.#shown.upTo, ({ html }) => this.#shown && this.#show(html));
    this.#unsqueeze();
  }

  /** Whoever has answered has read it. */
  moved() {
    this.#show("");
  }

  #tell(how) {
    this.mark(how);
    if (this.#said && !this.#isBehind) this.say(`${this.#said} now`);
  }

  #catchUp() {
    if (!this.#isBehind || this.#asking || document.hidden || this.#seat === null) return;
    const [upTo, counted] = [this.#latest, unread()];
    this.#ask(upTo, (missed) => {
      const count = talkSheet.open ? 0 : missed.unread + Math.max(0, unread() - counted);
      if (count) talkButton.dataset.unread = count;
      else delete talkButton.dataset.unread;
      // The page may have been hidden while it asked.
      [this.#talk, this.#isBehind] = [missed.talk, this.#isByPost && document.hidden];
      // Those who pass a phone round a live table have missed nothing.
      if (this.#isByPost || this.#isTheFirstSeat) {
        const isNews = upTo !== this.#shown?.upTo;
        this.#shown = { since: missed.story, upTo };
        this.#show(missed.html);
        if (this.#shown && isNews && !document.activeElement.matches("textarea, input")) scrollTo(0, 0);
      }
      this.#tell();
    });
  }

  /** If it fails, the next message has it asked again. */
  async #ask(upTo, then) {
    const query = new URLSearchParams({ seat: this.#seat, up_to: upTo, story: this.#story, talk: this.#talk });
    if (this.#shown) query.set("since", this.#shown.since);
    const asking = (this.#asking = fetch(`${location.pathname}/missed?${query}`).then((reply) => reply.ok && reply.json()));
    const missed = await asking.catch(() => null);
    // The phone may be in other hands by now.
    if (asking !== this.#asking) return;
    this.#asking = null;
    if (missed) then(missed);
  }

  #show(html) {
    if (!html.trim()) this.#shown = null;
    if (!this.#shown && !place.firstChild) return;
    mindingThumbs(() => {
      place.innerHTML = html.trim();
      dispatchEvent(new Event("resize"));
    });
  }

  /** The page scrolls in any case, so nothing is gained by making it smaller. */
  #unsqueeze() {
    if (this.#shown) document.body.classList.remove(...[...document.body.classList].filter((it) => it.startsWith("squeezed")));
  }
}
