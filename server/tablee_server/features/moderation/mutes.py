"""Stops a player's free text, and tells them. They still play and react."""

import contextlib

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.talk import Announcement
from tablee_server.db.database import Statement
from tablee_server.features.moderation.cache import ModerationCache
from tablee_server.features.moderation.report_store import closing
from tablee_server.features.moderation.store import (
    ModerationStore,
    Sanction,
    lapsing,
    muting,
    unmuting,
)
from tablee_server.features.moderation.terms import ends_ms, holds, terms
from tablee_server.runtime.caller import PrivateAnnouncement
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import Conflict, Unavailable
from tablee_server.runtime.events import EventBus

UNMUTED = Announcement(text="You may write again.", topic="unmuted")


class MuteService:
    def __init__(
        self, store: ModerationStore, cache: ModerationCache, events: EventBus, clock: Clock
    ) -> None:
        self._store, self._cache, self._events, self._clock = store, cache, events, clock
        self._mutes: dict[str, Sanction] = {}
        cache.loaders.append(self._load)

    async def mute(self, mute: Sanction, *also: Statement) -> None:
        await self._cache.write(muting(mute), closing(mute.target, mute.since), *also)

    async def unmute(self, player: str, *also: Statement) -> None:
        try:
            await self._cache.write(lapsing("mutes", self._clock.date()), unmuting(player), *also)
        except Conflict:
            raise Refusal(ErrorCode.NO_SUCH_PLAYER, "That player is not muted.") from None

    async def current(self) -> list[Sanction]:
        return [mute for mute in await self._store.mutes() if holds(mute, self._clock.date())]

    def notice_for(self, player: str) -> Announcement | None:
        """None unless they are muted."""
        mute, date = self._mutes.get(player), self._clock.date()
        if mute is None or not holds(mute, date):
            return None
        text = f"The operator has muted you: you can play and react, but not write. {terms(mute)}"
        left = ends_ms(mute, date)
        return Announcement(text=text.strip(), topic="muted", note=mute.note, ends_ms=left)

    def require_not_muted(self, player: str, field: str) -> None:
        if told := self.notice_for(player):
            raise Refusal(ErrorCode.MUTED, told.text, field, told.ends_ms, note=told.note)

    async def _load(self) -> int | None:
        stored, date = await self._store.mutes(), self._clock.date()
        mutes = {mute.target: mute for mute in stored if holds(mute, date)}
        before, self._mutes = self._mutes, mutes
        for player in before.keys() | mutes.keys():
            if before.get(player) != mutes.get(player):
                self._events.publish(
                    PrivateAnnouncement(player, self.notice_for(player) or UNMUTED)
                )
        if len(mutes) < len(stored):
            # A full disk must not keep the other decisions from being loaded.
            with contextlib.suppress(Unavailable):
                await self._store.write(lapsing("mutes", date))
        return min((mute.until for mute in mutes.values() if mute.until), default=None)
