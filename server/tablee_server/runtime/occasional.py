"""Warnings that a stranger can cause at any rate, and so are logged once a minute at most."""

import math

import structlog

from tablee_server.runtime.clock import Clock

log = structlog.get_logger(__name__)

EVERY_SECONDS = 60


class OccasionalWarning:
    def __init__(self, event: str, clock: Clock, **fields: object) -> None:
        self._event, self._clock, self._fields = event, clock, fields
        self._quiet_until = -math.inf
        self._times = 0

    def __call__(self, **fields: object) -> None:
        """A line's `times` counts those since the line before it."""
        self._times += 1
        if (now := self._clock.now()) >= self._quiet_until:
            log.warning(self._event, times=self._times, **self._fields, **fields)
            self._quiet_until, self._times = now + EVERY_SECONDS, 0
