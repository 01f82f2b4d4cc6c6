"""Identities. A token is stored only as its hash."""

import hashlib
from typing import NamedTuple

from tablee_server.db.database import Database, Statement
from tablee_server.rooms.model.seating import ERASED_NAME


class Player(NamedTuple):
    id: str
    name: str
    address: str
    """Where they last came from, so that an operator can ban it."""
    seen: int


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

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
        await self._database.write(*forgetting(player))


def forgetting(player: str) -> tuple[Statement, ...]:
    return (
        Statement("DELETE FROM players WHERE id = $1", (player,)),
        Statement("DELETE FROM ratings WHERE player = $1", (player,)),
        Statement("DELETE FROM tickets WHERE player = $1", (player,)),
        Statement("UPDATE match_seats SET name = $2 WHERE player = $1", (player, ERASED_NAME)),
    )


def _hash(token: str) -> str:
    # Tokens are long and random, so a slow or salted hash would add nothing.
    return hashlib.sha256(token.encode()).hexdigest()
