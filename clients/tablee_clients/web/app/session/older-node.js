// While a cluster is upgraded, a room may run on a node whose pushes say less than the page needs.

const HOSTS = ["start", "add_bot", "configure", "set_free_text"];

/** The push, with a guess at what it leaves out.
 * @param {Wire.RoomPush} room @param {string | undefined} me @param {Wire.Update | null} update
 * @returns {Wire.RoomPush} */
export function completed(room, me, update) {
  if (room.may) return room;
  const playing = room.status === "playing";
  const own = room.seats[room.seat ?? -1];
  const whats = [
    (own ? own.stand_in : !playing) && "join",
    own && (playing ? "give_up" : "ready"),
    ...(room.host === me && !playing ? HOSTS : []),
  ];
  const may = whats.flatMap((what) => (what ? [{ what, player: null, wait_ms: 0 }] : []));
  const aboutSeats = room.seats.flatMap((seat) =>
    seat.player === me ? [] : offersAbout(room, seat, me),
  );
  const grants = room.claims.flatMap(({ player, owner }) =>
    room.host === me || (own && owner === room.host) ? [{ what: "grant", player, wait_ms: 0 }] : [],
  );
  const result = room.status === "finished" && update?.match === room.match && update.result;
  return {
    ...room,
    may: [...may, ...aboutSeats, ...grants],
    claims_go_to: "table",
    stand_ins: true,
    pace: "normal",
    aid: false,
    series: room.played,
    last: result ? summaryOf(room, result) : null,
  };
}

/** @param {Wire.RoomPush} room @param {Wire.SeatInfo} seat @param {string | undefined} me */
function offersAbout(
  { status, rated, host, seat: own },
  { player, bot, connected, stand_in_ms },
  me,
) {
  const playing = status === "playing";
  if (playing && rated) return [];
  const whats = [
    own !== null && stand_in_ms !== null && "stand_in",
    own === null && !connected && "claim",
    host === me && !playing && "remove",
    ...(host === me && !bot ? ["bar", "make_host"] : []),
  ];
  const wait = (/** @type {string} */ what) => (what === "stand_in" && stand_in_ms) || 0;
  return whats.flatMap((what) => (what ? [{ what, player, wait_ms: wait(what) }] : []));
}

/** @param {Pick<Wire.RoomPush, "match_id" | "match" | "game" | "options" | "rated" | "seats">} room
 * @param {Wire.Result} result @returns {Wire.MatchSummary} */
function summaryOf({ match_id, match, game, options, rated, seats }, result) {
  return {
    ...{ match_id: match_id ?? "", match, game, options, result, rated },
    seats: seats.map(({ player, name, bot, stand_in }, portrait) => ({
      ...{
        player,
        name,
        bot: !!bot,
        portrait,
        stand_in,
        rating_change: null,
        side: null,
        program: false,
      },
      outcome: result.winners.includes(portrait)
        ? "won"
        : result.ended === "played"
          ? "lost"
          : "abandoned",
    })),
  };
}
