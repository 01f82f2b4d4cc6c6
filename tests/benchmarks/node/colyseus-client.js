import { Client } from "@colyseus/sdk";
import { tableOn } from "./peer-table.js";
import { SEATS } from "./rules.js";

export const openTable = tableOn(openRoom);

async function openRoom(server, onChange) {
  const client = new Client(server);
  const players = [];
  let roomId;
  for (const seat of SEATS) {
    const room = await (roomId ? client.joinById(roomId) : client.create("table"));
    roomId = room.roomId;
    await new Promise((synced) => {
      room.onStateChange(() => {
        synced();
        onChange(seat);
      });
    });
    players.push({
      position: () => ({ round: room.state.round, played: room.state.plays.length }),
      hands: () => room.state.seats.map(({ hand }) => hand),
      play: (card) => room.send("play", card),
    });
  }
  return players;
}
