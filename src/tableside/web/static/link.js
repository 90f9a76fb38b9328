// The socket. It reconnects by itself, and sends again any move that has had no answer.
// That is safe because the server makes a move with a given id only once.

export class Link {
  #socket;
  #unanswered = new Map();
  #tries = 0;
  #timer;

  constructor({ url, onMessage, onStatus }) {
    Object.assign(this, { url, onMessage, onStatus });
    this.#connect();
    const hurry = () => this.#socket.readyState === WebSocket.CLOSED && this.#connect();
    document.addEventListener("visibilitychange", hurry);
    addEventListener("online", hurry);
  }

  /** `onAnswer` is called before the page is updated. */
  send(move, onAnswer) {
    // Not randomUUID, which is missing on plain HTTP.
    const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const text = JSON.stringify({ id, ...move });
    this.#unanswered.set(id, { text, onAnswer });
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(text);
  }

  /** Starts afresh, as someone else. Says false, and does nothing, while a move is on its way. */
  restart(prepare) {
    if (this.#unanswered.size) return false;
    this.#socket.onmessage = null;
    this.#socket.close();
    prepare();
    this.#connect();
    return true;
  }

  #connect() {
    clearTimeout(this.#timer);
    const socket = (this.#socket = new WebSocket(location.origin.replace("http", "ws") + this.url()));
    socket.onopen = () => {
      for (const { text } of this.#unanswered.values()) socket.send(text);
    };
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      // An error that names no move is about the oldest, since moves are answered in order.
      const id = message.id ?? (message.error && this.#unanswered.keys().next().value);
      this.#unanswered.get(id)?.onAnswer(message);
      this.#unanswered.delete(id);
      if (message.error) return;
      this.#tries = 0;
      this.onStatus(true);
      this.onMessage(message);
    };
    socket.onclose = () => {
      if (socket !== this.#socket) return;
      if (this.#tries) this.onStatus(false);
      this.#timer = setTimeout(() => this.#connect(), Math.min(3000, 250 * 2 ** this.#tries++));
    };
  }
}
