"""Runs the bot in a process of its own, one move at a time.

A thread would not do: it can't be stopped, and compiled code in it can starve the connection.
"""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from random import Random
from typing import Any

from tablee.workers import start_workers, stop_workers
from tablee_engine.arena.calling import BotError, ask
from tablee_engine.arena.loading import find_bot
from tablee_engine.catalog import installed_games


class Thinker:
    def __init__(self, game: str, bot: str, timeout: float) -> None:
        self.bot = bot
        self._game, self._timeout = game, timeout
        self._pool: ProcessPoolExecutor | None = None
        self._lock = asyncio.Lock()
        self._calls: set[asyncio.Task[int | None]] = set()

    async def start(self) -> None:
        """Load the bot, however long that takes. Raises `BotError`."""
        self._pool = start_workers(1)
        try:
            await self._run(_load)
        except BotError:
            self.stop()
            raise

    async def choose(
        self, knowledge: Any, legal: Sequence[Any], wanted: Callable[[], bool]
    ) -> int | None:
        """The place in `legal` of its choice; None if that is no longer `wanted` by its turn.

        Raises `BotError`.
        """
        # It is not cancelled with its room, or all the others would wait for the bot to load again.
        self._calls.add(call := asyncio.create_task(self._in_turn(knowledge, legal, wanted)))
        call.add_done_callback(self._forget)
        await asyncio.wait([call])
        return call.result()

    def stop(self) -> None:
        if self._pool:
            stop_workers(self._pool)
        self._pool = None

    async def _in_turn(
        self, knowledge: Any, legal: Sequence[Any], wanted: Callable[[], bool]
    ) -> int | None:
        async with self._lock:
            if not wanted():
                return None
            if self._pool is None:
                await self.start()
            try:
                async with asyncio.timeout(self._timeout):
                    place: int = await self._run(_choose, knowledge, legal)
                    return place
            except TimeoutError:
                raise BotError(f"It gave no move within --timeout, {self._timeout:g} s.") from None

    def _forget(self, call: asyncio.Task[int | None]) -> None:
        self._calls.discard(call)
        # Read, so that asyncio does not report a failure for which nobody waits any more.
        if not call.cancelled():
            call.exception()

    async def _run(self, work: Callable[..., Any], *arguments: Any) -> Any:
        assert self._pool
        try:
            job = self._pool.submit(work, self._game, self.bot, *arguments)
            return await asyncio.wrap_future(job)
        except BrokenExecutor:
            self.stop()
            raise BotError("Its process died.") from None
        except asyncio.CancelledError:
            # It may never return, and the next move must not wait for it.
            self.stop()
            raise


def _load(game: str, bot: str) -> None:
    find_bot(installed_games().get(game), bot)


def _choose(game: str, bot: str, knowledge: Any, legal: Sequence[Any]) -> int:
    rules = installed_games().get(game)
    return ask(rules, find_bot(rules, bot), knowledge, legal, Random())
