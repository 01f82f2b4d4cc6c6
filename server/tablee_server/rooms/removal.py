"""Gives a stored ban or deletion its effect: connections close, and seats are given up."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable

import structlog

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_server.rooms.erasure import NameEraser
from tablee_server.rooms.events import SeatingRefused
from tablee_server.rooms.model.commands import Erase, Expel
from tablee_server.rooms.model.room import ERASED_NAME, Setup
from tablee_server.rooms.service import RoomService
from tablee_server.rooms.store import RoomStore
from tablee_server.runtime.caller import Cause, Expelled
from tablee_server.runtime.clock import Clock, gently, sleep
from tablee_server.runtime.errors import Unavailable
from tablee_server.runtime.events import EventBus
from tablee_server.runtime.tasks import Tasks

log = structlog.get_logger(__name__)

RETRY_SECONDS = 2
ROOMS_AT_ONCE = 50
"""A player's latest. They leave any others in the background, gently."""


class PlayerRemover:
    def __init__(
        self,
        rooms: RoomService,
        store: RoomStore,
        names: NameEraser,
        events: EventBus,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        self.checks: dict[Cause, Callable[[str], Awaitable[bool]]] = {}
        """For each cause, whether the database says that it holds. Its feature registers it."""
        self._rooms = rooms
        self._store = store
        self._names = names
        self._background = asyncio.Lock()
        self._events = events
        self._clock = clock
        self._tasks = tasks
        self._following: set[Expelled] = set()
        events.subscribe(SeatingRefused, self._on_seating_refused)

    async def expel(self, event: Expelled, write: Awaitable[None]) -> bool:
        """Await the write that stores it, and act on it. False if a room is out of reach.

        Raises `Unavailable` if the write may have failed. Either way, it is followed up.
        """
        try:
            await write
        except Unavailable:
            self._follow_up(event, RETRY_SECONDS)
            raise
        self._events.broadcast(event)
        done, more = await self._unseat_latest(event)
        if more or not done:
            self._follow_up(event, 0 if done else RETRY_SECONDS)
        elif event.why == "forgotten":
            self._tasks.spawn(self._finish_erasing())
        return done

    async def repair(self, event: Expelled) -> None:
        """Finish what a crash may have cut short. If it is done, no room is loaded."""
        for code in await self._store.all_of(event.target):
            setup = await self._store.setup(code)
            if setup and (_still_holds(setup, event) or _may_return(setup, event.target)):
                self._follow_up(event, 0)
                return

    async def unseat_from(self, code: str, event: Expelled) -> bool:
        """Whether there is no use in trying again soon. Raises `Unavailable`."""
        command = Erase if event.why == "forgotten" else Expel
        try:
            await self._rooms.send(command(room=code), event.target)
        except Refusal as refusal:
            broken = refusal.code == ErrorCode.BROKEN_ROOM and command is Erase
            # Such a room may open again one day, and `repair` then frees the seat.
            if broken and not await self._store.replace_name_in(code, event.target, ERASED_NAME):
                log.warning("a damaged room is closed, to erase a name", room=code)
                await self._rooms.close(code)
            return refusal.retry_ms is None
        # An older node may have taken it for a watcher's `leave`.
        setup = await self._store.setup(code)
        return not (setup and _still_holds(setup, event))

    async def _unseat_latest(self, event: Expelled) -> tuple[bool, bool]:
        """Whether that is done, and whether they have more rooms."""
        try:
            codes = await self._store.all_of(event.target)
            done = all([await self.unseat_from(code, event) for code in codes[:ROOMS_AT_ONCE]])
            if codes and event.why == "forgotten":
                # Until a room heard, it could still write the name into a match.
                await self._names.begin(event.target)
        except Unavailable:
            return False, True
        return done, len(codes) > ROOMS_AT_ONCE

    async def _unseat_all(self, event: Expelled) -> bool:
        """Raises `Unavailable`."""
        done = True
        if event.why == "forgotten":
            self._tasks.spawn(self._finish_erasing())
        for code in await self._store.all_of(event.target):
            async with self._background, gently(self._clock):
                done &= await self.unseat_from(code, event)
        if event.why == "forgotten":
            await self._names.begin(event.target)
            await self._names.finish()
        return done

    async def _finish_erasing(self) -> None:
        # The next round of repairs does what this can't.
        with contextlib.suppress(Unavailable):
            await self._names.finish()

    def _on_seating_refused(self, refused: SeatingRefused) -> None:
        """This finds those of whom no word came: their identity expired, or the bus was cut."""
        for player in refused.players:
            for why in self.checks:
                self._follow_up(Expelled(target=player, why=why), 0)

    def _follow_up(self, event: Expelled, delay: float) -> None:
        if event not in self._following:
            self._following.add(event)
            self._tasks.spawn(self._while_it_holds(event, delay))

    async def _while_it_holds(self, event: Expelled, delay: float) -> None:
        told = False
        try:
            while True:
                if delay:
                    await sleep(self._clock, delay)
                delay = RETRY_SECONDS
                with contextlib.suppress(Unavailable):
                    if not await self.checks[event.why](event.target):
                        return
                    if not told:
                        told = True
                        self._events.broadcast(event)
                    if await self._unseat_all(event):
                        return
        finally:
            self._following.remove(event)


def _still_holds(setup: Setup, event: Expelled) -> bool:
    named = any(s.player == event.target and s.name != ERASED_NAME for s in setup.seats)
    return event.target in setup.active or (named and event.why == "forgotten")


def _may_return(setup: Setup, player: str) -> bool:
    """A node of format 1 can't store that they won't, so only `repair` asks for this."""
    kept = any(seat.player == player and seat.may_return for seat in setup.seats)
    return kept or player in setup.displaced_players
