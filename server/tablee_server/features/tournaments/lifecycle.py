"""Every change to a tournament, as a pure function. One that is not allowed raises `Refusal`."""

from collections.abc import Container, Iterable, Mapping, Sequence, Set

from msgspec.structs import replace

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.limits import MAX_ENTRANTS
from tablee_protocol.messages.tournaments import EntrantState
from tablee_server.features.tournaments.model import Entrant, Stage, Table, Tournament
from tablee_server.rooms.results import MatchResult

EVER_ENTERED = 2 * MAX_ENTRANTS
"""With those who have left, or were removed."""
BREAK_MS = 30_000
SLOW_TABLES_MS = 300_000
SLOW_TABLES_TURNS = 10
"""Once half the tables are done, the others have the longer of these two."""
CLOSING_MS = 120_000
"""While a stage closes, a table where nothing happens for this long is broken."""


def require_organiser(tournament: Tournament, player: str) -> None:
    if player != tournament.organiser:
        raise Refusal(ErrorCode.NOT_HOST, "Only the tournament's organiser can do that.")


def enter(tournament: Tournament, player: str, name: str, date: int) -> Tournament:
    known, entrants = tournament.entrants.get(player), tournament.entrants.values()
    if known and known.state == "removed":
        raise Refusal(ErrorCode.BARRED, "The organiser has removed you from this tournament.")
    if tournament.status == "finished":
        if known and known.state:
            return tournament
        raise Refusal(ErrorCode.WRONG_STATUS, "This tournament is over. Watch it for its results.")
    if known and known.takes_part:
        return _with(tournament, replace(known, state="entered"))
    if sum(one.takes_part for one in entrants) >= MAX_ENTRANTS:
        raise _full()
    if not known and len(entrants) > EVER_ENTERED:
        # Those who were put out before they ever sat are remembered only while there is room.
        kept = tournament.ever_seated | {tournament.founder}
        if not (spare := [one for one in entrants if not (one.takes_part or one.player in kept)]):
            raise _full()
        tournament = _without(tournament, spare[0].player)
    return _with(tournament, Entrant(player, name, known.since if known else date, "entered"))


def leave(tournament: Tournament, player: str) -> Tournament:
    known = tournament.entrants.get(player)
    if not (known and known.takes_part) or tournament.status == "finished":
        return tournament
    if player in tournament.ever_seated:
        return _with(tournament, replace(known, state="left"))
    if player == tournament.founder:
        return _with(tournament, replace(known, state=None))
    return _without(tournament, player)


def remove(tournament: Tournament, player: str) -> Tournament:
    if player == tournament.organiser:
        raise Refusal(ErrorCode.NOT_ALLOWED, "To go yourself, send leave_tournament.", "player")
    if (known := tournament.entrants.get(player)) is None:
        raise Refusal(ErrorCode.NO_SUCH_PLAYER, "Nobody with this id has entered.", "player")
    _require_unfinished(tournament)
    return _with(tournament, replace(known, state="removed"))


def require_startable(tournament: Tournament, number: int | None) -> None:
    _require_unfinished(tournament)
    if tournament.status == "playing":
        raise Refusal(ErrorCode.WRONG_STATUS, "A stage is being played. Wait, or close it.")
    if number not in (None, following := len(tournament.stages) + 1):
        raise Refusal(ErrorCode.WRONG_STATUS, f"The next stage is number {following}.", "stage")
    if len(tournament.to_seat) < (1 if tournament.stages else 2):
        raise Refusal(ErrorCode.TOO_FEW_PLAYERS, "Too few people are in. Share the link, and wait.")


def start_stage(tournament: Tournament, stage: Stage) -> Tournament:
    return replace(tournament, status="playing", due=None, stages=(*tournament.stages, stage))


def close_stage(tournament: Tournament, number: int | None, date: int) -> Tournament:
    playing, started = tournament.status == "playing", len(tournament.stages)
    if number is not None and number <= started - playing:
        return tournament
    if not playing or number not in (None, started):
        raise Refusal(ErrorCode.WRONG_STATUS, "That stage is not being played.")
    if tournament.stages[-1].closing:
        return tournament
    return replace(_with_stage(tournament, closing=True), due=date + CLOSING_MS)


def configure(tournament: Tournament, **changes: object) -> Tournament:
    return replace(tournament, plan=replace(tournament.plan, **changes))


def end(tournament: Tournament) -> Tournament:
    plan = replace(tournament.plan, stages=max(1, len(tournament.stages)))
    status = "playing" if tournament.status == "playing" else "finished"
    return replace(tournament, plan=plan, status=status)


def with_results(
    tournament: Tournament, results: Mapping[str, Sequence[MatchResult]], still_open: Container[str]
) -> Tournament:
    """A table's results are replaced and never added to, so that no match can count twice."""
    stage = tournament.stages[-1]

    def updated(table: Table) -> Table:
        if table.finished:
            return table
        found = {result.number: result for result in (*table.results, *results[table.room])}
        finished = len(found) >= stage.matches or table.room not in still_open
        return replace(table, results=tuple(found.values()), finished=finished)

    return _with_stage(tournament, tables=tuple(map(updated, stage.tables)))


def with_absentees(tournament: Tournament, ended: Iterable[Table], movers: Set[str]) -> Tournament:
    """Whoever has left a whole stage to a stand-in is not seated again until they come back.

    They are marked as their own table ends, so that they can say so while the others play on.
    """
    absent = (player for player in _stood_in(ended) if player not in movers)
    return _with_state(tournament, absent, "entered", "absent")


def end_stage(tournament: Tournament, anyone_moved: bool) -> Tournament:
    if not anyone_moved and (stood_in := _stood_in(tournament.stages[-1].tables)):
        # The network has failed, or all have gone: the organiser decides.
        tournament = _with_state(tournament, stood_in, "absent", "entered")
        tournament = configure(tournament, automatic=False)
    status = "finished" if len(tournament.stages) >= tournament.plan.stages else "between_stages"
    return replace(_with_stage(tournament, closing=False), status=status, due=None)


def with_deadline(tournament: Tournament, date: int) -> Tournament:
    """It follows every change. A deadline that is already running stays as it is."""
    wait = _wait(tournament)
    return replace(tournament, due=None if wait is None else tournament.due or date + wait)


def _wait(tournament: Tournament) -> int | None:
    plan = tournament.plan
    if tournament.status == "between_stages":
        return BREAK_MS if plan.automatic and tournament.to_seat else None
    if tournament.status != "playing":
        return None
    if (stage := tournament.stages[-1]).closing:
        return CLOSING_MS
    if plan.automatic and 2 * len(stage.unfinished) <= len(stage.tables):
        return max(SLOW_TABLES_MS, SLOW_TABLES_TURNS * plan.turn_seconds * 1000)
    return None


def _require_unfinished(tournament: Tournament) -> None:
    if tournament.status == "finished":
        raise Refusal(ErrorCode.WRONG_STATUS, "This tournament is over.")


def _full() -> Refusal:
    message = f"This tournament is full: it takes {MAX_ENTRANTS} people. You can still watch."
    return Refusal(ErrorCode.ROOM_FULL, message)


def _stood_in(tables: Iterable[Table]) -> list[str]:
    """Those whose last match there a stand-in played in."""
    return [
        player
        for table in tables
        if table.results
        for player, replaced in zip(table.seats, table.results[-1].stood_in, strict=True)
        if player and replaced
    ]


def _with_state(
    tournament: Tournament, players: Iterable[str], before: EntrantState, after: EntrantState
) -> Tournament:
    """It changes only those who are in the state `before`."""
    found = (tournament.entrants[player] for player in players)
    changed = {one.player: replace(one, state=after) for one in found if one.state == before}
    return replace(tournament, entrants={**tournament.entrants, **changed})


def _without(tournament: Tournament, player: str) -> Tournament:
    others = {other: one for other, one in tournament.entrants.items() if other != player}
    return replace(tournament, entrants=others)


def _with(tournament: Tournament, entrant: Entrant) -> Tournament:
    return replace(tournament, entrants={**tournament.entrants, entrant.player: entrant})


def _with_stage(tournament: Tournament, **changes: object) -> Tournament:
    stage = replace(tournament.stages[-1], **changes)
    return replace(tournament, stages=(*tournament.stages[:-1], stage))
