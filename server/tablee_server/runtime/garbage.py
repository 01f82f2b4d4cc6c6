"""Runs Python's collector of cycles by the clock, in passes too short for a player to feel.

Left alone, it runs once enough more objects have been made than freed. A move replaces a position
by one as large, so a pass would come seldom, and then go through the position of every room.
"""

import gc
import sys

from tablee_server.runtime.clock import Clock

PASS_SECONDS = 0.0005
"""Passes come twice as often while they take longer than this, and otherwise half as often."""
SHORTEST_REST, LONGEST_REST = 0.02, 1.0
CHECK_SECONDS, GROWTH = 60, 1.25
"""A pass through all objects is long, so it is made only once they have grown so much in number."""


class GarbageCollector:
    """It begins once the server has started, since what there is by then is never looked at."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._rest, self._checked = SHORTEST_REST, clock.now()
        self._objects = sys.getallocatedblocks()
        self._thresholds = gc.get_threshold()
        gc.freeze()
        # Python's own short passes stay, for a burst that comes between two of these.
        gc.set_threshold(20_000, 10, 1_000_000)
        self._timer = clock.call_later(self._rest, self._collect)

    def stop(self) -> None:
        self._timer.cancel()
        gc.set_threshold(*self._thresholds)

    def _collect(self) -> None:
        clock, began = self._clock, self._clock.cpu()
        gc.collect(1)
        rest = self._rest / 2 if clock.cpu() - began > PASS_SECONDS else self._rest * 2
        self._rest = min(max(rest, SHORTEST_REST), LONGEST_REST)
        self._timer = clock.call_later(self._rest, self._collect)
        if clock.now() - self._checked > CHECK_SECONDS:
            self._checked = clock.now()
            if sys.getallocatedblocks() > GROWTH * self._objects:
                gc.collect()
                self._objects = sys.getallocatedblocks()
