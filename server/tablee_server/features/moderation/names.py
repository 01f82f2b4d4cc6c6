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
from tablee_server.features.moderation.words import name_key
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
        key, date = name_key(name), self._clock.date()
        for held in await self._store.holds_on(key, player):
            same, current = held.key == key, held.until > date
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
        names = [*await self._reports.reported_names(player, REPORTED_NAMES_HELD), before]
        held = {name_key(name): name for name in names if name_key(name) != name_key(after)}
        until = self._clock.date() + HOLD_MS
        # With no name to hold, a row must still say that theirs was imposed.
        rows = (held or {"": ""}).items()
        return [store.holding(HeldName(key, text, player, until)) for key, text in rows]


def no_such_player() -> Refusal:
    return Refusal(ErrorCode.NO_SUCH_PLAYER, "No player has this id. `players NAME` finds one.")
