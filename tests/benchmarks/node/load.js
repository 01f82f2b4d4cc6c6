// The load, the same for every server. Usage: node load.js SERVER PORT OPTIONS_AS_JSON
import { setTimeout as sleep } from "node:timers/promises";
import { obey } from "./control.js";

const OPENED_AT_ONCE = 10;
const STALL_MS = 10_000;

const [server, port, options] = process.argv.slice(2);
const { openTable } = await import(`./${server}-client.js`);
const tables = [];
let pace = null; // The mean time between a room's moves: 0 is flat out, and null is not at all.
let latencies = [];

class Table {
  moves = 0;
  yetToMove = new Set(); // The seats that have not moved since the server was killed.

  async open() {
    const onTurn = (move) => {
      this.move = move;
      this.next();
    };
    const onSeen = (seat) => {
      this.moves += 1;
      if (this.yetToMove.delete(seat)) this.due = performance.now();
      latencies.push(performance.now() - this.sentAt);
    };
    this.own = await openTable(port, { onTurn, onSeen }, JSON.parse(options));
  }

  // In open loop each move has its time whatever the server does, and a late one counts from then.
  next() {
    if (pace === null || !this.move) return;
    const { move } = this;
    const now = performance.now();
    this.move = null;
    this.due = this.due ? this.due + pace * (0.5 + Math.random()) : now + pace * Math.random();
    const send = (at) => {
      this.sentAt = at;
      move();
    };
    if (pace === 0 || this.yetToMove.size) send(now);
    else if (this.due <= now) send(this.due);
    else {
      const timer = setTimeout(() => this.stopThinking(), this.due - now);
      this.stopThinking = () => {
        clearTimeout(timer);
        this.stopThinking = null;
        send(performance.now());
      };
    }
  }
}

async function until(condition, patience) {
  const deadline = performance.now() + patience;
  while (!condition() && performance.now() < deadline) await sleep(20);
  return condition();
}

await obey({
  async seat(rooms) {
    const fresh = Array.from({ length: rooms }, () => new Table());
    for (let start = 0; start < rooms; start += OPENED_AT_ONCE) {
      await Promise.all(fresh.slice(start, start + OPENED_AT_ONCE).map((table) => table.open()));
    }
    tables.push(...fresh);
  },

  play(milliseconds) {
    if (pace === null) for (const table of tables) table.due = null;
    pace = milliseconds;
    for (const table of tables) table.next();
  },

  // What happened since the last lap.
  lap() {
    const sorted = Float64Array.from(latencies).sort();
    latencies = [];
    const percentile = (share) => sorted[Math.floor(share * sorted.length)] ?? 0;
    return { moves: sorted.length, p50_ms: percentile(0.5), p99_ms: percentile(0.99) };
  },

  // Gives the number of stalled rooms: those that fail to make one more move.
  async stop() {
    const before = tables.map((table) => table.moves);
    const stalled = () => tables.filter((table, index) => table.moves === before[index]).length;
    await until(() => stalled() === 0, STALL_MS);
    pace = null;
    return stalled();
  },

  moves: () => tables.reduce((sum, table) => sum + table.moves, 0),

  // The rest is for Tablée alone.
  present: (count) => until(() => tables.every((table) => table.own.present === count), 120_000),

  // Once the server is dead. Nobody thinks until all three at their table have moved, or their
  // thinking would be what is measured. The table then goes back to its pace.
  hurry() {
    for (const table of tables) {
      table.yetToMove = new Set([0, 1, 2]);
      table.stopThinking?.();
    }
  },
  allMoved: () => until(() => tables.every((table) => table.yetToMove.size === 0), 120_000),
  lastTry: () => Math.max(...tables.map(({ own }) => own.lastTry)),

  rooms: () => tables.map(({ own }) => own.room),
  acknowledged: () => Object.fromEntries(tables.map(({ own }) => [own.room, own.acknowledged])),
});
