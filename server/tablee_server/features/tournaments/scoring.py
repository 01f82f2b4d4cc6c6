"""What each match earns, and the standings that follow."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tablee_server.features.tournaments.model import Stage, Tournament
from tablee_server.rooms.results import MatchResult

DIGITS = 9
"""Sums of thirds that are equal must compare so."""

Points = list[list[tuple[float, ...]]]
"""By table, match and seat."""


class Standing(NamedTuple):
    player: str
    points: float
    opponents: float
    percent: float | None
    rank: int


def margins(scores: Sequence[int], sides: Sequence[str | None]) -> tuple[int, ...]:
    """Each seat's score, less the best of its opponents'. A seat with no side is on its own."""
    teams = [side or seat for seat, side in enumerate(sides)]
    return tuple(
        score - max((s for s, other in zip(scores, teams, strict=True) if other != team), default=0)
        for score, team in zip(scores, teams, strict=True)
    )


def stage_points(stage: Stage, duplicate: bool) -> Points:
    if duplicate:
        return _compared(stage)
    return [[_shared(result) for result in table.results] for table in stage.tables]


def top(stage: Stage) -> int:
    """The most that a match of duplicate can earn."""
    return 2 * (len(stage.tables) - 1)


def points_of(tournament: Tournament) -> dict[str, float]:
    """By player, for all who have sat at a table."""
    points: dict[str, float] = defaultdict(float)
    for stage in tournament.counted:
        earned = stage_points(stage, tournament.plan.duplicate)
        for table, matches in zip(stage.tables, earned, strict=True):
            for seat, player in enumerate(table.seats):
                if player:
                    points[player] += sum(match[seat] for match in matches)
    return {player: round(total, DIGITS) for player, total in points.items()}


def standings(tournament: Tournament) -> list[Standing]:
    """Best first, without those who were removed or expelled. They still count as opponents."""
    points = points_of(tournament)
    opponents: dict[str, float] = defaultdict(float)
    for table in (table for stage in tournament.counted for table in stage.tables if table.results):
        for player in (people := table.people):
            opponents[player] += sum(points[other] for other in people if other != player)
    final = any(one.placed for one in tournament.entrants.values())
    keys = {
        one.player: (points.get(one.player, 0.0), round(opponents[one.player], DIGITS))
        for one in tournament.entrants.values()
        if one.state not in (None, "removed") and (one.placed if final else not one.expelled)
    }
    ascending = sorted(keys.values())
    most = sum(stage.matches * top(stage) for stage in tournament.counted)

    def standing(player: str) -> Standing:
        key = keys[player]
        percent = round(100 * key[0] / max(1, most), 2) if tournament.plan.duplicate else None
        return Standing(player, *key, percent, 1 + len(keys) - bisect_right(ascending, key))

    return sorted(map(standing, keys), key=lambda one: one.rank)


def _shared(result: MatchResult) -> tuple[float, ...]:
    seats, winners = len(result.scores), result.winners
    return tuple(seats / len(winners) if seat in winners else 0.0 for seat in range(seats))


def _compared(stage: Stage) -> Points:
    """A match that a table could not play to its end is a tie with every other table's."""
    keys = [{r.number: _keys(r) for r in table.results if r.played} for table in stage.tables]
    field: dict[tuple[int, int], list[tuple[bool, int]]] = defaultdict(list)
    for table in keys:
        for number, by_seat in table.items():
            for seat, key in enumerate(by_seat):
                field[number, seat].append(key)
    for column in field.values():
        column.sort()

    def earned(table: int, number: int, seat: int) -> float:
        if number not in keys[table]:
            return len(keys) - 1.0
        column, key = field[number, seat], keys[table][number][seat]
        worse = bisect_left(column, key)
        ties = bisect_right(column, key) - worse - 1 + len(keys) - len(column)
        return 2.0 * worse + ties

    return [
        [
            tuple(earned(index, number, seat) for seat in range(len(table.seats)))
            for number in range(stage.matches)
        ]
        for index, table in enumerate(stage.tables)
    ]


def _keys(result: MatchResult) -> list[tuple[bool, int]]:
    by_seat = enumerate(margins(result.scores, result.sides))
    return [(seat in result.winners, margin) for seat, margin in by_seat]
