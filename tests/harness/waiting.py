"""Waiting for what another process does in its own time. `ManualClock` needs none of this."""

import asyncio
import inspect
import time
from concurrent.futures import ThreadPoolExecutor

PATIENCE = 120
PAUSE = 0.01


async def until(condition, explain=lambda: "It never happened."):
    """Gives the first true value of the condition, which may be a coroutine function."""
    deadline = time.monotonic() + PATIENCE
    while not (met := await found if inspect.isawaitable(found := condition()) else found):
        assert time.monotonic() < deadline, explain()
        await asyncio.sleep(PAUSE)
    return met


def blocking_until(condition, explain=lambda: "It never happened."):
    """The same, for code that can't await. It has a thread, since a loop may be running here."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, until(condition, explain)).result()
