"""Moves for bots, stand-ins, clocks and hints. A bot is told only what its seat could know."""

from collections.abc import Sequence
from random import Random
from typing import Any

import structlog

from tablee_engine.catalog import installed_games
from tablee_engine.game import AnyGame, bot_of
from tablee_server.runtime import metrics
from tablee_server.runtime.errors import Unavailable
from tablee_server.runtime.fair_queue import Priority
from tablee_server.runtime.worker_pool import WorkerPool

log = structlog.get_logger(__name__)


class BotService:
    def __init__(self, pool: WorkerPool, rng: Random) -> None:
        self._pool = pool
        self._rng = rng

    def choose(
        self, game: AnyGame, state: Any, seat: int, level: str, rng: Random | None = None
    ) -> Any:
        legal, rng = game.legal(state), rng or self._rng
        try:
            action = bot_of(game, level)(game.knowledge(state, seat), legal, rng)
            return legal[legal.index(action)]
        except Exception as error:
            log.error("a bot failed, so it plays at random", game=game.id, exc_info=error)
            return rng.choice(legal)

    async def think(self, game: AnyGame, state: Any, seat: int) -> Any:
        try:
            return await self.think_hard(game, state, seat, Priority.NORMAL)
        except Unavailable:
            metrics.HURRIED.inc()
            return self.choose(game, state, seat, "normal")

    async def think_hard(
        self, game: AnyGame, state: Any, seat: int, priority: Priority = Priority.URGENT
    ) -> Any:
        """Raises `Unavailable` rather than give a cheaper bot's choice."""
        legal = game.legal(state)
        if len(legal) == 1 or "hard" not in game.bots:
            return self.choose(game, state, seat, "normal")
        try:
            known, seed = game.knowledge(state, seat), self._rng.getrandbits(64)
            return legal[await self._pool.run(priority, _think, game.id, known, legal, seed)]
        except Unavailable:
            raise
        except Exception as error:
            log.error("a hard bot failed", game=game.id, exc_info=error)
            raise Unavailable("the hard bot failed") from None


def _think(game: str, knowledge: Any, legal: Sequence[Any], seed: int) -> int:
    return legal.index(installed_games()[game].bots["hard"](knowledge, legal, Random(seed)))
