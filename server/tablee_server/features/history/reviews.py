"""Reviews: computed once, in the bots' pool, one move at a time so that play never waits."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

import structlog

from tablee_engine.catalog import installed_games
from tablee_engine.game import AnyGame
from tablee_engine.review import note
from tablee_protocol.errors import Refusal
from tablee_protocol.limits import REPLAY_PAGE
from tablee_protocol.messages.matches import GetReview, Note, Review
from tablee_server.config.settings import Settings
from tablee_server.features.history.finished import FinishedMatch
from tablee_server.features.history.store import MatchStore
from tablee_server.rooms.moves import StoredMove
from tablee_server.runtime.budget import Budget, Budgets, current_budget
from tablee_server.runtime.caller import Caller
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import Unavailable, rate_limited
from tablee_server.runtime.fair_queue import Priority
from tablee_server.runtime.rate_limiter import RateLimiter
from tablee_server.runtime.tasks import Tasks
from tablee_server.runtime.worker_pool import WorkerPool

log = structlog.get_logger(__name__)

AT_ONCE = 200
"""Past this many, only an address that has none running may start one."""


@dataclass
class _Running:
    address: str
    """The one that pays for it."""
    notes: list[Note] = field(default_factory=list)
    waiting: tuple[Budget, asyncio.Timeout] | None = None
    """Who pays for the move in hand, and how to stop waiting for their turn."""


class ReviewService:
    def __init__(
        self,
        store: MatchStore,
        games: Mapping[str, AnyGame],
        pool: WorkerPool,
        budgets: Budgets,
        settings: Settings,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        self._store = store
        self._games = games
        self._pool = pool
        self._budgets = budgets
        self._tasks = tasks
        self._new = RateLimiter("reviews", settings.limit(settings.reviews_per_hour), 3600, clock)
        self._running: dict[str, _Running] = {}

    async def read(self, caller: Caller, request: GetReview) -> Review:
        match_id, start, end = request.match_id, request.start, request.start + REPLAY_PAGE
        if (review := self._running.get(match_id)) is None:
            async with current_budget().one_at_a_time():
                stored = await self._store.review(match_id, start, end)
            if stored:
                page, total = stored
                return Review(match_id=match_id, start=start, notes=page, done=end >= total)
            review = self._begin(await self._store.require(match_id), caller.address)
        self._offer_payer(review, caller.address)
        notes = tuple(review.notes[start:end])
        return Review(match_id=match_id, start=start, notes=notes, done=False)

    def _begin(self, match: FinishedMatch, address: str) -> _Running:
        if match.id not in self._running:
            game, running = match.game_among(self._games), self._running.values()
            if len(running) >= AT_ONCE and any(one.address == address for one in running):
                raise rate_limited("reviews on this server", 10)
            self._new.take(address)
            review = self._running[match.id] = _Running(address)
            self._tasks.spawn(self._compute(game, match, review))
        return self._running[match.id]

    def _offer_payer(self, review: _Running, address: str) -> None:
        """So that whoever asked first can't keep a match's review from the others."""
        review.address = self._budgets.least_used((review.address, address))
        if review.waiting:
            budget, wait = review.waiting
            if budget.address != review.address and budget.pool_wait() and not wait.expired():
                wait.reschedule(0)

    async def _compute(self, game: AnyGame, match: FinishedMatch, review: _Running) -> None:
        async def judge(state: Any, move: StoredMove) -> Note:
            known, legal = game.knowledge(state, move.seat), game.legal(state)
            played, seed = move.action(game), f"{match.id}:{len(review.notes)}"
            return await self._pool.run(
                Priority.BACKGROUND, _note, game.id, known, legal, played, seed
            )

        async def paid_for(state: Any, move: StoredMove) -> Note:
            while True:
                budget = self._budgets.of(review.address)
                try:
                    async with asyncio.timeout(None) as wait:
                        review.waiting = budget, wait
                        return await budget.metered(judge(state, move))
                except TimeoutError:
                    continue
                finally:
                    review.waiting = None

        try:
            state = match.deal(game).state
            async for move in self._store.moves(match):
                review.notes.append(await paid_for(state, move))
                state = move.applied(game, state).state
            await self._store.save_review(match.id, review.notes)
        except Unavailable as error:
            log.warning("a review stopped", cause=error.cause)
        except Refusal as refusal:
            log.warning("a review stopped", cause=refusal.message)
        finally:
            del self._running[match.id]


def _note(game: str, knowledge: Any, legal: Sequence[Any], played: Any, seed: str) -> Note:
    return note(installed_games()[game], knowledge, legal, played, Random(seed))
