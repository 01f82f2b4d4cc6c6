import { Client, LobbyClient } from "boardgame.io/dist/cjs/client.js";
import { SocketIO } from "boardgame.io/dist/cjs/multiplayer.js";
import { tableOn } from "./peer-table.js";
import { SEATS } from "./rules.js";

const game = { name: "table", disableUndo: true, moves: { play: { move() {}, client: false } } };
const socketOpts = { transports: ["websocket"], forceNew: true, reconnection: false };

export const openTable = tableOn(openRoom);

async function openRoom(server, onChange) {
  const lobby = new LobbyClient({ server });
  const { matchID } = await lobby.createMatch(game.name, { numPlayers: SEATS.length });
  const players = [];
  for (const seat of SEATS) {
    const playerID = String(seat);
    const joined = await lobby.joinMatch(game.name, matchID, { playerID, playerName: playerID });
    const client = Client({
      game,
      matchID,
      playerID,
      credentials: joined.playerCredentials,
      multiplayer: SocketIO({ server, socketOpts }),
      debug: false,
    });
    await new Promise((synced) => {
      client.subscribe((state) => {
        if (!state) return;
        client.log = []; // The client too copies its whole log at each move.
        synced();
        onChange(seat);
      });
      client.start();
    });
    players.push({
      position() {
        const { round, plays } = client.getState().G;
        return { round, played: plays.length };
      },
      hands: () => client.getState().G.hands,
      play: (card) => client.moves.play(card),
    });
  }
  return players;
}
