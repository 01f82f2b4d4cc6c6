"""The queue for quick matches. It is stored, so that all the nodes of a cluster share it."""

from collections.abc import Iterable
from typing import NamedTuple

from tablee_server.db.database import Database, Statement
from tablee_server.db.hooks import DataHooks
from tablee_server.runtime.player_ids import is_program

_OF_PROGRAMS = " among programs"


class Ticket(NamedTuple):
    player: str
    name: str
    game: str
    since: int
    room: str | None = None
    """Set by the write that creates the match."""

    @property
    def queue(self) -> str:
        """It is stored as the game, so that an older node seats no program with its people."""
        return self.game + _OF_PROGRAMS if is_program(self.player) else self.game


class TicketStore:
    def __init__(self, database: Database, hooks: DataHooks) -> None:
        self._database = database
        hooks.on_forget.append(_delete)

    async def issue(self, ticket: Ticket, expires: int) -> None:
        """A player has one ticket. This replaces it, unless it has been given a room."""
        await self._database.write(
            Statement(
                "INSERT INTO tickets VALUES ($1, $2, $3, $4, $5, NULL) ON CONFLICT (player)"
                " DO UPDATE SET name = $2, game = $3, since = $4, expires = $5"
                " WHERE tickets.room IS NULL",
                (ticket.player, ticket.name, ticket.queue, ticket.since, expires),
            )
        )

    async def renew(self, players: Iterable[str], now: int, expires: int) -> dict[Ticket, int]:
        """Keep these players' tickets, drop the lapsed, and give each in order with its expiry."""
        sql = "UPDATE tickets SET expires = $2 WHERE player = $1"
        await self._database.write(
            *(Statement(sql, (player, expires)) for player in sorted(players)),
            Statement("DELETE FROM tickets WHERE expires < $1", (now,)),
        )
        rows = await self._database.read(
            "SELECT player, name, game, since, room, expires FROM tickets ORDER BY since"
        )
        return {
            Ticket(player, name, queue.removesuffix(_OF_PROGRAMS), since, room): until
            for player, name, queue, since, room, until in rows
        }

    async def withdraw(self, player: str) -> None:
        """Raises `Conflict` unless the player was still waiting."""
        sql = "DELETE FROM tickets WHERE player = $1 AND room IS NULL"
        await self._database.write(Statement(sql, (player,), required=True))

    async def discard(self, player: str) -> None:
        await self._database.write(*_delete(player))


def assign_room(group: Iterable[Ticket], room: str) -> list[Statement]:
    """For the write that opens their room, which is a `Conflict` unless all are still waiting."""
    sql = "UPDATE tickets SET room = $3 WHERE player = $1 AND game = $2 AND room IS NULL"
    return [Statement(sql, (t.player, t.queue, room), required=True) for t in group]


def _delete(player: str) -> tuple[Statement, ...]:
    return (Statement("DELETE FROM tickets WHERE player = $1", (player,)),)
