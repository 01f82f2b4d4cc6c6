"""Runs Python's collector of cycles by the clock, in passes too short for a player to feel.

Left alone, it runs once enough more objects have been made than freed. A move replaces a position
by one as large, so a pass would come seldom, and then go through the position of every room.
"""

import gc
import sys
from collections.abc import Sized

from tablee_server.runtime.clock import Clock

REST_SECONDS = 0.1
CHECK_SECONDS, GROWTH = 60, 1.25
"""A pass through all objects is long, so it is made only once they have grown so much in number."""
OBJECTS_PER_CONNECTION = 100
"""More than one takes with its share of a room. A crowd that arrives is no sign of garbage."""


class GarbageCollector:
    """It begins once the server has started, since what there is by then is never looked at."""

    def __init__(self, clock: Clock, connections: Sized) -> None:
        self._clock, self._connections = clock, connections
        self._checked = clock.now()
        self._at_start = self._usual = self._count()
        self._thresholds = gc.get_threshold()
        gc.freeze()
        # Python's own short passes stay, for a burst that comes between two of these.
        gc.set_threshold(20_000, 10, 1_000_000)
        self._timer = clock.call_later(REST_SECONDS, self._collect)

    def stop(self) -> None:
        self._timer.cancel()
        gc.set_threshold(*self._thresholds)
        gc.unfreeze()

    def _collect(self) -> None:
        self._timer = self._clock.call_later(REST_SECONDS, self._collect)
        gc.collect(1)
        if (now := self._clock.now()) - self._checked > CHECK_SECONDS:
            self._checked, objects = now, self._count()
            self._usual = max(self._at_start, min(self._usual, objects))
            if objects > GROWTH * self._usual:
                gc.collect()
                self._usual = self._count()

    def _count(self) -> int:
        return sys.getallocatedblocks() - OBJECTS_PER_CONNECTION * len(self._connections)
