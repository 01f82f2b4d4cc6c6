"""Keeps the last hour of this node's main metrics, for the console's charts."""

from collections import deque
from typing import NamedTuple

from prometheus_client.metrics import MetricWrapperBase

from tablee_server.runtime import metrics
from tablee_server.runtime.clock import Clock, sleep

SECONDS = 10
KEPT = 3600 // SECONDS


class Sample(NamedTuple):
    at: int
    connections: int
    moves: float
    """For each second."""
    commit_ms: float | None
    """The mean; None if nothing was written."""
    lag_ms: float | None


class Sampler:
    def __init__(self, clock: Clock) -> None:
        self.samples: deque[Sample] = deque(maxlen=KEPT)
        self._clock = clock

    async def run(self) -> None:
        before, began = _totals(), self._clock.now()
        while True:
            # On the date's own beat, so that the samples of all nodes line up.
            await sleep(self._clock, SECONDS - self._clock.date() / 1000 % SECONDS)
            if (seconds := self._clock.now() - began) < 1:
                continue
            totals = _totals()
            moves, *timed = (now - then for now, then in zip(totals, before, strict=True))
            before, began = totals, self._clock.now()
            self.samples.append(
                Sample(
                    at=round(self._clock.date() / 1000 / SECONDS) * SECONDS * 1000,
                    connections=round(_value_of(metrics.CONNECTIONS)),
                    moves=round(moves / seconds, 2),
                    commit_ms=_mean_ms(*timed[:2]),
                    lag_ms=_mean_ms(*timed[2:]),
                )
            )


def _value_of(metric: MetricWrapperBase, suffix: str = "") -> float:
    samples = (sample for family in metric.collect() for sample in family.samples)
    return sum(sample.value for sample in samples if sample.name.endswith(suffix))


def _totals() -> list[float]:
    timed = metrics.COMMIT_TIME, metrics.LOOP_LAG
    parts = (_value_of(histogram, part) for histogram in timed for part in ("_sum", "_count"))
    return [_value_of(metrics.MOVES, "_total"), *parts]


def _mean_ms(seconds: float, count: float) -> float | None:
    return round(1000 * seconds / count, 2) if count else None
