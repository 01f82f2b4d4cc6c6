// A table of three on Tablée: match after match of 49.3, through a restart if need be.
import { Packr } from "msgpackr";
import WebSocket from "ws";

const packr = new Packr({ useRecords: false });
const CODECS = {
  json: { encode: JSON.stringify, decode: JSON.parse },
  msgpack: { encode: (message) => packr.pack(message), decode: (frame) => packr.unpack(frame) },
};
let addresses = 0;

/** Each table has a loopback address of its own, as each household would. */
export function nextAddress() {
  addresses += 1;
  return `127.1.${addresses >> 7}.${(addresses & 127) + 1}`;
}

export class Connection {
  constructor(port, { codec = "json", deflate = false }, address, onMessage = () => {}) {
    Object.assign(this, { port, codec, deflate, address, onMessage, waiting: [] });
  }

  async open() {
    const options = { perMessageDeflate: this.deflate, localAddress: this.address };
    const { decode } = CODECS[this.codec];
    this.socket = new WebSocket(`ws://127.0.0.1:${this.port}/ws`, `tablee.v1.${this.codec}`, options);
    this.socket.on("message", (frame) => {
      const message = decode(frame);
      if (message.re === "ask") this.waiting.shift().resolve(message);
      else this.onMessage(message);
    });
    this.socket.on("error", () => {});
    this.socket.on("close", () => {
      for (const { reject } of this.waiting.splice(0)) reject(new Error("The connection closed."));
      this.onLost?.();
    });
    await new Promise((resolve, reject) => this.socket.once("open", resolve).once("close", reject));
    const who = this.token ? { token: this.token } : { name: "Anna" };
    this.token = (await this.ask({ type: "hello", ...who })).token;
    return this;
  }

  send(message) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(CODECS[this.codec].encode(message));
  }

  async ask(message) {
    this.send({ ...message, id: "ask" });
    const reply = await new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
    if (reply.type === "error") throw new Error(`${message.type}: ${reply.message}`);
    return reply;
  }
}

export async function openTable(port, { onTurn, onSeen }, options) {
  const address = nextAddress();
  const table = { room: null, acknowledged: [], present: 0 };
  let offered = 0;
  let pending = null;

  function hear(player, message) {
    if (message.type === "ok" && message.re) {
      table.acknowledged.push(message.re);
    } else if (message.type === "error") {
      // A server that is stopping closes the connection next, and the move is then sent again.
      if (message.code !== "unavailable") throw new Error(message.message);
    } else if (message.type === "room" && message.status === "finished" && player === players[0]) {
      if (player.started !== message.match) player.send({ type: "start", room: table.room });
      player.started = message.match;
    } else if (message.type === "update") {
      if (!player.present) table.present += player.present = 1;
      player.seq = message.seq;
      if (pending && players.every((p) => p === pending.player || p.seq > pending.move.seq)) {
        const seat = players.indexOf(pending.player);
        pending = null;
        onSeen(seat);
      }
      if (message.legal.length && message.seq > offered) player.turn = message;
      const mover = pending ? null : players.find((p) => p.turn);
      if (mover) offer(mover);
    }
  }

  function offer(player) {
    const { seq, legal } = player.turn;
    player.turn = null;
    offered = seq;
    onTurn(() => {
      const action = legal[Math.floor(Math.random() * legal.length)];
      pending = { player, move: { type: "move", id: seq, room: table.room, seq, action } };
      if (player.present) player.send(pending.move);
    });
  }

  // It waits as the SDKs do.
  function comeBack(player, tries) {
    if (player.present) table.present -= 1;
    player.present = 0;
    player.started = null;
    player.onLost = () => comeBack(player, tries + 1);
    setTimeout(async () => {
      table.lastTry = Date.now();
      try {
        await (await player.open()).ask({ type: "resume", room: table.room });
      } catch {
        return; // `onLost` tries again.
      }
      player.onLost = () => comeBack(player, 0);
      if (pending?.player === player) player.send(pending.move);
    }, Math.min(5000, 100 * 1.6 ** tries) * (0.5 + Math.random() / 2));
  }

  const players = [0, 1, 2].map(
    (seat) => new Connection(port, options, address, (message) => hear(players[seat], message)),
  );
  await Promise.all(players.map((player) => player.open()));
  const wish = { type: "create", game: "49.3", turn_seconds: options.turnSeconds ?? null };
  table.room = (await players[0].ask(wish)).room;
  for (const player of players.slice(1)) await player.ask({ type: "join", room: table.room });
  await players[0].ask({ type: "start", room: table.room });
  for (const player of players) player.onLost = () => comeBack(player, 0);
  return table;
}
