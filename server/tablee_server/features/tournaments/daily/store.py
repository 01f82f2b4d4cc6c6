"""Each day's set, and the attempts at it."""

from collections.abc import Mapping
from datetime import date as Day
from typing import Any, NamedTuple

import msgspec

from tablee_server.db.database import Database, Statement
from tablee_server.db.hooks import DataHooks, Expiry
from tablee_server.runtime.player_ids import PROGRAM_PREFIX

BEST = 20
STREAK_DAYS = 2
"""A set is kept at least this long, since tomorrow's streak is counted from it."""

_RANKED = (
    f"wins IS NOT NULL AND player NOT LIKE '{PROGRAM_PREFIX}%'"
    " AND NOT EXISTS (SELECT 1 FROM bans WHERE target = player)"
)


class Score(NamedTuple):
    wins: int
    margin: int


class DailyPlan(msgspec.Struct, frozen=True):
    """It is stored, so that a new version of the game does not change a day that has begun."""

    options: Mapping[str, Any]
    seats: int
    matches: int


class DailySet(NamedTuple):
    game: str
    day: Day
    ends: int
    secret: str
    plan: DailyPlan
    bots: Mapping[str, Score]
    """By level, for those that have played."""

    @property
    def id(self) -> str:
        return _id(self.game, self.day)


class Attempt(NamedTuple):
    room: str
    player: str
    score: Score | None
    """None unless it has been counted."""
    streak: int


class DailyStore:
    def __init__(self, database: Database, hooks: DataHooks, keep_days: float) -> None:
        self._database = database
        hooks.on_forget.append(_forget)
        old, days = "SELECT id FROM daily_sets WHERE ends < $1", max(keep_days, STREAK_DAYS)
        orphaned = (
            "SELECT room FROM daily_attempts"
            " WHERE NOT EXISTS (SELECT 1 FROM daily_sets WHERE id = daily_set)"
        )
        hooks.expiries.append(Expiry("daily_sets", "daily_sets", "id", old, _delete_set, days))
        hooks.expiries.append(
            Expiry("daily_attempts", "daily_attempts", "room", orphaned, _delete_attempt)
        )

    async def find(self, game: str, day: Day) -> DailySet | None:
        sql = "SELECT ends, secret, plan, bots FROM daily_sets WHERE id = $1"
        for ends, secret, plan, bots in await self._database.read(sql, _id(game, day)):
            plan = msgspec.json.decode(plan, type=DailyPlan)
            bots = msgspec.json.decode(bots, type=dict[str, Score])
            return DailySet(game, day, ends, secret, plan, bots)
        return None

    async def create(self, game: str, day: Day, ends: int, secret: str, plan: DailyPlan) -> None:
        """Unless another request or another node has."""
        sql = "INSERT INTO daily_sets VALUES ($1, $2, $3, $4, '{}') ON CONFLICT DO NOTHING"
        await self._database.write(Statement(sql, (_id(game, day), ends, secret, _json(plan))))

    async def save_bots(self, daily: DailySet, bots: Mapping[str, Score]) -> None:
        """Unless another node has, since `daily` was read."""
        sql = "UPDATE daily_sets SET bots = $3 WHERE id = $1 AND bots = $2"
        await self._database.write(Statement(sql, (daily.id, _json(daily.bots), _json(bots))))

    async def attempt(self, daily: DailySet, player: str) -> Attempt | None:
        rows = await self._database.read(
            "SELECT room, wins, margin, streak FROM daily_attempts"
            " WHERE player = $1 AND daily_set = $2",
            player,
            daily.id,
        )
        for room, wins, margin, streak in rows:
            return Attempt(room, player, None if wins is None else Score(wins, margin), streak or 0)
        return None

    async def count(self, attempt: Attempt) -> None:
        assert attempt.score is not None
        sql = "UPDATE daily_attempts SET wins = $2, margin = $3, streak = $4 WHERE room = $1"
        await self._database.write(Statement(sql, (attempt.room, *attempt.score, attempt.streak)))

    async def owner_of(self, room: str) -> tuple[str, Day, str] | None:
        """The game, the day and the player whose attempt this room is."""
        sql = "SELECT daily_set, player FROM daily_attempts WHERE room = $1"
        for daily, player in await self._database.read(sql, room):
            day, game = daily.split("/", 1)
            return game, Day.fromisoformat(day), player
        return None

    async def uncounted(self, since: int) -> list[str]:
        """The rooms that may have finished a set which ends after this date."""
        rows = await self._database.scan(
            "SELECT room FROM daily_sets JOIN daily_attempts ON daily_set = daily_sets.id"
            " JOIN rooms ON code = room WHERE ends > $1 AND wins IS NULL AND status = 'finished'",
            since,
        )
        return [room for (room,) in rows]

    async def tally(self, daily: DailySet) -> dict[Score, int]:
        """How many people have each score."""
        rows = await self._database.scan(
            "SELECT wins, margin, count(*) FROM daily_attempts"
            f" WHERE daily_set = $1 AND {_RANKED} GROUP BY wins, margin",
            daily.id,
        )
        return {Score(wins, margin): count for wins, margin, count in rows}

    async def best(self, daily: DailySet) -> list[tuple[str, str, Score]]:
        """Players, with their names."""
        rows = await self._database.read(
            "SELECT player, name, wins, margin FROM daily_attempts JOIN players ON id = player"
            f" WHERE daily_set = $1 AND {_RANKED} ORDER BY wins DESC, margin DESC"
            f" LIMIT {BEST}",
            daily.id,
        )
        return [(player, name, Score(wins, margin)) for player, name, wins, margin in rows]


def attempting(daily: DailySet, player: str, room: str) -> Statement:
    """For the write that opens the room, which is a `Conflict` if they have had their attempt."""
    sql = "INSERT INTO daily_attempts VALUES ($1, $2, $3, NULL, NULL, NULL)"
    return Statement(sql, (room, player, daily.id))


def _id(game: str, day: Day) -> str:
    return f"{day.isoformat()}/{game}"


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _forget(player: str) -> tuple[Statement, ...]:
    return (Statement("DELETE FROM daily_attempts WHERE player = $1", (player,)),)


def _delete_set(daily: str) -> tuple[Statement, ...]:
    return (Statement("DELETE FROM daily_sets WHERE id = $1", (daily,)),)


def _delete_attempt(room: str) -> tuple[Statement, ...]:
    return (Statement("DELETE FROM daily_attempts WHERE room = $1", (room,)),)
