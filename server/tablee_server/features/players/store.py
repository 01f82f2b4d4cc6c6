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
                (*player, _hash(token)),
            )
        )

    async def with_token(self, token: str) -> Player | None:
        rows = await self._database.read(
            "SELECT id, name, address, seen FROM players WHERE token_hash = $1", _hash(token)
        )
        return Player(*rows[0]) if rows else None

    async def exists(self, player: str) -> bool:
        return bool(await self._database.read("SELECT 1 FROM players WHERE id = $1", player))

    async def update(self, player: Player) -> None:
        await self._database.write(
            Statement("UPDATE players SET name = $2, address = $3, seen = $4 WHERE id = $1", player)
        )

    async def forget(self, player: str) -> None:
        """With all that any feature keeps of them, in one write."""
        await self._database.write(*self._hooks.forget(player))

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


def _hash(token: str) -> str:
    # Tokens are long and random, so a slow or salted hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()
