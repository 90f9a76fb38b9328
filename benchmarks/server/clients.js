// For each kind of client: its table, its socket, what it makes of a message, and its move.
// `hear` gives the version of the game that the seat has then seen, if the message tells one.

const WebSocket = require("ws");

const LINE = "Well, that could have gone a great deal better for everyone.";
let ids = 0;

async function post(address, path, body, token) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const reply = await fetch(`http://${address}/api/tables${path}`, { method: "POST", headers, body: JSON.stringify(body) });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

async function ourTable(address, seats) {
  const { code, token } = await post(address, "", { game: "banter", name: "Player 0" });
  const tokens = [token];
  for (let seat = 1; seat < seats; seat++) tokens.push((await post(address, `/${code}/seats`, { name: `Player ${seat}` })).token);
  await post(address, `/${code}/start`, {}, token);
  return { address, code, tokens };
}

const ourMove = (prompt, card) => JSON.stringify({ id: ids++, move: "play", prompt, args: { card, line: LINE } });
const firstOffer = ({ offers: [{ prompt, params }] }) => ourMove(prompt, params.properties.card.enum[0]);

const apiSocket = (hello) => ({ address, code, tokens }, seat) =>
  new WebSocket(`ws://${address}/api/tables/${code}/live`).on("open", function () {
    this.send(JSON.stringify({ token: tokens[seat], ...hello }));
  });

/** As much of RFC 6902 as the server uses. */
function apply(view, { op, path, value }) {
  const keys = path.split("/").slice(1);
  const last = keys.pop();
  const holder = keys.reduce((within, key) => within[key], view);
  if (Array.isArray(holder) && op !== "replace") holder.splice(last === "-" ? holder.length : last, op === "add" ? 0 : 1, ...(op === "add" ? [value] : []));
  else if (op === "remove") delete holder[last];
  else holder[last] = value;
}

module.exports = {
  json: {
    table: ourTable,
    open: apiSocket({}),
    hear: (text, me) => (me.latest = text).match(/^{"seq":(\d+)/)[1],
    move: (me) => firstOffer(JSON.parse(me.latest)),
  },
  changes: {
    table: ourTable,
    open: apiSocket({ changes: true }),
    hear(text, me) {
      const message = JSON.parse(text);
      if (message.patch) for (const step of message.patch) apply(me.view, step);
      else me.view = message;
      return message.seq;
    },
    move: (me) => firstOffer(me.view),
  },
  page: {
    table: ourTable,
    open: ({ address, code, tokens }, seat) =>
      new WebSocket(`ws://${address}/t/${code}/live?fragments=true`, { headers: { cookie: `tableside-${code}=${tokens[seat]}` } }),
    hear(text, me) {
      if (text === "beat") return void me.socket.send(text);
      if (text.includes('"you":')) {
        const { you } = JSON.parse(text).regions;
        me.you = you.flatMap((part) => (typeof part === "string" ? part : me.you.slice(...part)));
      }
      return text.match(/"seq":(\d+)/)[1];
    },
    move: ({ you }) => ourMove(you.join("").match(/data-prompt="(.*?)"/)[1], you.join("").match(/name="card" value="(\d+)"/)[1]),
  },
  "boardgame.io": {
    table: (address, seats) => ({ address, seats, code: `match-${process.pid}-${ids++}` }),
    open: ({ address }) => new WebSocket(`ws://${address}/socket.io/?EIO=4&transport=websocket`),
    hear(text, me, { code, seats }, seat) {
      if (text[0] === "0") me.socket.send("40/banter,");
      else if (text === "2") me.socket.send("3");
      else if (text.startsWith("40")) me.socket.send(`42/banter,${JSON.stringify(["sync", code, `${seat}`, undefined, seats])}`);
      else if (text.includes('"_stateID"')) return (me.latest = text).match(/"_stateID":(\d+)/)[1];
    },
    move({ latest }, { code }, seat) {
      const [kind, , news] = JSON.parse(latest.slice("42/banter,".length));
      const { G, _stateID } = kind === "sync" ? news.state : news;
      const payload = { type: "play", args: [G.players[seat].hand[0], LINE], playerID: `${seat}` };
      return `42/banter,${JSON.stringify(["update", { type: "MAKE_MOVE", payload }, _stateID, code, `${seat}`])}`;
    },
  },
};
