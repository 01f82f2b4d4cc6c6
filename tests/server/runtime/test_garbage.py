import sys
import weakref

import pytest

from tablee_server.runtime import garbage
from tests.harness.application import ManualClock


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def connections():
    return []


@pytest.fixture
def clock(connections):
    collector = garbage.GarbageCollector(clock := ManualClock(), connections)
    yield clock
    collector.stop()


async def test_a_new_cycle_goes_at_the_next_pass(clock):
    cycle = weakref.ref(Cycle())
    assert cycle()
    await clock.advance(1.5 * garbage.REST_SECONDS)
    assert not cycle()


async def test_an_old_cycle_goes_once_memory_has_grown_by_more_than_newcomers_take(
    clock, connections
):
    cycle = weakref.ref(kept := Cycle())
    await clock.advance(1)
    del kept
    await clock.advance(garbage.CHECK_SECONDS)
    assert cycle()
    cycle().ballast = [object() for _ in range(sys.getallocatedblocks() // 2)]
    connections += [None] * (len(cycle().ballast) // garbage.OBJECTS_PER_CONNECTION)
    await clock.advance(garbage.CHECK_SECONDS + 1)
    assert cycle()
    connections.clear()
    await clock.advance(garbage.CHECK_SECONDS + 1)
    assert not cycle()
