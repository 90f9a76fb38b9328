// Plays banter at many tables, on either server, and prints what it measured. run.py starts it.

const fs = require("node:fs");
const WebSocket = require("ws");

const { client, port, pid, tables: tableCount, seats, rate, seconds, ages } = JSON.parse(process.argv[2]);
const HERE = `127.0.0.1:${port}`;
const LINE = "Well, that could have gone a great deal better for everyone.";
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
const range = (n) => [...Array(n).keys()];

const read = (path) => fs.readFileSync(`/proc/${pid}/${path}`, "utf8");
const cpuSeconds = () => fs.readdirSync(`/proc/${pid}/task`).reduce((ns, t) => ns + parseInt(read(`task/${t}/schedstat`)), 0) / 1e9;
const megabytes = () => read("status").match(/VmRSS:\s*(\d+)/)[1] / 1024;

async function post(path, body, token) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const reply = await fetch(`http://${HERE}/api/tables${path}`, { method: "POST", headers, body: JSON.stringify(body) });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

async function ourTable() {
  const { code, token } = await post("", { game: "banter", name: "Player 0" });
  const tokens = [token];
  for (const seat of range(seats).slice(1)) tokens.push((await post(`/${code}/seats`, { name: `Player ${seat}` })).token);
  await post(`/${code}/start`, {}, token);
  return { code, tokens };
}

let ids = 0;
const ourMove = (prompt, card) => JSON.stringify({ id: ids++, move: "play", prompt, args: { card, line: LINE } });

// For each kind of client: its table, its socket, the version of the game in a message, and its move.
const CLIENTS = {
  json: {
    table: ourTable,
    open: ({ code, tokens }, seat) =>
      new WebSocket(`ws://${HERE}/api/tables/${code}/live`).on("open", function () {
        this.send(JSON.stringify({ token: tokens[seat] }));
      }),
    version: (text) => text.match(/^{"seq":(\d+)/)[1],
    move(text) {
      const { prompt, params } = JSON.parse(text).offers[0];
      return ourMove(prompt, params.properties.card.enum[0]);
    },
  },
  page: {
    table: ourTable,
    open: ({ code, tokens }, seat) => new WebSocket(`ws://${HERE}/t/${code}/live`, { headers: { cookie: `tableside-${code}=${tokens[seat]}` } }),
    version: (text, socket) => (text === "beat" ? socket.send(text) : text.match(/"last_event":(\d+)/)[1]),
    keeps: (text) => text.includes('"you":'),
    move(text) {
      const { you } = JSON.parse(text).regions;
      return ourMove(you.match(/data-prompt="(.*?)"/)[1], you.match(/name="card" value="(\d+)"/)[1]);
    },
  },
  "boardgame.io": {
    table: () => ({ code: `match-${process.pid}-${ids++}` }),
    open: () => new WebSocket(`ws://${HERE}/socket.io/?EIO=4&transport=websocket`),
    version(text, socket, { code }, seat) {
      if (text[0] === "0") socket.send("40/banter,");
      else if (text === "2") socket.send("3");
      else if (text.startsWith("40")) socket.send(`42/banter,${JSON.stringify(["sync", code, `${seat}`, undefined, seats])}`);
      else return text.match(/"_stateID":(\d+)/)?.[1];
    },
    move(text, { code }, seat) {
      const [kind, , news] = JSON.parse(text.slice("42/banter,".length));
      const { G, _stateID } = kind === "sync" ? news.state : news;
      const payload = { type: "play", args: [G.players[seat].hand[0], LINE], playerID: `${seat}` };
      return `42/banter,${JSON.stringify(["update", { type: "MAKE_MOVE", payload }, _stateID, code, `${seat}`])}`;
    },
  },
};
const kind = CLIENTS[client];

class Table {
  moves = 0;
  seats = [];

  constructor(place) {
    this.place = place;
  }

  /** Resolves when this seat next hears of a new position. */
  news(seat) {
    return new Promise((done) => (this.seats[seat].heard = done));
  }

  sit(seat) {
    const me = (this.seats[seat] = { socket: kind.open(this.place, seat) });
    me.socket.on("message", (data) => {
      const text = data.toString();
      const version = kind.version(text, me.socket, this.place, seat);
      if (version === undefined) return;
      if (kind.keeps?.(text) ?? true) me.latest = text;
      if (version !== me.version) me.heard?.();
      me.version = version;
    });
    return this.news(seat);
  }

  /** Milliseconds from a move to the last seat's hearing of it. */
  async move() {
    const seat = this.moves++ % seats;
    const [{ socket, latest }, everyone] = [this.seats[seat], range(seats).map((each) => this.news(each))];
    const move = kind.move(latest, this.place, seat);
    const began = performance.now();
    socket.send(move);
    await Promise.all(everyone);
    return performance.now() - began;
  }

  async playTo(moves) {
    while (this.moves < moves) await this.move();
  }
}

async function seated(count) {
  const tables = [];
  for (const _ of range(count)) tables.push(new Table(await kind.table()));
  const before = megabytes();
  for (const table of tables) for (const seat of range(seats)) await table.sit(seat);
  return [tables, (1024 * (megabytes() - before)) / (count * seats)];
}

async function underLoad() {
  const [tables, kbASocket] = await seated(tableCount);
  // Until a view holds as many events as it ever will. A thousand tables would take too long.
  await Promise.all(tables.map((table) => table.playTo(tableCount > 100 ? 0 : 60)));
  const [latencies, cpu, began] = [[], cpuSeconds(), performance.now()];
  const gap = rate ? (1000 * tableCount) / rate : 0;
  await Promise.all(
    tables.map(async (table, n) => {
      for (let due = began + (gap * n) / tableCount; Math.max(due, performance.now()) < began + 1000 * seconds; due += gap) {
        if (due > performance.now()) await sleep(due - performance.now());
        // A move that a slow server held back has been waiting since it was due.
        const late = rate ? Math.max(0, performance.now() - due - 2) : 0;
        latencies.push(late + (await table.move()));
      }
    }),
  );
  const quantile = (q) => latencies.sort((a, b) => a - b)[Math.floor(q * latencies.length)];
  const [perSecond, perCpuSecond] = [(performance.now() - began) / 1000, cpuSeconds() - cpu].map((s) => latencies.length / s);
  return { perSecond, perCpuSecond, p50: quantile(0.5), p99: quantile(0.99), megabytes: megabytes(), kbASocket };
}

/** Milliseconds of server CPU for a move and for a reconnect, at each age of a table. */
async function withAge() {
  const costs = {};
  for (const age of ages) {
    // Young tables do not stay young, so it takes many of them.
    const [count, each] = age < 1000 ? [25, 20] : [1, 500];
    const cost = (costs[age] = { move: 0, reconnect: 0 });
    for (const table of (await seated(count))[0]) {
      await table.playTo(age - 10);
      const began = cpuSeconds();
      await table.playTo(age - 10 + each);
      const moved = cpuSeconds();
      for (const _ of range(each)) {
        table.seats[0].socket.close();
        await table.sit(0);
      }
      cost.move += (1000 * (moved - began)) / (count * each);
      cost.reconnect += (1000 * (cpuSeconds() - moved)) / (count * each);
    }
  }
  return costs;
}

(ages ? withAge() : underLoad()).then((found) => {
  console.log(JSON.stringify(found));
  process.exit();
});
