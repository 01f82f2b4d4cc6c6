"""Identities. A token is stored only as its hash."""

import hashlib
from typing import NamedTuple

from tablee_server.db.database import Database, Statement
from tablee_server.db.hooks import DataHooks, Expiry


class Player(NamedTuple):
    id: str
    name: str
    address: str
    """Where they last came from, so that an operator can ban it."""
    seen: int


class PlayerStore:
    def __init__(self, database: Database, hooks: DataHooks, keep_days: float) -> None:
        self._database = database
        self._hooks = hooks
        hooks.on_forget.append(_delete)
        hooks.on_seat.append(_exists)
        unused = (
            "SELECT id FROM players WHERE seen < $1"
            " AND NOT EXISTS (SELECT 1 FROM room_players WHERE player = id)"
        )
        hooks.expiries.append(Expiry("players", "players", "id", unused, hooks.forget, keep_days))

    async def create(self, player: Player, token: str) -> None:
        await self._database.write(
            Statement(
                "INSERT INTO players (id, name, address, seen, token_hash)"
                " VALUES ($1, $2, $3, $4, $5)",
                (*player, hashed(token)),
            )
        )

    async def with_token(self, token: str) -> Player | None:
        rows = await self._database.read(
            "SELECT id, name, address, seen FROM players WHERE token_hash = $1", hashed(token)
        )
        return Player(*rows[0]) if rows else None

    async def token_hash(self, player: str) -> str | None:
        rows = await self._database.read("SELECT token_hash FROM players WHERE id = $1", player)
        return str(rows[0][0]) if rows else None

    async def last_visit(self, player: str) -> tuple[str, int] | None:
        """Its address and its date."""
        rows = await self._database.read("SELECT address, seen FROM players WHERE id = $1", player)
        return (rows[0][0], rows[0][1]) if rows else None

    async def exists(self, player: str) -> bool:
        return await self.token_hash(player) is not None

    async def replace_token(self, player: str, old_hash: str, new_hash: str) -> None:
        """Raises `Conflict` if theirs is neither of the two."""
        sql = "UPDATE players SET token_hash = $3 WHERE id = $1 AND token_hash IN ($2, $3)"
        await self._database.write(Statement(sql, (player, old_hash, new_hash), required=True))

    async def note_visit(self, player: Player) -> None:
        sql = "UPDATE players SET address = $2, seen = $3 WHERE id = $1"
        await self._database.write(Statement(sql, (player.id, player.address, player.seen)))

    async def rename(self, player: Player, name: str) -> None:
        """Raises `Conflict` if they have been given another meanwhile, as by the operator."""
        sql = "UPDATE players SET name = $3 WHERE id = $1 AND name IN ($2, $3)"
        await self._database.write(Statement(sql, (player.id, player.name, name), required=True))

    async def forget(self, player: str, token_hash: str | None = None) -> None:
        """With all that any feature keeps of them, in one write.

        Raises `Conflict` if a token is given, and it is not theirs.
        """
        sql = "UPDATE players SET seen = seen WHERE id = $1 AND token_hash = $2"
        theirs = [Statement(sql, (player, token_hash), required=True)] if token_hash else []
        await self._database.write(*theirs, *self._hooks.forget(player))

    async def deleted_in_rooms(self) -> list[str]:
        rows = await self._database.scan(
            "SELECT DISTINCT player FROM room_players"
            " WHERE NOT EXISTS (SELECT 1 FROM players WHERE id = player)"
        )
        return [player for (player,) in rows]


def _delete(player: str) -> tuple[Statement, ...]:
    return (Statement("DELETE FROM players WHERE id = $1", (player,)),)


def _exists(player: str) -> tuple[Statement, ...]:
    """It locks their row, so a deletion either comes first or finds the seat afterwards."""
    return (Statement("UPDATE players SET seen = seen WHERE id = $1", (player,), required=True),)


def hashed(token: str) -> str:
    # Tokens are long and random, so a slow or salted hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()
