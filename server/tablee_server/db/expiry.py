"""Deleting what is older than the operator wants to keep, a little at a time."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from tablee_server.db.database import Database, Statement
from tablee_server.features.players.store import forgetting
from tablee_server.rooms.store import closing
from tablee_server.runtime.errors import Conflict

BATCH = 50


class Cutoffs(NamedTuple):
    """Dates. What was last used before its date goes."""

    rooms: int
    records: int
    players: int
    reports: int


class Schedule(NamedTuple):
    checked: int | None
    """The date when expiry last looked; None in a new database."""
    suspended: int
    """The milliseconds of running for which nothing expires."""


async def read_schedule(database: Database) -> Schedule:
    ((checked, suspended),) = await database.read("SELECT checked, suspended FROM expiry")
    return Schedule(checked, suspended)


async def save_schedule(database: Database, schedule: Schedule) -> None:
    await database.write(Statement("UPDATE expiry SET checked = $1, suspended = $2", schedule))


async def expire(database: Database, before: Cutoffs, removed: Counter[str]) -> None:
    """Counts in `removed` as it goes, so that what went before a fault is known too."""

    async def each(
        kind: str, remove: Callable[..., Iterable[Statement]], query: str, *arguments: Any
    ) -> None:
        while rows := await database.read(f"{query} LIMIT {BATCH}", *arguments):
            # A conflict is a room that has just been used again, and the next read leaves it out.
            with contextlib.suppress(Conflict):
                await database.write(*(statement for row in rows for statement in remove(*row)))
                removed[kind] += len(rows)

    rooms = "SELECT code, touched FROM rooms WHERE setup IS NOT NULL AND touched < $1"
    await each("rooms", _close_if_untouched, rooms, before.rooms)
    # A room's last match stays for as long as the room shows it.
    matches = "SELECT id, room, first_seq, coalesce(last_seq, seq) FROM matches JOIN rooms"
    old = f"{matches} ON code = room WHERE ended < $1 AND coalesce(match_id, '') <> id"
    await each("records", _delete_match, old, before.records)
    unfinished = f"{matches} ON code = room WHERE ended IS NULL AND setup IS NULL"
    await each("unfinished_matches", _delete_match, unfinished)
    closed = (
        "SELECT code FROM rooms WHERE setup IS NULL"
        " AND NOT EXISTS (SELECT 1 FROM matches WHERE room = code)"
    )
    await each("room_codes", _delete_room, closed)
    players = (
        "SELECT id FROM players WHERE seen < $1"
        " AND NOT EXISTS (SELECT 1 FROM room_players WHERE player = id)"
    )
    await each("players", forgetting, players, before.players)
    await each("reports", _delete_report, "SELECT id FROM reports WHERE made < $1", before.reports)


def _close_if_untouched(code: str, touched: int) -> Iterable[Statement]:
    sql = "UPDATE rooms SET revision = revision + 1 WHERE code = $1 AND touched = $2"
    return Statement(sql, (code, touched), required=True), *closing(code)


def _delete_match(match_id: str, room: str, first_seq: int, last_seq: int) -> Iterable[Statement]:
    moves = "DELETE FROM moves WHERE room = $1 AND seq >= $2 AND seq < $3"
    return (
        Statement(moves, (room, first_seq, last_seq)),
        Statement("DELETE FROM match_seats WHERE match_id = $1", (match_id,)),
        Statement("DELETE FROM reviews WHERE match_id = $1", (match_id,)),
        Statement("DELETE FROM matches WHERE id = $1", (match_id,)),
    )


def _delete_room(code: str) -> Iterable[Statement]:
    return (Statement("DELETE FROM rooms WHERE code = $1", (code,)),)


def _delete_report(report: str) -> Iterable[Statement]:
    return (Statement("DELETE FROM reports WHERE id = $1", (report,)),)
