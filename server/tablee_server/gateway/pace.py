"""How fast a socket is read. Unlike a `Rate`, this refuses nothing: it says how long to wait."""

import math

BURST_SECONDS = 2


class Pace:
    __slots__ = ("_seconds", "paid_off")

    def __init__(self, per_second: int | None) -> None:
        self._seconds = 1 / per_second if per_second else 0
        self.paid_off = -math.inf
        """When all that was charged will have been earned."""

    def charge(self, requests: float, now: float) -> None:
        self.paid_off = max(self.paid_off, now - BURST_SECONDS) + requests * self._seconds
