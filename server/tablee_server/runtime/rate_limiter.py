"""Limits on how often something may happen."""

from collections.abc import Hashable

from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import rate_limited


class RateLimiter:
    """Allows each key `count` events in a `period`, all at once or spread out; None allows all."""

    def __init__(self, what: str, count: int | None, period: float, clock: Clock) -> None:
        self._what = what
        self._interval = period / count if count else 0
        self._period = period
        self._clock = clock
        self._free_at: dict[Hashable, float] = {}
        self._swept = clock.now()

    def check(self, key: Hashable) -> None:
        """Raises `Refusal` with `rate_limited` if one more event would be too many."""
        if key in self._free_at:
            wait = self._free_at[key] + self._interval - self._period - self._clock.now()
            if wait > 1e-6:
                raise rate_limited(self._what, wait)

    def count(self, key: Hashable) -> None:
        if not self._interval:
            return
        now = self._clock.now()
        self._free_at[key] = max(self._free_at.get(key, now), now) + self._interval
        if now - self._swept > self._period:
            self._free_at = {key: at for key, at in self._free_at.items() if at > now}
            self._swept = now

    def take(self, key: Hashable) -> None:
        self.check(key)
        self.count(key)
