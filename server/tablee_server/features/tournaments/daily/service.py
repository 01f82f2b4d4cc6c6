"""Gives each player their one attempt at the day's set, counts it, and gives the results."""

import contextlib
from collections.abc import Callable, Mapping
from datetime import date as Day
from datetime import datetime, time, timedelta, tzinfo
from functools import partial

from tablee_engine.game import AnyGame
from tablee_engine.shuffle import SEED_BYTES
from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.daily import Daily, DailyDay, DailyResults, GetDailyResults
from tablee_protocol.messages.seating import Join
from tablee_server.db.expiry import DAY_MS
from tablee_server.db.hooks import DataHooks
from tablee_server.features.tournaments.daily.bots import DailyBots
from tablee_server.features.tournaments.daily.standings import day_of, score_of
from tablee_server.features.tournaments.daily.store import (
    Attempt,
    DailyPlan,
    DailySet,
    DailyStore,
    attempting,
)
from tablee_server.features.tournaments.tables import dealt_room
from tablee_server.rooms.events import MatchFinished
from tablee_server.rooms.held_back import hold_back
from tablee_server.rooms.model.decision import require_game
from tablee_server.rooms.model.hosting import all_options, usual_size
from tablee_server.rooms.model.room import Schedule, Seat
from tablee_server.rooms.results import RoomResults
from tablee_server.rooms.service import RoomService
from tablee_server.runtime.budget import current_budget
from tablee_server.runtime.caller import Caller
from tablee_server.runtime.clock import Clock, gently
from tablee_server.runtime.errors import Conflict, Unavailable
from tablee_server.runtime.events import EventBus
from tablee_server.runtime.tasks import Tasks

PART_OF = "daily/"
ONE_DAY = timedelta(days=1)


class DailyService:
    def __init__(
        self,
        store: DailyStore,
        bots: DailyBots,
        rooms: RoomService,
        results: RoomResults,
        games: Mapping[str, AnyGame],
        zone: tzinfo | None,
        random_bytes: Callable[[int], bytes],
        hooks: DataHooks,
        events: EventBus,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        """With no `zone`, days are the machine's."""
        self._store, self._bots = store, bots
        self._rooms, self._results = rooms, results
        self._games, self._zone, self._random_bytes = games, zone, random_bytes
        self._clock, self._tasks = clock, tasks
        events.subscribe(MatchFinished, self._on_match_finished)
        hooks.repairs.append(self._count_missed)

    async def play(self, caller: Caller, request: Daily) -> Join:
        game = require_game(self._games, request.game)
        daily = await self._today(game)
        attempt = await self._store.attempt(daily, caller.player)
        if attempt and not await self._results.still_open([attempt.room]):
            message = "The room of your attempt has been closed. There is a new set tomorrow."
            raise Refusal(ErrorCode.WRONG_STATUS, message)
        room = attempt.room if attempt else await self._open(daily, caller)
        caller.add_own_room(room)
        return Join(room=room)

    async def results(self, caller: Caller, request: GetDailyResults) -> DailyResults:
        game = require_game(self._games, request.game)
        today = await self._today(game)
        before = await self._store.find(game.id, today.day - ONE_DAY)
        yesterday, streak = await self._day(game, before, caller) if before else (None, 0)
        day, own_streak = await self._day(game, today, caller)
        return DailyResults(
            game=game.id,
            matches=today.plan.matches,
            ends_ms=max(0, today.ends - self._clock.date()),
            streak=own_streak or streak,
            today=day,
            yesterday=yesterday,
        )

    async def _today(self, game: AnyGame) -> DailySet:
        date = self._clock.date()
        day = datetime.fromtimestamp(date / 1000, self._zone).date()
        # If the time zone was changed, a day that has begun still ends when it was to.
        if (daily := await self._store.find(game.id, day - ONE_DAY)) and daily.ends > date:
            return daily
        while True:
            if (daily := await self._store.find(game.id, day)) is None:
                secret = self._random_bytes(SEED_BYTES).hex()
                await self._store.create(game.id, day, self._end_of(day), secret, _plan(game))
            elif daily.ends > date:
                return daily
            else:
                # The time zone was changed, and this day's seeds are out already.
                day += ONE_DAY

    def _end_of(self, day: Day) -> int:
        return int(datetime.combine(day + ONE_DAY, time(), self._zone).timestamp() * 1000)

    async def _open(self, daily: DailySet, caller: Caller) -> str:
        people = [Seat(caller.player, caller.name), *[None] * (daily.plan.seats - 1)]
        schedule = Schedule(PART_OF + daily.game, daily.plan.matches, daily.secret)
        try:
            return await self._rooms.open(
                partial(dealt_room, daily.game, daily.plan.options, people, schedule, None),
                lambda code: (attempting(daily, caller.player, code), hold_back(code, daily.ends)),
            )
        except Conflict:
            # They asked on another node too.
            if attempt := await self._store.attempt(daily, caller.player):
                return attempt.room
            raise

    async def _day(self, game: AnyGame, daily: DailySet, caller: Caller) -> tuple[DailyDay, int]:
        """With the caller's streak, if they finished it."""
        bots = await self._bots.scores(game, daily)
        attempt = await self._counted(daily, caller.player)
        results = (await self._results.finished([attempt.room]))[attempt.room] if attempt else []
        people = await self._store.best(daily)
        if attempt and attempt.score:
            people.append((caller.player, caller.name, attempt.score))
        day = day_of(daily, await self._store.tally(daily), people, bots, attempt, results)
        return day, attempt.streak if attempt else 0

    async def _counted(self, daily: DailySet, player: str) -> Attempt | None:
        """Their attempt, which is counted now if it is finished and was not yet."""
        attempt = await self._store.attempt(daily, player)
        if attempt is None or attempt.score:
            return attempt
        results = (await self._results.finished([attempt.room]))[attempt.room]
        # Once the day is over, anyone can look its cards up.
        if len(results) < daily.plan.matches or results[-1].ended >= daily.ends:
            return attempt
        before = await self._store.find(daily.game, daily.day - ONE_DAY)
        previous = await self._counted(before, player) if before else None
        streak = 1 + (previous.streak if previous else 0)
        await self._store.count(attempt := attempt._replace(score=score_of(results), streak=streak))
        return attempt

    def _on_match_finished(self, event: MatchFinished) -> None:
        setup = event.room.setup
        if (
            setup.schedule
            and setup.schedule.part_of.startswith(PART_OF)
            and setup.schedule_finished
        ):
            self._tasks.spawn(self._count(event.room.code), current_budget())

    async def _count(self, room: str) -> None:
        # What fails here is counted when its player asks for the results, or within the hour.
        with contextlib.suppress(Unavailable):
            if owner := await self._store.owner_of(room):
                game, day, player = owner
                if daily := await self._store.find(game, day):
                    await self._counted(daily, player)

    async def _count_missed(self) -> None:
        for room in await self._store.uncounted(self._clock.date() - 2 * DAY_MS):
            async with gently(self._clock):
                await self._count(room)


def _plan(game: AnyGame) -> DailyPlan:
    seats = usual_size(game)
    return DailyPlan(
        all_options(game, dict(game.short_options)), seats, game.daily_matches or seats
    )
