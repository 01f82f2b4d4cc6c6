"""Limits on how often something may happen."""

from collections.abc import Hashable

from tablee_server.clock import Clock
from tablee_server.faults import too_much


class Rate:
    """Allows each key `count` events in a `period`, all at once or spread out; None allows all."""

    def __init__(self, what: str, count: int | None, period: float, clock: Clock) -> None:
        self._what = what
        self._interval = period / count if count else 0
        self._period = period
        self._clock = clock
        self._paid_off: dict[Hashable, float] = {}
        self._swept = clock.now()

    def check(self, key: Hashable) -> None:
        """Raises `Refusal` with `rate_limited` if one more event would be too many."""
        if key in self._paid_off:
            wait = self._paid_off[key] + self._interval - self._period - self._clock.now()
            if wait > 1e-6:
                raise too_much(self._what, wait)

    def count(self, key: Hashable) -> None:
        if not self._interval:
            return
        now = self._clock.now()
        self._paid_off[key] = max(self._paid_off.get(key, now), now) + self._interval
        if now - self._swept > self._period:
            self._paid_off = {key: at for key, at in self._paid_off.items() if at > now}
            self._swept = now

    def take(self, key: Hashable) -> None:
        self.check(key)
        self.count(key)
