"""Starts stages, and sees them to their end by reading what their rooms have stored.

An event or a timer only says when to look, so one that is lost or repeated changes no result.
"""

import asyncio
import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence

import structlog
from msgspec.structs import replace

from tablee_engine.game import AnyGame
from tablee_protocol.errors import ErrorCode, Refusal
from tablee_server.db.database import Statement
from tablee_server.features.tournaments import lifecycle
from tablee_server.features.tournaments.changes import TournamentChanged, TournamentChanges
from tablee_server.features.tournaments.model import Tournament
from tablee_server.features.tournaments.store import TournamentStore, changing
from tablee_server.features.tournaments.tables import PART_OF, next_stage
from tablee_server.rooms.events import MatchFinished
from tablee_server.rooms.held_back import hold_back, release
from tablee_server.rooms.model.commands import Command, DismissAll, Hurry
from tablee_server.rooms.model.decision import game_failed, require_game
from tablee_server.rooms.results import RoomResults
from tablee_server.rooms.service import RoomService
from tablee_server.runtime.budget import Budgets, current_budget
from tablee_server.runtime.clock import Clock, Timer, gently, sleep
from tablee_server.runtime.errors import Unavailable
from tablee_server.runtime.events import EventBus
from tablee_server.runtime.tasks import Tasks

log = structlog.get_logger(__name__)

CHECK_SECONDS, IDLE_CHECK_SECONDS = 10, 60
RESTART_SECONDS = 30
"""After a start, people have this long to come back before any deadline is acted on."""


class StageService:
    def __init__(
        self,
        store: TournamentStore,
        changes: TournamentChanges,
        rooms: RoomService,
        results: RoomResults,
        games: Mapping[str, AnyGame],
        random_bytes: Callable[[int], bytes],
        budgets: Budgets,
        events: EventBus,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        self._store, self._changes = store, changes
        self._rooms, self._results = rooms, results
        self._games, self._random_bytes = games, random_bytes
        self._budgets, self._clock, self._tasks = budgets, clock, tasks
        self._patient_until = clock.now() + RESTART_SECONDS
        self._checking: dict[str, bool] = {}
        """Those being looked at, each with whether it must be looked at again."""
        self._timers: dict[str, tuple[int, Timer]] = {}
        self._stirred = asyncio.Event()
        """Some tournament may have begun to run, on this node or another."""
        events.subscribe(TournamentChanged, lambda event: self._stirred.set())
        events.subscribe(MatchFinished, self._on_match_finished)

    async def start(self, before: Tournament, number: int | None) -> Tournament:
        """An attempt. The stage and all its rooms are stored in one write."""
        lifecycle.require_startable(before, number)
        game = require_game(self._games, before.game)
        try:
            coming = await next_stage(before, game, self._random_bytes)
        except Refusal:
            raise
        except Exception as error:
            log.error("a stage could not be seated", tournament=before.code, exc_info=error)
            raise game_failed() from None

        def also(codes: Sequence[str]) -> Iterator[Statement]:
            after = lifecycle.start_stage(before, coming.in_rooms(codes))
            yield from changing(before, after, self._clock.date())
            yield from map(hold_back, codes if before.plan.duplicate else ())

        codes = await self._rooms.open_all(coming.drafts, also)
        if before.stages:
            self._command([DismissAll(room=table.room) for table in before.stages[-1].tables])
        # A match can be over as soon as it is dealt.
        self.check(before.code)
        return lifecycle.start_stage(before, coming.in_rooms(codes))

    def follow_up(self, tournament: Tournament) -> None:
        """Set in motion what a change has stored: a deadline, or a stage that is closing."""
        self._set_timer(tournament)
        if tournament.status == "playing" and (stage := tournament.stages[-1]).closing:
            self._command([Hurry(room=code) for code in stage.unfinished])

    def check(self, code: str) -> None:
        """Have it looked at soon."""
        if code not in self._checking:
            self._tasks.spawn(self._check(code), current_budget())
        self._checking[code] = True

    async def run(self, in_charge: Callable[[], bool]) -> None:
        """Finds what a crash, a fault or the operator has left undone."""
        while True:
            self._stirred.clear()
            try:
                running = await self._store.running()
            except Unavailable:
                running = []
                self._stirred.set()
            for code in running if in_charge() else ():
                async with gently(self._clock):
                    if tournament := await self._advanced(code):
                        self.follow_up(tournament)
            if running or await self._stirred_within(IDLE_CHECK_SECONDS):
                await sleep(self._clock, CHECK_SECONDS)

    async def _stirred_within(self, seconds: float) -> bool:
        began = self._clock.now()
        timer = self._clock.call_later(seconds, self._stirred.set)
        try:
            await self._stirred.wait()
        finally:
            timer.cancel()
        return self._clock.now() - began < seconds

    def _on_match_finished(self, event: MatchFinished) -> None:
        if (schedule := event.room.setup.schedule) and schedule.part_of.startswith(PART_OF):
            self.check(schedule.part_of.removeprefix(PART_OF))

    async def _check(self, code: str) -> None:
        try:
            while self._checking[code]:
                self._checking[code] = False
                if tournament := await self._advanced(code):
                    self._set_timer(tournament)
        finally:
            del self._checking[code]

    async def _advanced(self, code: str) -> Tournament | None:
        """None if that failed, and the next round of `run` tries again."""
        try:
            return await self._changes.attempt(code, self._advance)
        except Refusal as refusal:
            log.debug("a tournament can't move on", tournament=code, cause=refusal.message)
        except Exception as error:
            log.error("a tournament failed", tournament=code, exc_info=error)
        return None

    async def _advance(self, before: Tournament) -> Tournament:
        due = before.due is not None and self._seconds_until(before.due) <= 0
        if before.status != "playing":
            if due and before.to_seat:
                return await self._start_by_itself(before)
            return await self._changes.save(before, before)
        stage, after = before.stages[-1], before
        if due and stage.closing:
            await self._close_broken(stage.unfinished)
            after = replace(after, due=None)
        after = await self._with_results(after)
        if not after.stages[-1].unfinished:
            codes = [table.room for table in stage.tables]
            after = lifecycle.end_stage(after, bool(await self._results.movers(codes)))
            return await self._changes.save(before, after, map(release, codes))
        if due and not stage.closing:
            after = lifecycle.close_stage(after, None, self._clock.date())
            self.follow_up(after := await self._changes.save(before, after))
            return after
        return await self._changes.save(before, after)

    async def _start_by_itself(self, before: Tournament) -> Tournament:
        """Within the limits of the organiser's address, as if they had asked for it."""
        budget = self._budgets.of(before.entrants[before.organiser or before.founder].address)
        try:
            return await budget.metered(self.start(before, None))
        except Unavailable:
            raise
        except Refusal as refusal:
            if refusal.code == ErrorCode.MAINTENANCE:
                # It stays due, and starts once that is over.
                raise
            # The organiser is told why when they start it themselves.
            log.info("a stage can't start by itself", tournament=before.code, cause=refusal.message)
            return await self._changes.save(before, lifecycle.configure(before, automatic=False))

    async def _with_results(self, before: Tournament) -> Tournament:
        unfinished = before.stages[-1].unfinished
        # In this order, so that a room which is closed in between has all its results read.
        still_open = await self._results.still_open(unfinished)
        after = lifecycle.with_results(before, await self._results.finished(unfinished), still_open)
        if ended := [t for t in after.stages[-1].tables if t.finished and t.room in unfinished]:
            movers = await self._results.movers([table.room for table in ended])
            return lifecycle.with_absentees(after, ended, movers)
        return after

    async def _close_broken(self, codes: Sequence[str]) -> None:
        for code, changed in (await self._results.still_open(codes)).items():
            if changed <= self._clock.date() - lifecycle.CLOSING_MS:
                log.warning("a table is closed, since bots could not finish it", room=code)
                with contextlib.suppress(Unavailable):
                    await self._rooms.close(code)

    def _seconds_until(self, due: int) -> float:
        return max((due - self._clock.date()) / 1000, self._patient_until - self._clock.now())

    def _set_timer(self, tournament: Tournament) -> None:
        code, due, budget = tournament.code, tournament.due, current_budget()
        if code in self._timers:
            if self._timers[code][0] == due:
                return
            self._timers.pop(code)[1].cancel()

        def on_timer() -> None:
            del self._timers[code]
            budget.run(lambda: self.check(code))

        if due is not None and (wait := self._seconds_until(due)) > 0:
            self._timers[code] = due, self._clock.call_later(wait + 0.001, on_timer)

    def _command(self, commands: Sequence[Command]) -> None:
        async def send() -> None:
            await self._rooms.send_all(commands)

        self._tasks.spawn(send(), current_budget())
