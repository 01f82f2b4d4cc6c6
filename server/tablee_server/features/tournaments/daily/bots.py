"""Has the built-in bots play each day's set in the visitor's seat, once, to be compared with."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from random import Random
from typing import Any, get_args

import structlog

from tablee_engine.game import AnyGame
from tablee_engine.shuffle import Shuffler
from tablee_protocol.messages.seating import Level
from tablee_server.features.tournaments.daily.store import DailySet, DailyStore, Score
from tablee_server.features.tournaments.scoring import margins
from tablee_server.features.tournaments.tables import BOT_LEVEL
from tablee_server.rooms.model.schedule import position_rng, seed_of
from tablee_server.runtime.errors import Unavailable
from tablee_server.runtime.tasks import Tasks

log = structlog.get_logger(__name__)

SEAT = 0
"""The visitor's."""


def _missing(game: AnyGame, daily: DailySet) -> list[str]:
    levels = (level for level in get_args(Level) if level in game.bots or level == BOT_LEVEL)
    return [level for level in levels if level not in daily.bots]


class DailyBots:
    def __init__(
        self,
        store: DailyStore,
        choose: Callable[[AnyGame, Any, int, str, Random], Any],
        think_hard: Callable[[AnyGame, Any, int], Awaitable[Any]],
        tasks: Tasks,
    ) -> None:
        self._store = store
        self._choose = choose
        self._think_hard = think_hard
        self._tasks = tasks
        self._playing: dict[str, tuple[dict[str, Score], asyncio.Event]] = {}

    async def scores(self, game: AnyGame, daily: DailySet) -> Mapping[str, Score]:
        """By level. One that can't play now is left out, and tried again the next time."""
        if not _missing(game, daily):
            return daily.bots
        if daily.id not in self._playing:
            self._playing[daily.id] = dict(daily.bots), asyncio.Event()
            # At the server's own cost, so that no address can keep the others waiting for it.
            self._tasks.spawn(self._play_all(game, daily))
        scores, done = self._playing[daily.id]
        await done.wait()
        return scores

    async def _play_all(self, game: AnyGame, daily: DailySet) -> None:
        scores, done = self._playing[daily.id]
        try:
            for level in _missing(game, daily):
                scores[level] = await self._play(game, daily, level)
                await self._store.save_bots(daily, scores)
                daily = daily._replace(bots=dict(scores))
        except Unavailable as error:
            log.warning("the bots could not finish the deal of the day", cause=error.cause)
        finally:
            del self._playing[daily.id]
            done.set()

    async def _play(self, game: AnyGame, daily: DailySet, level: str) -> Score:
        options, seats = game.types.read_options(daily.plan.options), daily.plan.seats
        wins = margin = 0
        for number in range(daily.plan.matches):
            seed = seed_of(daily.secret, number)
            state = game.start(options, seats, number, Shuffler(seed)).state
            while (seat := game.turn(state)) is not None:
                await asyncio.sleep(0)
                if (bot := level if seat == SEAT else BOT_LEVEL) == "hard":
                    action = await self._think_hard(game, state, seat)
                else:
                    rng = position_rng(game, state, seat, seed)
                    action = self._choose(game, state, seat, bot, rng)
                state = game.apply(state, action).state
            wins += SEAT in game.winners(state)
            margin += margins(game.scores(state), game.sides(state) or [None] * seats)[SEAT]
        return Score(wins, margin)
