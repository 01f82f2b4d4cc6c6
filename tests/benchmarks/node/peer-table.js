// A table on either peer, whose clients tell only that their state has changed.
import { MOVES_PER_ROUND, SEATS } from "./rules.js";

export function tableOn(openRoom) {
  return async (port, { onTurn, onSeen }) => {
    let moves = 0;
    let offered = 0;
    const players = await openRoom(`http://127.0.0.1:${port}`, (seat) => {
      if (moves === offered || seat !== moves % SEATS.length) return;
      const { round, played } = players[seat].position();
      if ((round - 1) * MOVES_PER_ROUND + played !== moves) return;
      offered = moves;
      onSeen();
      onTurn(move);
    });

    function move() {
      const seat = moves % SEATS.length;
      const hands = players[seat].hands();
      if (hands.some((hand, owner) => owner !== seat && hand?.length)) throw new Error("A hand leaked.");
      const card = hands[seat][Math.floor(Math.random() * hands[seat].length)];
      moves += 1;
      players[seat].play(Math.random() < 0.5 ? card : -card);
    }

    onTurn(move);
  };
}
