"""Reviews: computed once, in the bots' pool, one move at a time so that play never waits."""

import asyncio
from collections.abc import Sequence
from random import Random
from typing import Any

import structlog

from tablee_engine.catalog import installed_games
from tablee_engine.review import note
from tablee_protocol.limits import REPLAY_PAGE
from tablee_protocol.messages.matches import GetReview, Note, Review
from tablee_server.config.settings import Settings
from tablee_server.features.history.service import HistoryService
from tablee_server.features.history.store import MatchStore
from tablee_server.runtime.caller import Caller
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import Unavailable, rate_limited
from tablee_server.runtime.rate_limiter import RateLimiter
from tablee_server.runtime.tasks import Tasks
from tablee_server.runtime.worker_pool import WorkerPool

log = structlog.get_logger(__name__)

AT_ONCE = 20


class ReviewService:
    def __init__(
        self,
        store: MatchStore,
        history: HistoryService,
        pool: WorkerPool,
        settings: Settings,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        self._store = store
        self._history = history
        self._pool = pool
        self._tasks = tasks
        self._new = RateLimiter("reviews", settings.limit(settings.reviews_per_hour), 3600, clock)
        self._running: dict[str, list[Note]] = {}
        self._one_move = asyncio.Lock()

    async def read(self, caller: Caller, request: GetReview) -> Review:
        match_id, start, end = request.match_id, request.start, request.start + REPLAY_PAGE
        notes = self._running.get(match_id)
        if notes is None:
            if (stored := await self._store.review(match_id)) is not None:
                page = tuple(map(Note.model_validate, stored[start:end]))
                return Review(match_id=match_id, start=start, notes=page, done=end >= len(stored))
            notes = await self._begin(match_id, caller.address)
        return Review(match_id=match_id, start=start, notes=tuple(notes[start:end]), done=False)

    async def _begin(self, match_id: str, address: str) -> list[Note]:
        self._new.check(address)
        if len(self._running) >= AT_ONCE:
            raise rate_limited("reviews on this server", 10)
        game, record, steps = await self._history.open(match_id)
        if match_id in self._running:
            return self._running[match_id]
        self._new.count(address)
        notes = self._running[match_id] = []

        async def work() -> None:
            try:
                for move in record.moves:
                    state = (await anext(steps)).state
                    known, legal = game.knowledge(state, move.seat), game.legal(state)
                    played, seed = game.types.read_action(move.action), f"{match_id}:{len(notes)}"
                    async with self._one_move:
                        notes.append(
                            await self._pool.run(_note, game.id, known, legal, played, seed)
                        )
                await self._store.save_review(match_id, notes)
            except Unavailable as error:
                log.warning("a review stopped", cause=error.cause)
            finally:
                del self._running[match_id]

        self._tasks.spawn(work())
        return notes


def _note(game: str, knowledge: Any, legal: Sequence[Any], played: Any, seed: str) -> Note:
    return note(installed_games()[game], knowledge, legal, played, Random(seed))
