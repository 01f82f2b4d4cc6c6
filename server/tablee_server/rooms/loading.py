"""Loads a room at the cost of whoever asked first, unless that keeps another address waiting."""

import asyncio
from collections.abc import Callable, Iterable
from contextvars import Context

from tablee_server.rooms.interfaces import Store
from tablee_server.rooms.model.room import Room
from tablee_server.runtime.budget import Budget, current_budget
from tablee_server.runtime.clock import Clock, Timer

PATIENCE_SECONDS = 0.2


async def load_room(
    store: Store, code: str, waiting: Callable[[], Iterable[Budget]], clock: Clock
) -> Room | None:
    """`waiting` gives the budgets of the others who wait for it. Each may take it over once."""
    payers = [current_budget()]
    timer: Timer

    async def load(budget: Budget) -> Room | None:
        return await budget.metered(store.load(code))

    def check() -> None:
        nonlocal timer
        timer = clock.call_later(PATIENCE_SECONDS, check)
        able = (budget for budget in waiting() if budget not in payers and not budget.behind)
        if payers[-1].behind and not task.done() and (other := next(able, None)):
            payers.append(other)
            task.cancel()

    timer = clock.call_later(PATIENCE_SECONDS, check)
    try:
        while True:
            task = asyncio.create_task(load(payer := payers[-1]), context=Context())
            try:
                return await task
            except asyncio.CancelledError:
                running = asyncio.current_task()
                if payer is payers[-1] or (running and running.cancelling()):
                    raise
    finally:
        timer.cancel()
