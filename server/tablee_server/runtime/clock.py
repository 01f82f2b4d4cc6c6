"""Time, as it is handed to everything that needs it."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Protocol

from tablee_server.runtime import metrics

RESTS = 4
LONGEST_REST_SECONDS = 2


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Seconds, counting only the time in which the server could serve."""

    def date(self) -> int:
        """Milliseconds since 1970."""

    def cpu(self) -> float:
        """The seconds of processor time that this thread has used."""

    def call_later(self, delay: float, callback: Callable[[], object]) -> Timer: ...


class SteadyClock:
    """Stands still while the process is frozen or the laptop's lid is closed.

    The system's monotonic clock does not promise that, so this one beats and skips long silences.
    """

    BEAT = 0.25
    SILENCE = 2.0

    def __init__(self, monotonic: Callable[[], float] = time.monotonic) -> None:
        self._loop = asyncio.get_running_loop()
        self._monotonic = monotonic
        self._last = self._skipped = monotonic()
        self._beat(self._last)

    def now(self) -> float:
        raw = self._monotonic()
        if raw - self._last > self.SILENCE:
            self._skipped += raw - self._last
        self._last = raw
        return raw - self._skipped

    def date(self) -> int:
        return time.time_ns() // 1_000_000

    def cpu(self) -> float:
        return time.thread_time()

    def call_later(self, delay: float, callback: Callable[[], object]) -> Timer:
        return self._loop.call_later(delay, callback)

    def stop(self) -> None:
        self._timer.cancel()

    def _beat(self, expected: float) -> None:
        self.now()
        metrics.LOOP_LAG.observe(max(0, self._last - expected))
        self._timer = self._loop.call_later(self.BEAT, self._beat, self._last + self.BEAT)


async def sleep(clock: Clock, seconds: float) -> None:
    woken = asyncio.Event()
    timer = clock.call_later(seconds, woken.set)
    try:
        await woken.wait()
    finally:
        timer.cancel()


@asynccontextmanager
async def gently(clock: Clock) -> AsyncIterator[None]:
    """For one step of work that nobody waits for: a rest follows, several times as long."""
    began = clock.now()
    yield
    if took := clock.now() - began:
        await sleep(clock, min(RESTS * took, LONGEST_REST_SECONDS))
