"""Says how long a socket must wait to be read. Unlike a `RateLimiter`, it refuses nothing."""

import math

BURST_SECONDS = 2


class Throttle:
    __slots__ = ("_seconds", "free_at")

    def __init__(self, per_second: int | None) -> None:
        self._seconds = 1 / per_second if per_second else 0
        self.free_at = -math.inf
        """When all that was charged will have been earned."""

    def charge(self, requests: float, now: float) -> None:
        self.free_at = max(self.free_at, now - BURST_SECONDS) + requests * self._seconds
