"""Decides which names may be taken, and lets the operator replace one."""

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_server.db.database import Statement
from tablee_server.db.expiry import DAY_MS
from tablee_server.features.moderation import store
from tablee_server.features.moderation.blocklist import BlocklistService
from tablee_server.features.moderation.cache import ModerationCache
from tablee_server.features.moderation.mutes import MuteService
from tablee_server.features.moderation.report_store import ReportStore, closing
from tablee_server.features.moderation.store import HeldName, ModerationStore
from tablee_server.features.moderation.words import name_key, name_keys
from tablee_server.rooms.renaming import NameReplacer, replacing
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import Conflict

HOLD_MS = 30 * DAY_MS
"""For this long, nobody takes a replaced name, and its player can't change their new one."""
REPORTED_NAMES_HELD = 10


class NameService:
    def __init__(
        self,
        store: ModerationStore,
        reports: ReportStore,
        cache: ModerationCache,
        blocklist: BlocklistService,
        mutes: MuteService,
        replacer: NameReplacer,
        clock: Clock,
    ) -> None:
        self._store, self._reports, self._cache = store, reports, cache
        self._blocklist, self._mutes = blocklist, mutes
        self._replacer, self._clock = replacer, clock

    async def may_take(self, player: str, name: str) -> bool:
        """Whether this player, who may be new, can choose this name."""
        # Or someone who is muted would speak through their name.
        if self._blocklist.refuses_name(name) or self._mutes.notice_for(player):
            return False
        keys, date = name_keys(name), self._clock.date()
        for held in await self._store.holds_on(keys, player):
            same, current = held.key in keys, held.until > date
            # Their own old name stays refused, since a client may send it with every `hello`.
            if (same and current) or (held.player == player and (same or current)):
                return False
        return True

    async def rename(self, player: str, before: str, name: str, *also: Statement) -> None:
        """The operator may give any name, even a reserved one."""
        holds = await self._holding(player, before, name)
        write = self._cache.write(
            store.renaming(player, name),
            *holds,
            *replacing(player, name),
            closing(player, self._clock.date()),
            *also,
        )
        try:
            await self._replacer.replace(player, name, write)
        except Conflict:
            raise no_such_player() from None

    async def _holding(self, player: str, before: str, after: str) -> list[Statement]:
        """Also the names under which they were reported, which they may have changed since."""
        date, holds = self._clock.date(), await self._store.holds_on(name_keys(after), player)
        own = [held for held in holds if held.player == player]
        if any(held.text == after for held in own):
            # The operator takes a rename back.
            return [store.releasing(held.key, player) for held in own]
        names = await self._reports.reported_names(player, REPORTED_NAMES_HELD)
        # While one of their names is held, the one that they have is an operator's choice.
        if not any(held.until > date for held in own):
            names.append(before)
        held = (HeldName(name_key(n), n, player, date + HOLD_MS) for n in names if n != after)
        return list(map(store.holding, held))


def no_such_player() -> Refusal:
    return Refusal(ErrorCode.NO_SUCH_PLAYER, "No player has this id. `players NAME` finds one.")
