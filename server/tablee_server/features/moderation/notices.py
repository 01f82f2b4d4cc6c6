"""What the operator tells everyone, newcomers included: an announcement, and maintenance."""

import structlog

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.talk import Announcement
from tablee_server.db.database import Statement
from tablee_server.features.moderation.cache import ModerationCache
from tablee_server.features.moderation.mutes import MuteService
from tablee_server.features.moderation.store import (
    ModerationStore,
    StoredNotice,
    posting,
    withdrawing,
)
from tablee_server.runtime.caller import Caller, Identified, push_to_all
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.events import EventBus
from tablee_server.runtime.tasks import Tasks

log = structlog.get_logger(__name__)

IN_MAINTENANCE = "The server is in maintenance: matches in play go on, but no new one can start."
OVER = Announcement(text="Maintenance is over: matches can start again.", topic="maintenance_over")


class NoticeService:
    def __init__(
        self,
        store: ModerationStore,
        cache: ModerationCache,
        mutes: MuteService,
        events: EventBus,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        self._store, self._cache, self._mutes = store, cache, mutes
        self._events, self._clock, self._tasks = events, clock, tasks
        self.maintenance: Announcement | None = None
        self._announced: StoredNotice | None = None
        cache.loaders.append(self._load)
        events.subscribe(Identified, self._on_identified)

    @property
    def announced(self) -> StoredNotice | None:
        """The announcement that newcomers are shown."""
        notice = self._announced
        return notice if notice and (notice.until or 0) > self._clock.date() else None

    async def announce(self, text: str, standing_ms: int, *also: Statement) -> None:
        """It takes the place of the last one."""
        date = self._clock.date()
        # First, since word of a full disk is worth giving too.
        self._events.broadcast(Announcement(text=text))
        notice = StoredNotice("announcement", text, date, date + standing_ms)
        await self._cache.write(posting(notice), *also)

    async def withdraw(self, *also: Statement) -> None:
        """Newcomers are no longer shown the announcement."""
        await self._cache.write(withdrawing("announcement"), *also)

    async def set_maintenance(self, on: bool, note: str | None, *also: Statement) -> None:
        notice = StoredNotice("maintenance", note, self._clock.date())
        await self._cache.write(posting(notice) if on else withdrawing("maintenance"), *also)

    def require_no_maintenance(self) -> None:
        if told := self.maintenance:
            raise Refusal(ErrorCode.MAINTENANCE, told.text, note=told.note)

    async def _load(self) -> None:
        notices, maintenance = await self._store.notices(), None
        self._announced = notices.get("announcement")
        if stored := notices.get("maintenance"):
            text = f"{IN_MAINTENANCE} {stored.text or ''}".strip()
            maintenance = Announcement(text=text, topic="maintenance", note=stored.text)
        if maintenance != self.maintenance:
            if maintenance:
                log.warning("in maintenance", advice="End it with: tablee admin maintenance off")
            self.maintenance = maintenance
            self._events.publish(maintenance or OVER)

    def _on_identified(self, event: Identified) -> None:
        if self._standing_for(event.caller):
            self._tasks.spawn(self._greet(event.caller))

    async def _greet(self, caller: Caller) -> None:
        """In a task of its own, so that `welcome` goes first."""
        for announcement in self._standing_for(caller):
            push_to_all([caller], announcement)

    def _standing_for(self, caller: Caller) -> list[Announcement]:
        own_words = Announcement(text=notice.text or "") if (notice := self.announced) else None
        every = self.maintenance, own_words, self._mutes.notice_for(caller.player)
        return [announcement for announcement in every if announcement]
