// Commits moves to SQLite with synchronous=FULL, in groups and on a thread of its own.
import { DatabaseSync } from "node:sqlite";
import { Worker, isMainThread, parentPort, workerData } from "node:worker_threads";

// The least time between commits while moves crowd each other, as in Tablée.
const CROWDED_MS = 4;

export class MoveStore {
  #rows = [];
  #waiting = [];
  #committing = null;
  #busy = false;
  #began = 0;

  constructor(folder) {
    this.worker = new Worker(new URL(import.meta.url), { workerData: `${folder}/moves.db` });
    this.worker.on("message", () => this.#committed());
  }

  // Calls `done` once the move is on disk. `deal` has the cards of a round that the move begins.
  add(room, seq, seat, card, deal, done) {
    this.#rows.push(room, seq, seat, card, deal);
    this.#waiting.push(done);
    if (this.#busy) return;
    this.#busy = true;
    setImmediate(this.#commit);
  }

  #commit = () => {
    this.#busy = this.#waiting.length > 0;
    if (!this.#busy) return;
    this.#began = performance.now();
    this.worker.postMessage(this.#rows);
    [this.#committing, this.#waiting, this.#rows] = [this.#waiting, [], []];
  };

  #committed() {
    for (const done of this.#committing) done();
    const rest = this.#began + CROWDED_MS - performance.now();
    if (rest > 0 && (this.#committing.length > 1 || this.#waiting.length)) setTimeout(this.#commit, rest);
    else this.#commit();
  }
}

function write(file) {
  const database = new DatabaseSync(file);
  // With no index, a group touches one page or two. A restart would have to read the whole table.
  database.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
    CREATE TABLE moves (room TEXT, seq INTEGER, seat INTEGER, card INTEGER, deal TEXT)`);
  const [begin, insert, commit] = ["BEGIN", "INSERT INTO moves VALUES (?, ?, ?, ?, ?)", "COMMIT"].map((sql) =>
    database.prepare(sql),
  );
  parentPort.on("message", (rows) => {
    begin.run();
    for (let at = 0; at < rows.length; at += 5) insert.run(...rows.slice(at, at + 5));
    commit.run();
    parentPort.postMessage(null);
  });
}

if (!isMainThread) write(workerData);
