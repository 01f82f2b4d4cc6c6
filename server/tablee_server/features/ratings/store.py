"""Ratings of players, and of a game's sides."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tablee_protocol.messages.hall import Standing
from tablee_protocol.messages.matches import OwnRating
from tablee_protocol.record import Result
from tablee_server.db.database import Database, Statement
from tablee_server.db.hooks import DataHooks
from tablee_server.runtime.player_ids import PROGRAM_PREFIX

INITIAL = 1500.0
LEADERBOARD = 50


class Rating(NamedTuple):
    points: float = INITIAL
    matches: int = 0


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


class RatingStore:
    def __init__(self, database: Database, hooks: DataHooks) -> None:
        self._database = database
        hooks.on_forget.append(_delete)

    async def next_to_count(self) -> RatedMatch | None:
        rows = await self._database.read(
            "SELECT id, room, game, result FROM matches WHERE rating = 1 AND ended IS NOT NULL"
            " ORDER BY ended LIMIT 1"
        )
        if not rows:
            return None
        match_id, room, game, result = rows[0]
        seats = await self._database.read(
            "SELECT s.player, side, stood_in, rating, matches FROM match_seats s"
            " LEFT JOIN ratings r ON r.player = s.player AND game = $2"
            " WHERE match_id = $1 ORDER BY seat",
            match_id,
            game,
        )
        sides = await self._database.read(
            "SELECT side, rating, matches FROM sides WHERE game = $1", game
        )
        return RatedMatch(
            match_id,
            game,
            Result.model_validate_json(result),
            [
                RatedSeat(player, side, bool(stood_in), Rating(points, n) if n else Rating())
                for player, side, stood_in, points, n in seats
            ],
            {side: Rating(points, n) for side, points, n in sides},
            room,
        )

    async def count(
        self, match: RatedMatch, seats: Mapping[int, float], sides: Mapping[str, float]
    ) -> None:
        """Add these changes. Raises `Conflict` if the match has been counted already."""
        mark = "UPDATE matches SET rating = 2 WHERE id = $1 AND rating = 1"
        statements = [Statement(mark, (match.id,), required=True)]
        for seat, change in seats.items():
            statements += (
                Statement(
                    "INSERT INTO ratings SELECT id, $2, $3, 1 FROM players WHERE id = $1"
                    " ON CONFLICT (player, game)"
                    " DO UPDATE SET rating = ratings.rating + $4, matches = ratings.matches + 1",
                    (match.seats[seat].player, match.game, INITIAL + change, change),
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
            "SELECT game, rating, matches FROM ratings WHERE player = $1 ORDER BY game", player
        )
        return [OwnRating(game=game, rating=round(r), matches=n) for game, r, n in rows]

    async def best(self, game: str) -> list[Standing]:
        rows = await self._database.read(
            "SELECT id, name, rating, matches FROM ratings JOIN players ON id = player"
            " WHERE game = $1 AND id NOT IN (SELECT target FROM bans)"
            f" AND player NOT LIKE '{PROGRAM_PREFIX}%' ORDER BY rating DESC LIMIT $2",
            game,
            LEADERBOARD,
        )
        return [Standing(player=p, name=name, rating=round(r), matches=n) for p, name, r, n in rows]


def _delete(player: str) -> tuple[Statement, ...]:
    return (Statement("DELETE FROM ratings WHERE player = $1", (player,)),)
