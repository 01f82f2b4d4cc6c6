// Company for the tables of load.js, welcome or not. Usage: node crowd.js PORT
import { connect } from "node:net";
import WebSocket from "ws";
import { obey } from "./control.js";
import { Connection } from "./tablee-client.js";

const port = Number(process.argv[2]);
const address = (index) => `127.2.${index % 10}.1`;
const times = async (count, make) => {
  await Promise.all(Array.from({ length: count }, (_, index) => make(index)));
};
const guest = (index, onMessage) => new Connection(port, {}, address(index), onMessage).open();

// Sends for ever, as fast as the socket takes it, and comes back if it is cut off.
async function flood() {
  const connection = await guest(0);
  const { socket } = connection;
  const timer = setInterval(() => {
    for (let n = 0; n < 1000 && socket.bufferedAmount < 10_000; n++) connection.send({ type: "lobby" });
  }, 10);
  connection.onLost = () => {
    clearInterval(timer);
    flood();
  };
}

function keepSilent(index) {
  const again = () => setTimeout(() => keepSilent(index), 100);
  const localAddress = address(index >> 1);
  const socket =
    index % 2
      ? new WebSocket(`ws://127.0.0.1:${port}/ws`, { localAddress })
      : connect({ host: "127.0.0.1", port, localAddress });
  socket.on("error", () => {}).on("close", again);
}

await obey({
  flood,

  neverRead: (rooms) =>
    times(100, async (index) => {
      const connection = await guest(index);
      for (const room of rooms.slice(0, 40)) await connection.ask({ type: "join", room, watch: true });
      connection.socket.pause();
      setInterval(() => connection.send({ type: "ping" }), 5000);
    }),

  staySilent: () => times(1000, keepSilent),

  watch: (room, count) =>
    times(count, async (index) => (await guest(index)).ask({ type: "join", room, watch: true })),

  hardBots: (count) =>
    times(count, async (index) => {
      const host = await guest(index, ({ type, status, room }) => {
        if (type === "room" && status === "finished") host.send({ type: "start", room });
      });
      const { room } = await host.ask({ type: "create", game: "49.3", watch: true });
      for (let seat = 0; seat < 3; seat++) await host.ask({ type: "add_bot", room, level: "hard" });
      await host.ask({ type: "start", room });
    }),
});
