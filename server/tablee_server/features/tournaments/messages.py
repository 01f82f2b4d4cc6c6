"""What clients are shown of a tournament."""

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.tournaments import (
    StageResults,
    TableMatch,
    TableProgress,
    TableResults,
    TableSeat,
    TournamentPush,
    TournamentStanding,
)
from tablee_protocol.record import Ending, Result
from tablee_server.features.tournaments.model import Stage, Tournament
from tablee_server.features.tournaments.scoring import margins, stage_points, standings, top
from tablee_server.rooms.held_back import held_back
from tablee_server.rooms.model.room import ERASED_NAME
from tablee_server.rooms.results import MatchResult
from tablee_server.runtime.player_ids import is_program


def push_for_everyone(tournament: Tournament, date: int) -> TournamentPush:
    plan, entrants, due = tournament.plan, tournament.entrants, tournament.due
    stage = tournament.stages[-1] if tournament.stages else Stage(0, ())
    numbers = {p: number for number, table in enumerate(stage.tables, 1) for p in table.people}
    return TournamentPush(
        tournament=tournament.code,
        title=tournament.title,
        game=tournament.game,
        options=dict(plan.options),
        turn_seconds=plan.turn_seconds,
        table_size=plan.table_size,
        duplicate=plan.duplicate,
        automatic=plan.automatic,
        organiser=tournament.organiser,
        status=tournament.status,
        stage=max(1, len(tournament.stages)),
        stages=plan.stages,
        matches=stage.matches,
        tables=tuple(
            TableProgress(room=table.room, played=len(table.results), finished=table.finished)
            for table in stage.tables
        ),
        closing=stage.closing,
        next_ms=None if due is None or stage.closing else max(0, due - date),
        standings=tuple(
            TournamentStanding(
                **one._asdict(),
                name=entrants[one.player].name,
                state=entrants[one.player].state or "left",
                table=numbers.get(one.player),
                program=is_program(one.player),
            )
            for one in standings(tournament)
        ),
        state=None,
        room=None,
    )


def rooms_of(tournament: Tournament) -> dict[str, str]:
    """By player, for those who are to be at a table of this stage."""
    tables = tournament.stages[-1].tables if tournament.stages else ()
    seats = ((player, table.room) for table in tables for player in table.people)
    return {player: room for player, room in seats if tournament.entrants[player].takes_part}


def stage_results(tournament: Tournament, number: int) -> StageResults:
    """Raises `Refusal`."""
    if number > len(tournament.stages):
        raise Refusal(ErrorCode.WRONG_STATUS, "That stage has not started.", "stage")
    if number > len(tournament.counted):
        raise held_back()
    stage, duplicate = tournament.stages[number - 1], tournament.plan.duplicate
    return StageResults(
        tournament=tournament.code,
        stage=number,
        top=top(stage) if duplicate else None,
        tables=tuple(
            TableResults(
                room=table.room,
                seats=tuple(_seat(tournament, player) for player in table.seats),
                matches=tuple(map(_match, table.results, points)),
            )
            for table, points in zip(stage.tables, stage_points(stage, duplicate), strict=True)
        ),
    )


def _seat(tournament: Tournament, player: str | None) -> TableSeat:
    if player is None:
        return TableSeat(player=None, name=None)
    entrant = tournament.entrants[player]
    hidden = entrant.state == "removed"
    return TableSeat(player=player, name=ERASED_NAME if hidden else entrant.name)


def _match(result: MatchResult, points: tuple[float, ...]) -> TableMatch:
    ended: Ending = "played" if result.played else "abandoned"
    return TableMatch(
        match=result.number,
        match_id=result.id,
        result=Result(winners=result.winners, scores=result.scores, ended=ended),
        sides=result.sides,
        margins=margins(result.scores, result.sides),
        points=points,
    )
