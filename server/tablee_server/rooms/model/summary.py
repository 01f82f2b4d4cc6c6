"""How a finished match is counted, which after a forfeit differs from the game's own result."""

from collections.abc import Sequence

from tablee_protocol.messages.summary import MatchSummary, Outcome, Participant
from tablee_protocol.record import Result
from tablee_server.rooms.model.room import Match, Room
from tablee_server.runtime.player_ids import is_program


def outcomes(
    result: Result, rated: bool, sides: Sequence[str | None], stood_in: Sequence[bool]
) -> list[Outcome]:
    """By seat. A seat with no side is on its own."""
    teams = [side or seat for seat, side in enumerate(sides)]

    def outcome(seat: int) -> Outcome:
        rivals = [other for other, team in enumerate(teams) if team != teams[seat]]
        if rated and stood_in[seat]:
            return "forfeit"
        if result.ended == "abandoned":
            return "abandoned"
        unopposed = rated and rivals and all(stood_in[rival] for rival in rivals)
        return "won" if unopposed or seat in result.winners else "lost"

    return [outcome(seat) for seat in range(len(teams))]


def counts(result: Result, rated: bool, stood_in: Sequence[bool]) -> bool:
    """A rated match that is given up counts only against those who had left it."""
    return rated and (result.ended == "played" or any(stood_in))


def summary_of(room: Room, match: Match, result: Result) -> MatchSummary:
    seats = room.setup.seats
    sides = (None if match.outdated else room.game.sides(match.state)) or [None] * len(seats)
    stood_in = [seat.stand_in for seat in seats]
    counted = outcomes(result, match.rated, sides, stood_in)
    return MatchSummary(
        match_id=match.id,
        match=match.number,
        game=room.game.id,
        options=dict(room.setup.options),
        result=result,
        rated=counts(result, match.rated, stood_in),
        seats=tuple(
            Participant(
                player=seat.player,
                name=seat.name,
                bot=bool(seat.bot),
                program=is_program(seat.player),
                portrait=seat.portrait,
                stand_in=seat.stand_in,
                outcome=outcome,
                rating_change=None,
                side=side,
            )
            for seat, outcome, side in zip(seats, counted, sides, strict=True)
        ),
    )


def amended(summary: MatchSummary, player: str, **changes: object) -> MatchSummary:
    seats = (s.model_copy(update=changes) if s.player == player else s for s in summary.seats)
    return summary.model_copy(update={"seats": tuple(seats)})
