"""Bans a player or an address: it is stored, their connections close, and their seats are freed."""

import contextlib

from tablee_server.db.hooks import DataHooks
from tablee_server.features.moderation.store import Ban, ModerationStore
from tablee_server.rooms.model.commands import Expel
from tablee_server.rooms.removal import PlayerRemover
from tablee_server.runtime.caller import Expelled
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import Unavailable
from tablee_server.runtime.events import EventBus


class BanService:
    def __init__(
        self,
        store: ModerationStore,
        remover: PlayerRemover,
        hooks: DataHooks,
        events: EventBus,
        clock: Clock,
    ) -> None:
        self._store = store
        self._remover = remover
        self._events = events
        self._clock = clock
        hooks.repairs.append(self._finish_removals)

    async def ban(self, target: str, reason: str) -> None:
        await self._store.ban(Ban(target, reason, self._clock.date()))
        self._events.broadcast(Expelled(target=target, why="banned"))
        # The ban holds already, and a room that is out of reach is tried again.
        with contextlib.suppress(Unavailable):
            await self._remover.remove(target, Expel)

    async def require_not_banned(self, player: str, address: str) -> None:
        if await self._store.is_banned(player, address):
            raise Expelled(target=player, why="banned").refusal()

    async def _finish_removals(self) -> None:
        for player in await self._store.banned_in_rooms():
            await self._remover.repair(player, Expel)
