"""Deletes old data each hour, unless the date has jumped and so may be wrong."""

import contextlib
import math
from collections import Counter
from collections.abc import Callable

import structlog

from tablee_server.db.database import Database, Statement
from tablee_server.db.expiry import DAY_MS, expire
from tablee_server.db.hooks import DataHooks
from tablee_server.runtime.clock import Clock, sleep
from tablee_server.runtime.errors import Unavailable

log = structlog.get_logger(__name__)

FIRST_ROUND_SECONDS = 2
ROUND_SECONDS = 3600
SUSPENDED_ROUND_SECONDS = 600
"""Shorter, so that short runs count towards the end of a suspension."""
LONG_GAP_MS = 7 * DAY_MS
SUSPENSION_MS = 7 * DAY_MS
"""Of running: time for an operator to set the clock right, or for players to come back."""
KEEP_UPGRADE_COPY_DAYS = 14


class Retention:
    def __init__(self, database: Database, hooks: DataHooks, clock: Clock) -> None:
        self._database = database
        self._hooks = hooks
        self._clock = clock
        self._days_left = 0

    async def run(self, in_charge: Callable[[], bool]) -> None:
        last = self._clock.now()
        await sleep(self._clock, FIRST_ROUND_SECONDS)
        while True:
            now = self._clock.now()
            if in_charge():
                removed: Counter[str] = Counter()
                with contextlib.suppress(Unavailable):
                    await self._round(round((now - last) * 1000), removed)
                if removed.total():
                    log.info("expired", **+removed)
            last = now
            await sleep(self._clock, SUSPENDED_ROUND_SECONDS if self._days_left else ROUND_SECONDS)

    async def _round(self, ran_ms: int, removed: Counter[str]) -> None:
        # Read once, so that the date which was found sound is the one that decides what goes.
        date = self._clock.date()
        # This is never suspended: the copy holds nothing new, and may hold deleted players.
        old = date - KEEP_UPGRADE_COPY_DAYS * DAY_MS
        removed["upgrade_copies"] += await self._database.expire_upgrade_copies(old)
        if not await self._suspended(date, ran_ms):
            await expire(self._database, self._hooks.expiries, date, removed, self._clock)
        for repair in self._hooks.repairs:
            await repair()

    async def _suspended(self, date: int, ran_ms: int) -> bool:
        """A clock that is a year ahead can't be told from a laptop that was off for a year."""
        ((checked, suspended),) = await self._database.read("SELECT checked, suspended FROM expiry")
        gap = 0 if checked is None else date - checked
        left = SUSPENSION_MS if gap > LONG_GAP_MS else max(0, suspended - ran_ms)
        sql = "UPDATE expiry SET checked = $1, suspended = $2"
        await self._database.write(Statement(sql, (date, left)))
        days_left = math.ceil(left / DAY_MS)
        if gap > LONG_GAP_MS:
            log.warning(
                "the date has jumped, so expiry is suspended: check this machine's clock",
                gap_days=round(gap / DAY_MS),
                running_days_left=days_left,
            )
        elif left and days_left != self._days_left:
            log.warning(
                "expiry is still suspended since the date jumped, and will resume by itself",
                running_days_left=days_left,
            )
        elif suspended and not left:
            log.info("expiry has resumed")
        self._days_left = days_left
        return left > 0
