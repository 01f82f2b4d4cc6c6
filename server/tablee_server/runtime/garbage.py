"""Runs Python's collector of cycles by the clock, in passes too short for a player to feel.

Left alone, it runs once enough more objects have been made than freed. A move replaces a position
by one as large, so a pass would come seldom, and then go through the position of every room.
"""

import gc
import sys

from tablee_server.runtime.clock import Clock

REST_SECONDS = 0.1
CHECK_SECONDS, GROWTH = 60, 1.25
"""A pass through all objects is long, so it is made only once they have grown so much in number."""


class GarbageCollector:
    """It begins once the server has started, since what there is by then is never looked at."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._checked, self._objects = clock.now(), sys.getallocatedblocks()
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
            self._checked = now
            self._objects = min(self._objects, objects := sys.getallocatedblocks())
            if objects > GROWTH * self._objects:
                gc.collect()
                self._objects = sys.getallocatedblocks()
