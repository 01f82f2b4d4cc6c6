"""Bans a player or an address: it is stored, their connections close, and their seats are freed."""

from tablee_server.db.hooks import DataHooks
from tablee_server.features.moderation.store import Ban, ModerationStore
from tablee_server.rooms.removal import PlayerRemover
from tablee_server.runtime.caller import Expelled
from tablee_server.runtime.clock import Clock


class BanService:
    def __init__(
        self, store: ModerationStore, remover: PlayerRemover, hooks: DataHooks, clock: Clock
    ) -> None:
        self._store = store
        self._remover = remover
        self._clock = clock
        remover.checks["banned"] = lambda target: store.is_banned(target, target)
        hooks.repairs.append(self._finish_removals)

    async def ban(self, target: str, reason: str) -> None:
        """It holds even if one of their rooms is out of reach for now."""
        write = self._store.ban(Ban(target, reason, self._clock.date()))
        await self._remover.expel(_banned(target), write)

    async def require_not_banned(self, player: str, address: str) -> None:
        if await self._store.is_banned(player, address):
            raise _banned(player).refusal()

    async def _finish_removals(self) -> None:
        for player in await self._store.banned_in_rooms():
            await self._remover.repair(_banned(player))


def _banned(target: str) -> Expelled:
    return Expelled(target=target, why="banned")
