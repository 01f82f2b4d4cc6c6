"""Deleting what is older than the operator wants to keep, a little at a time."""

import contextlib
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from tablee_server.faults import Conflict
from tablee_server.storage.database import Database, Statement
from tablee_server.storage.players import forgetting
from tablee_server.storage.rooms import closing

BATCH = 50


class Cutoffs(NamedTuple):
    """Dates. What was last used before its date goes."""

    rooms: int
    records: int
    players: int
    reports: int


async def expire(database: Database, before: Cutoffs) -> None:
    rooms = "SELECT code, touched FROM rooms WHERE setup IS NOT NULL AND touched < $1"
    await _each(database, _close_if_untouched, rooms, before.rooms)
    # A room's last match stays for as long as the room shows it.
    matches = "SELECT id, room, first_seq, coalesce(last_seq, seq) FROM matches JOIN rooms"
    old = f"{matches} ON code = room WHERE ended < $1 AND coalesce(match_id, '') <> id"
    await _each(database, _delete_match, old, before.records)
    unfinished = f"{matches} ON code = room WHERE ended IS NULL AND setup IS NULL"
    await _each(database, _delete_match, unfinished)
    closed = (
        "SELECT code FROM rooms WHERE setup IS NULL"
        " AND NOT EXISTS (SELECT 1 FROM matches WHERE room = code)"
    )
    await _each(database, _delete_room, closed)
    players = (
        "SELECT id FROM players WHERE seen < $1"
        " AND NOT EXISTS (SELECT 1 FROM room_players WHERE player = id)"
    )
    await _each(database, forgetting, players, before.players)
    await database.write(Statement("DELETE FROM reports WHERE made < $1", (before.reports,)))


async def _each(
    database: Database, remove: Callable[..., Iterable[Statement]], query: str, *arguments: Any
) -> None:
    while rows := await database.read(f"{query} LIMIT {BATCH}", *arguments):
        # A conflict is a room that has just been used again, and the next read leaves it out.
        with contextlib.suppress(Conflict):
            await database.write(*(statement for row in rows for statement in remove(*row)))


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
