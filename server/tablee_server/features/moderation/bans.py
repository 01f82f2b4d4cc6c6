"""Bans a player or an address: it is stored, their connections close, and their seats are freed."""

import contextlib
import math

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_server.db.database import Statement
from tablee_server.db.hooks import DataHooks
from tablee_server.features.moderation.cache import ModerationCache
from tablee_server.features.moderation.report_store import closing
from tablee_server.features.moderation.store import (
    ModerationStore,
    Sanction,
    banning,
    lapsing,
    unbanning,
)
from tablee_server.features.moderation.terms import ends_ms, holds, terms
from tablee_server.rooms.removal import PlayerRemover
from tablee_server.runtime.caller import Expelled
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import Conflict, Unavailable


class BanService:
    """A ban's row is deleted when it ends, so other queries need only look for the row."""

    def __init__(
        self,
        store: ModerationStore,
        cache: ModerationCache,
        remover: PlayerRemover,
        hooks: DataHooks,
        clock: Clock,
    ) -> None:
        self._store, self._cache = store, cache
        self._remover, self._hooks, self._clock = remover, hooks, clock
        remover.checks["banned"] = self._is_banned
        hooks.repairs.append(self._finish_removals)
        cache.loaders.append(self._lift_lapsed)

    async def ban(self, ban: Sanction, *also: Statement) -> None:
        """It holds even if one of their rooms is out of reach for now."""
        more = (statement for hook in self._hooks.on_ban for statement in hook(ban.target))
        write = self._cache.write(*banning(ban), *more, closing(ban.target, ban.since), *also)
        await self._remover.expel(self._expelled(ban), write)

    async def unban(self, target: str, *also: Statement) -> None:
        try:
            await self._store.write(unbanning(target), *also)
        except Conflict:
            raise Refusal(ErrorCode.NO_SUCH_PLAYER, "That is not on the list of bans.") from None

    async def require_not_banned(self, player: str, address: str) -> None:
        if bans := await self._store.bans_on(player, address):
            longest, date = max(bans, key=_end), self._clock.date()
            if holds(longest, date):
                raise self._expelled(longest).refusal()
            with contextlib.suppress(Unavailable):
                await self._store.write(lapsing("bans", date))

    async def outlasts(self, ban: Sanction) -> bool:
        """Whether its target has a ban already that ends later."""
        others = await self._store.bans_on(ban.target, ban.target)
        return any(_end(other) > _end(ban) for other in others)

    async def _is_banned(self, target: str) -> bool:
        bans = await self._store.bans_on(target, target)
        return any(holds(ban, self._clock.date()) for ban in bans)

    async def _lift_lapsed(self) -> int | None:
        while (end := await self._store.first_ban_end()) and end <= (date := self._clock.date()):
            await self._store.write(lapsing("bans", date))
        return end

    async def _finish_removals(self) -> None:
        for player in await self._store.banned_in_rooms():
            await self._remover.repair(Expelled(target=player, why="banned"))

    def _expelled(self, ban: Sanction) -> Expelled:
        left = ends_ms(ban, self._clock.date())
        return Expelled(
            target=ban.target, why="banned", terms=terms(ban), ends_ms=left, note=ban.note
        )


def _end(ban: Sanction) -> float:
    return ban.until or math.inf
