"""What an operator looks through, and the log of what operators have done."""

import heapq
import json
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tablee_protocol.text import fold
from tablee_server.db.database import Database, Statement
from tablee_server.db.hooks import DataHooks, Expiry
from tablee_server.rooms.stored_setup import read_setup

PLAYERS_AT_ONCE = 500
"""Those that a search looks at before it lets the server do something else."""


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


@dataclass(frozen=True)
class Waiting:
    player: str
    name: str
    queue: str
    since: int


@dataclass(frozen=True)
class OpenTournament:
    code: str
    touched: int
    game: str
    status: str
    title: str | None
    organiser: str
    organiser_name: str | None
    entrants: int


@dataclass(frozen=True)
class LogEntry:
    made: int
    address: str
    """The operator's."""
    action: str
    target: str
    details: Mapping[str, Any]


class AdminStore:
    """Lists come latest first. No query here reads a seed or a move."""

    def __init__(self, database: Database, hooks: DataHooks, keep_log_days: float) -> None:
        self._database = database
        old = "SELECT id FROM operator_log WHERE made < $1"
        hooks.expiries.append(
            Expiry("operator_log", "operator_log", "id", old, _delete_entry, keep_log_days)
        )

    async def rooms(self, limit: int) -> list[OpenRoom]:
        """But for those that everyone has left."""
        rows = await self._database.scan(
            "SELECT code, touched, setup FROM rooms WHERE setup IS NOT NULL"
            " AND EXISTS (SELECT 1 FROM room_players WHERE room = code)"
            " ORDER BY touched DESC LIMIT $1",
            limit,
        )
        return [_open_room(*row) for row in rows]

    async def players(self, text: str, limit: int) -> list[KnownPlayer]:
        """Those with this id or this address, or with this text in their name."""
        if known := await self.player(text):
            return [known]
        # Names are compared here, since SQLite and PostgreSQL's C locale know only ASCII's case.
        sql = "SELECT id, name, address, seen FROM players WHERE id > $1 ORDER BY id LIMIT $2"
        part, after = fold(text), ""
        found: list[KnownPlayer] = []
        while rows := await self._database.scan(sql, after, PLAYERS_AT_ONCE):
            found += [
                KnownPlayer(player, name, address, seen)
                for player, name, address, seen in rows
                if text == address or (part and part in fold(name))
            ]
            found = heapq.nlargest(limit, found, key=lambda known: (known.seen, known.id))
            after = rows[-1][0]
        return found

    async def player(self, player: str) -> KnownPlayer | None:
        sql = "SELECT id, name, address, seen FROM players WHERE id = $1"
        return next((KnownPlayer(*row) for row in await self._database.read(sql, player)), None)

    async def waiting(self, date: int) -> list[Waiting]:
        """For a quick match, the first to have come first."""
        rows = await self._database.read(
            "SELECT player, name, game, since FROM tickets WHERE room IS NULL AND expires >= $1"
            " ORDER BY since",
            date,
        )
        return [Waiting(*row) for row in rows]

    async def tournaments(self, limit: int) -> list[OpenTournament]:
        rows = await self._database.scan(
            "SELECT code, touched, game, status, title, organiser,"
            " (SELECT name FROM players WHERE id = organiser),"
            " (SELECT count(*) FROM entrants WHERE tournament = code AND state = 'entered')"
            " FROM tournaments WHERE status <> 'finished' ORDER BY touched DESC LIMIT $1",
            limit,
        )
        return [OpenTournament(*row) for row in rows]

    async def log(self, limit: int) -> list[LogEntry]:
        rows = await self._database.scan(
            "SELECT made, address, action, target, details FROM operator_log"
            " ORDER BY made DESC LIMIT $1",
            limit,
        )
        return [
            LogEntry(made, address, action, target, json.loads(details))
            for made, address, action, target, details in rows
        ]

    async def write(self, statement: Statement) -> None:
        await self._database.write(statement)


def appending_to_log(entry: LogEntry) -> Statement:
    row = entry.made, entry.address, entry.action, entry.target, json.dumps(entry.details)
    sql = "INSERT INTO operator_log VALUES ($1, $2, $3, $4, $5, $6)"
    return Statement(sql, (secrets.token_hex(8), *row))


def _delete_entry(entry: str) -> tuple[Statement, ...]:
    return (Statement("DELETE FROM operator_log WHERE id = $1", (entry,)),)


def _open_room(code: str, touched: int, text: str) -> OpenRoom:
    try:
        setup = read_setup(text, None)
    except ValueError:
        return OpenRoom(code, touched, "?", "damaged", False, {})
    names = {seat.player: seat.name for seat in setup.seats}
    return OpenRoom(code, touched, setup.game, setup.status, setup.listed, names)
