"""Ratings of players, and of a game's sides."""

import secrets
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, NamedTuple

from tablee_protocol.messages.hall import Standing
from tablee_protocol.messages.matches import OwnRating
from tablee_protocol.record import Result
from tablee_server.db.database import Database, Statement
from tablee_server.db.hooks import DataHooks
from tablee_server.rooms.model.summary import outcomes
from tablee_server.runtime.player_ids import PROGRAM_PREFIX

INITIAL = 1500.0
LEADERBOARD = 50
OFTEN = 5
"""The matches from which two players are shown to the operator."""


class Rating(NamedTuple):
    points: float = INITIAL
    matches: int = 0
    opponents: int = 0


class RatedSeat(NamedTuple):
    player: str
    side: str | None
    stood_in: bool
    rating: Rating


class RatedMatch(NamedTuple):
    id: str
    game: str
    result: Result
    seats: Sequence[RatedSeat]
    sides: Mapping[str, Rating]
    """What has been learnt of each side, on top of the game's own estimate."""
    room: str = ""
    ended: int = 0
    rivals: Mapping[tuple[str, str], tuple[float, int]] = MappingProxyType({})
    """For each two of its players who have met before: their credit then, and the date."""
    population: int = sys.maxsize
    """Those who have a rating in its game, counted only as far as it matters."""


@dataclass(frozen=True)
class Pair:
    """Two players who have often met, from the side of the one who has won more."""

    game: str
    player: str
    name: str
    opponent: str
    opponent_name: str | None
    """None if they are deleted."""
    matches: int
    wins: int
    losses: int
    gain: int
    """The rating points that the first owes to the second."""
    same_address: bool
    met: int


class RatingStore:
    def __init__(self, database: Database, hooks: DataHooks, opponents_needed: int) -> None:
        self.opponents_needed = opponents_needed
        self._database = database
        hooks.on_forget.append(_delete)

    async def next_to_count(self) -> RatedMatch | None:
        rows = await self._database.read(
            "SELECT id, room, game, result, ended FROM matches"
            " WHERE rating = 1 AND ended IS NOT NULL ORDER BY ended LIMIT 1"
        )
        if not rows:
            return None
        match_id, room, game, result, ended = rows[0]
        seats = await self._database.read(
            "SELECT s.player, side, stood_in, rating, matches, opponents FROM match_seats s"
            " LEFT JOIN ratings r ON r.player = s.player AND game = $2"
            " WHERE match_id = $1 ORDER BY seat",
            match_id,
            game,
        )
        sides = await self._database.read(
            "SELECT side, rating, matches FROM sides WHERE game = $1", game
        )
        rivals = await self._database.read(
            "SELECT r.player, r.opponent, credit, met FROM match_seats one"
            " JOIN match_seats other ON other.match_id = $1"
            " JOIN rivals r ON r.player = one.player AND game = $2 AND opponent = other.player"
            " WHERE one.match_id = $1",
            match_id,
            game,
        )
        ((population,),) = await self._database.read(
            "SELECT count(*) FROM"
            " (SELECT 1 FROM ratings WHERE game = $1 ORDER BY rating LIMIT $2) AS a",
            game,
            self.opponents_needed + 1,
        )
        return RatedMatch(
            match_id,
            game,
            Result.model_validate_json(result),
            [
                RatedSeat(player, side, bool(stood_in), Rating(*rating) if rating[1] else Rating())
                for player, side, stood_in, *rating in seats
            ],
            {side: Rating(points, n) for side, points, n in sides},
            room,
            ended,
            {(player, opponent): (credit, met) for player, opponent, credit, met in rivals},
            population,
        )

    async def count(
        self,
        match: RatedMatch,
        seats: Mapping[int, float],
        sides: Mapping[str, float],
        credits: Mapping[tuple[int, int], float],
    ) -> None:
        """Add these changes. Raises `Conflict` if the match has been counted already."""
        mark = "UPDATE matches SET rating = 2 WHERE id = $1 AND rating = 1"
        statements = [Statement(mark, (match.id,), required=True)]
        for seat, change in seats.items():
            player = match.seats[seat].player
            # Someone whom a match did not count for was not met in it.
            rivals = {b: credit for (a, b), credit in credits.items() if a == seat and b in seats}
            new = sum((player, match.seats[rival].player) not in match.rivals for rival in rivals)
            statements += (
                *(_meeting(match, seat, b, change / len(rivals), rivals[b]) for b in rivals),
                Statement(
                    "INSERT INTO ratings SELECT id, $2, $3, 1, $5, 0 FROM players WHERE id = $1"
                    " ON CONFLICT (player, game) DO UPDATE SET rating = ratings.rating + $4,"
                    " matches = ratings.matches + 1, opponents = ratings.opponents + $5",
                    (player, match.game, INITIAL + change, change, new),
                ),
                Statement(
                    "UPDATE match_seats SET rating_change = $3 WHERE match_id = $1 AND seat = $2",
                    (match.id, seat, change),
                ),
            )
        statements += (
            Statement(
                "INSERT INTO sides VALUES ($1, $2, $3, 1) ON CONFLICT (game, side)"
                " DO UPDATE SET rating = sides.rating + $3, matches = sides.matches + 1",
                (match.game, side, change),
            )
            for side, change in sides.items()
        )
        await self._database.write(*statements)

    async def of(self, player: str) -> list[OwnRating]:
        rows = await self._database.read(
            "SELECT game, rating, matches, opponents, exempt FROM ratings WHERE player = $1"
            " ORDER BY game",
            player,
        )
        return [
            OwnRating(
                game=game,
                rating=round(rating),
                matches=matches,
                opponents_needed=0 if exempt else max(0, self.opponents_needed - opponents),
            )
            for game, rating, matches, opponents, exempt in rows
        ]

    async def best(self, game: str) -> list[Standing]:
        rows = await self._database.read(
            "SELECT id, name, rating, matches FROM ratings JOIN players ON id = player"
            " WHERE game = $1 AND id NOT IN (SELECT target FROM bans)"
            " AND (opponents >= $3 OR exempt = 1)"
            f" AND player NOT LIKE '{PROGRAM_PREFIX}%' ORDER BY rating DESC LIMIT $2",
            game,
            LEADERBOARD,
            self.opponents_needed,
        )
        return [Standing(player=p, name=name, rating=round(r), matches=n) for p, name, r, n in rows]

    async def pairs(self, limit: int) -> list[Pair]:
        """The most one-sided first, but for programs and for winners who are banned."""
        rows = await self._database.scan(
            "SELECT game, one.id, one.name, opponent, other.name, matches, wins, losses, gain,"
            " one.address = other.address, met FROM rivals JOIN players one ON one.id = player"
            " LEFT JOIN players other ON other.id = opponent WHERE matches >= $1"
            " AND (wins, player) > (losses, opponent)"
            f" AND player NOT LIKE '{PROGRAM_PREFIX}%' AND player NOT IN (SELECT target FROM bans)"
            " ORDER BY (wins - losses) * (wins - losses) * 1.0 / matches DESC, matches DESC"
            " LIMIT $2",
            OFTEN,
            limit,
        )
        return [_pair(*row) for row in rows]


def _meeting(match: RatedMatch, seat: int, rival: int, gain: float, credit: float) -> Statement:
    sides, stood_in = [s.side for s in match.seats], [s.stood_in for s in match.seats]
    counted = outcomes(match.result, True, sides, stood_in)
    lead = (counted[seat] == "won") - (counted[rival] == "won")
    return Statement(
        "INSERT INTO rivals SELECT one.id, $2, other.id, 1, $4, $5, $6, $7, $8"
        " FROM players one, players other WHERE one.id = $1 AND other.id = $3"
        " ON CONFLICT (player, game, opponent) DO UPDATE SET matches = rivals.matches + 1,"
        " wins = rivals.wins + $4, losses = rivals.losses + $5, gain = rivals.gain + $6,"
        " credit = $7, met = $8",
        (
            *(match.seats[seat].player, match.game, match.seats[rival].player),
            *(int(lead > 0), int(lead < 0), gain, credit, match.ended),
        ),
    )


def _pair(*row: Any) -> Pair:
    fields: tuple[Any, ...] = *row[:8], round(row[8]), bool(row[9]), row[10]
    return Pair(*fields)


def _delete(player: str) -> tuple[Statement, ...]:
    nobody = f"deleted-{secrets.token_hex(8)}"
    return (
        Statement("DELETE FROM ratings WHERE player = $1", (player,)),
        Statement("DELETE FROM rivals WHERE player = $1", (player,)),
        # Or deleting a puppet would hide what was gained from it.
        Statement("UPDATE rivals SET opponent = $2 WHERE opponent = $1", (player, nobody)),
    )
