// The socket. It reconnects by itself, and sends again any move that has had no answer.
// That is safe because the server makes a move with a given id only once.

const BEAT = "beat";
// The server speaks every three seconds. A link can die without closing, as when Wi-Fi is lost.
const SILENT_MS = 7000;
const OVERDUE_MS = 4000;
// The table is gone, or is no longer for this viewer. The page itself will say which.
const TURNED_AWAY = [4403, 4404];

const TRIES_BEFORE_BLAME = 3;
export const RECONNECTING = "Reconnecting…";
const BLOCKED =
  "The server answers, but this page cannot open its live link, a WebSocket. Try another network or browser. " +
  "If nobody can, the server’s proxy must pass WebSockets on, and it may need --public-url.";

export class Link {
  #socket;
  #unanswered = new Map();
  #tries = 0;
  #unopened = 0;
  #blocked = false;
  #timer;
  #heard = 0;
  #reachedAt;
  #reason;
  #up = true;
  #leaving = false;

  /** `onStatus` is given whether the link is up, why not, and the notes of the moves that wait.
   * `beat` may give words with which to answer the server's heartbeat. */
  constructor({ url, onMessage, onStatus, onOpen, beat, outbox }) {
    Object.assign(this, { url, onMessage, onStatus, onOpen, beat, outbox });
    for (const { id, ...kept } of outbox?.recall() ?? []) this.#unanswered.set(id, { ...kept, onAnswer: (reply) => outbox.onAnswer(reply, kept.note) });
    this.#connect();
    // Timers stand still while a phone sleeps, but the date does not.
    const hurry = () => (this.#socket.readyState === WebSocket.CLOSED || Date.now() - this.#heard > OVERDUE_MS) && this.#connect();
    document.addEventListener("visibilitychange", () => document.hidden || hurry());
    document.addEventListener("resume", hurry);
    addEventListener("online", hurry);
    addEventListener("submit", (event) => (this.#leaving = !event.defaultPrevented && event.target.method === "post"));
  }

  /** `onAnswer` is called before the page is updated. */
  send(move, note, onAnswer) {
    // Not randomUUID, which is missing on plain HTTP.
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const text = JSON.stringify({ id, ...move });
    this.#unanswered.set(id, { text, note, onAnswer });
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(text);
    this.#report();
  }

  /** Something that is no move, and is not worth sending again. Says whether it went. */
  say(words) {
    const isOpen = this.#socket.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(words);
    return isOpen;
  }

  /** Starts afresh, as someone else. Says false, and does nothing, while a move is on its way. */
  restart(prepare) {
    if (this.#unanswered.size) return false;
    prepare();
    this.#connect();
    return true;
  }

  #report() {
    const waiting = [...this.#unanswered].map(([id, { text, note }]) => ({ id, text, note }));
    this.outbox?.keep(waiting);
    this.onStatus(this.#up, this.#reason ?? (this.#blocked ? BLOCKED : RECONNECTING), waiting.map(({ note }) => note));
  }

  #connectIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (this.#socket.readyState !== WebSocket.CLOSED) this.#down();
      this.#connect();
    }, ms);
  }

  #down(reason) {
    [this.#up, this.#reason] = [false, reason];
    this.#report();
  }

  /** A socket never says why it failed. If the page itself can be had, it is not the signal. */
  async #findOutWhy() {
    const tried = this.#unopened;
    const reply = await fetch(location.pathname, { method: "HEAD" }).catch(() => null);
    // The server may have come back just now, so the blame waits for one more failure.
    this.#reachedAt = reply?.ok ? (this.#reachedAt ?? tried) : undefined;
    this.#blocked = this.#unopened > this.#reachedAt;
    if (!this.#up) this.#report();
  }

  #connect() {
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    const socket = (this.#socket = new WebSocket(location.origin.replace("http", "ws") + this.url()));
    let reason;
    if (++this.#unopened >= TRIES_BEFORE_BLAME) this.#findOutWhy();
    this.#heard = Date.now();
    this.#connectIn(SILENT_MS);
    socket.onopen = () => {
      [this.#unopened, this.#reachedAt, this.#blocked] = [0, undefined, false];
      this.onOpen?.();
      for (const { text } of this.#unanswered.values()) socket.send(text);
    };
    socket.onmessage = ({ data }) => {
      this.#heard = Date.now();
      this.#connectIn(SILENT_MS);
      if (data === BEAT) return socket.send(this.beat?.() ?? BEAT);
      const message = JSON.parse(data);
      if (message.closing) return (reason = message.error);
      // An error that names no move is about the oldest, since moves are answered in order.
      const id = message.id ?? (message.error && this.#unanswered.keys().next().value);
      this.#unanswered.get(id)?.onAnswer(message);
      this.#unanswered.delete(id);
      [this.#tries, this.#up] = [0, true];
      this.#report();
      if (!message.error) this.onMessage(message);
    };
    socket.onclose = ({ code }) => {
      if (TURNED_AWAY.includes(code)) return this.#leaving || location.replace(location.pathname);
      if (this.#tries || this.#unanswered.size) this.#down(reason);
      this.#connectIn(Math.min(3000, 250 * 2 ** this.#tries++));
    };
  }
}
