"""Bans and reports, and what an operator looks through to deal with them."""

import heapq
import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import Any

from pydantic_core import to_json

from tablee_protocol.messages.talk import Said
from tablee_protocol.text import fold
from tablee_server.db.database import Database, Statement
from tablee_server.db.hooks import DataHooks, Expiry
from tablee_server.rooms.stored_setup import read_setup

PLAYERS_AT_ONCE = 500
"""Those that a search looks at before it lets the server do something else."""


@dataclass(frozen=True)
class FiledReport:
    id: str
    made: int
    room: str
    reporter: str
    player: str
    name: str
    reason: str | None
    chat: Sequence[Said]


@dataclass(frozen=True)
class Ban:
    target: str
    """A player's id, or an address."""
    reason: str
    since: int


@dataclass(frozen=True)
class OpenRoom:
    code: str
    touched: int
    game: str
    status: str
    listed: bool
    names: dict[str, str]
    """By player, in the order of the seats."""


@dataclass(frozen=True)
class KnownPlayer:
    id: str
    name: str
    address: str
    seen: int


class ModerationStore:
    """Lists come latest first."""

    def __init__(self, database: Database, hooks: DataHooks, keep_reports_days: float) -> None:
        self._database = database
        hooks.on_seat.append(_not_banned)
        old = "SELECT id FROM reports WHERE made < $1"
        hooks.expiries.append(
            Expiry("reports", "reports", "id", old, _delete_report, keep_reports_days)
        )

    async def is_banned(self, player: str, address: str) -> bool:
        sql = "SELECT 1 FROM bans WHERE target IN ($1, $2)"
        return bool(await self._database.read(sql, player, address))

    async def ban(self, ban: Ban) -> None:
        sql = "INSERT INTO bans VALUES ($1, $2, $3) ON CONFLICT (target) DO UPDATE SET reason = $2"
        await self._database.write(_lock(ban.target), Statement(sql, astuple(ban)))

    async def banned_in_rooms(self) -> list[str]:
        sql = "SELECT DISTINCT player FROM bans JOIN room_players ON player = target"
        return [player for (player,) in await self._database.scan(sql)]

    async def unban(self, target: str) -> None:
        """Raises `Conflict` if it was not banned."""
        sql = "DELETE FROM bans WHERE target = $1"
        await self._database.write(Statement(sql, (target,), required=True))

    async def bans(self, limit: int) -> list[Ban]:
        sql = "SELECT target, reason, since FROM bans ORDER BY since DESC LIMIT $1"
        return [Ban(*row) for row in await self._database.scan(sql, limit)]

    async def file(self, report: FiledReport) -> None:
        row = vars(report) | {"chat": to_json(report.chat).decode()}
        sql = "INSERT INTO reports VALUES ($1, $2, $3, $4, $5, $6, $7, $8)"
        await self._database.write(Statement(sql, tuple(row.values())))

    async def dismiss(self, report: str) -> None:
        """Raises `Conflict` if there is no such report."""
        sql = "DELETE FROM reports WHERE id = $1"
        await self._database.write(Statement(sql, (report,), required=True))

    async def reports(self, limit: int) -> list[FiledReport]:
        rows = await self._database.scan(
            "SELECT id, made, room, reporter, player, name, reason, chat FROM reports"
            " ORDER BY made DESC LIMIT $1",
            limit,
        )
        return [_report(*row) for row in rows]

    async def rooms(self, limit: int) -> list[OpenRoom]:
        rows = await self._database.scan(
            "SELECT code, touched, setup FROM rooms WHERE setup IS NOT NULL"
            " ORDER BY touched DESC LIMIT $1",
            limit,
        )
        return [_open_room(*row) for row in rows]

    async def players(self, text: str, limit: int) -> list[KnownPlayer]:
        """Those with this id or this address, or with this text in their name."""
        # Names are compared here, since SQLite and PostgreSQL's C locale know only ASCII's case.
        sql = "SELECT id, name, address, seen FROM players WHERE id > $1 ORDER BY id LIMIT $2"
        part, after = fold(text), ""
        found: list[KnownPlayer] = []
        while rows := await self._database.scan(sql, after, PLAYERS_AT_ONCE):
            found += [
                KnownPlayer(player, name, address, seen)
                for player, name, address, seen in rows
                if text in (player, address) or (part and part in fold(name))
            ]
            found = heapq.nlargest(limit, found, key=lambda known: (known.seen, known.id))
            after = rows[-1][0]
        return found

    async def address_of(self, player: str) -> str | None:
        rows = await self._database.read("SELECT address FROM players WHERE id = $1", player)
        return str(rows[0][0]) if rows else None


def _lock(player: str) -> Statement:
    """In PostgreSQL, a ban and a seating of the same player then commit one after the other."""
    return Statement("UPDATE players SET seen = seen WHERE id = $1", (player,))


def _not_banned(player: str) -> tuple[Statement, ...]:
    # Apart from the lock, since a statement that waits does not see what was committed meanwhile.
    sql = (
        "UPDATE players SET seen = seen WHERE id = $1"
        " AND NOT EXISTS (SELECT 1 FROM bans WHERE target = $1)"
    )
    return _lock(player), Statement(sql, (player,), required=True)


def _delete_report(report: str) -> tuple[Statement, ...]:
    return (Statement("DELETE FROM reports WHERE id = $1", (report,)),)


def _report(*row: Any) -> FiledReport:
    fields: tuple[Any, ...] = *row[:-1], [Said(**line) for line in json.loads(row[-1])]
    return FiledReport(*fields)


def _open_room(code: str, touched: int, text: str) -> OpenRoom:
    try:
        setup = read_setup(text, None)
    except ValueError:
        return OpenRoom(code, touched, "?", "damaged", False, {})
    names = {seat.player: seat.name for seat in setup.seats}
    return OpenRoom(code, touched, setup.game, setup.status, setup.listed, names)
