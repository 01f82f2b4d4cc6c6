"""A delay that the server gave, counted down from when it was heard."""

import math
import time


class Countdown:
    def __init__(self, ms: float | None) -> None:
        self._ends = None if ms is None else time.monotonic() + ms / 1000

    def __bool__(self) -> bool:
        """Whether there is a delay at all."""
        return self._ends is not None

    @property
    def seconds(self) -> int:
        return max(0, math.ceil(self._ends - time.monotonic())) if self._ends else 0

    def __str__(self) -> str:
        minutes, seconds = divmod(self.seconds, 60)
        return f"{minutes}:{seconds:02}"
