// Plays banter on several servers, which take turns in short windows. run.py starts it.
// It prints, for each server, what it measured in each window.

const fs = require("node:fs");
const CLIENTS = require("./clients.js");

const { servers, tables: tableCount, seats, rate, windows, seconds, ages } = JSON.parse(process.argv[2]);
// A view then holds as many events as it ever will.
const FULL = 60;
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
const range = (n) => [...Array(n).keys()];

class Server {
  bytes = 0;

  constructor({ client, port, pid }) {
    Object.assign(this, { client: CLIENTS[client], address: `127.0.0.1:${port}`, pid });
  }

  read(path) {
    return fs.readFileSync(`/proc/${this.pid}/${path}`, "utf8");
  }

  /** By the scheduler's count, which is finer than `stat`'s but loses a thread that has ended. */
  threadTimes() {
    const times = new Map();
    for (const thread of fs.readdirSync(`/proc/${this.pid}/task`)) {
      try {
        times.set(thread, parseInt(this.read(`task/${thread}/schedstat`)) / 1e9);
      } catch {}
    }
    return times;
  }

  async cpuSeconds(work) {
    const before = this.threadTimes();
    await work();
    return [...this.threadTimes()].reduce((sum, [thread, time]) => sum + time - (before.get(thread) ?? 0), 0);
  }

  get megabytes() {
    return this.read("status").match(/VmRSS:\s*(\d+)/)[1] / 1024;
  }

  async seated(count, moves) {
    const tables = [];
    for (const _ of range(count)) tables.push(new Table(this, await this.client.table(this.address, seats)));
    for (const table of tables) for (const seat of range(seats)) await table.sit(seat);
    for (let n = 0; n < count; n += 50) await Promise.all(tables.slice(n, n + 50).map((table) => table.playTo(moves)));
    return tables;
  }
}

class Table {
  moves = 0;
  seats = [];

  constructor(server, place) {
    Object.assign(this, { server, place });
  }

  /** Resolves when this seat next hears of a new position. */
  news(seat) {
    return new Promise((done) => (this.seats[seat].heard = done));
  }

  sit(seat) {
    const { client } = this.server;
    const me = (this.seats[seat] = { socket: client.open(this.place, seat) });
    me.socket.on("message", (data) => {
      this.server.bytes += data.length;
      const text = data.toString();
      // Or the table would wait for that move for ever.
      if (data.length < 500 && text.includes('"error":')) throw new Error(text);
      const version = client.hear(text, me, this.place, seat);
      if (version === undefined) return;
      if (version !== me.version) me.heard?.();
      me.version = version;
    });
    return this.news(seat);
  }

  /** Milliseconds from a move to the last seat's hearing of it. */
  async move() {
    const seat = this.moves++ % seats;
    const everyone = range(seats).map((each) => this.news(each));
    const move = this.server.client.move(this.seats[seat], this.place, seat);
    const began = performance.now();
    this.seats[seat].socket.send(move);
    await Promise.all(everyone);
    return performance.now() - began;
  }

  async playTo(moves) {
    while (this.moves < moves) await this.move();
  }
}

async function play(tables) {
  const [latencies, began] = [[], performance.now()];
  const gap = rate ? (1000 * tables.length) / rate : 0;
  await Promise.all(
    tables.map(async (table, n) => {
      for (let due = began + (gap * n) / tables.length; Math.max(due, performance.now()) < began + 1000 * seconds; due += gap) {
        if (due > performance.now()) await sleep(due - performance.now());
        // A move that a slow server held back has been waiting since it was due.
        const late = rate ? Math.max(0, performance.now() - due - 2) : 0;
        latencies.push(late + (await table.move()));
      }
    }),
  );
  return latencies.sort((a, b) => a - b);
}

async function underLoad(server, tables) {
  const [began, bytes] = [performance.now(), server.bytes];
  let latencies;
  const cpu = await server.cpuSeconds(async () => (latencies = await play(tables)));
  const [moves, quantile] = [latencies.length, (q) => latencies[Math.floor(q * latencies.length)]];
  return {
    perSecond: (1000 * moves) / (performance.now() - began),
    perCpuSecond: moves / cpu,
    p50: quantile(0.5),
    p99: quantile(0.99),
    longest: latencies.at(-1),
    kbAMessage: (server.bytes - bytes) / moves / seats / 1000,
    megabytes: server.megabytes,
  };
}

/** Milliseconds of CPU for a move and for a reconnect. A young table does not stay young. */
async function atAge(server, table) {
  const EACH = 30;
  const move = await server.cpuSeconds(() => table.playTo(table.moves + EACH));
  const reconnect = await server.cpuSeconds(async () => {
    table.seats[0].socket.close();
    await table.sit(0);
  });
  return { move: (1000 * move) / EACH, reconnect: 1000 * reconnect };
}

async function main() {
  const turns = [];
  for (const server of servers.map((each) => new Server(each))) {
    if (ages) {
      const [young, [old]] = [await server.seated(windows + 1, ages[0] - 15), await server.seated(1, ages[1])];
      turns.push(() => atAge(server, young.pop()), () => atAge(server, old));
    } else {
      const tables = await server.seated(tableCount, FULL);
      turns.push(() => underLoad(server, tables));
    }
  }
  const found = turns.map(() => []);
  for (const _ of range(windows + 1)) for (const [n, turn] of turns.entries()) found[n].push(await turn());
  // The first window warms the caches.
  return found.map((each) => each.slice(1));
}

main().then((found) => process.stdout.write(JSON.stringify(found), () => process.exit()));
