"""Holds the rooms that are in this process's memory, and loads the others on demand."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from msgspec.structs import replace

from tablee_protocol.errors import Refusal
from tablee_protocol.messages.envelope import Error, RoomRequest
from tablee_server.rooms.events import RoomUnloaded
from tablee_server.rooms.interfaces import Bots, OnReply, Outcome, RoomHandler, Store
from tablee_server.rooms.model.commands import Command, Reattach, Refresh
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.room import Room
from tablee_server.rooms.runner import Job, RoomRunner
from tablee_server.runtime import metrics
from tablee_server.runtime.budget import Budgets, current_budget
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import Unavailable, rate_limited
from tablee_server.runtime.events import EventBus
from tablee_server.runtime.occasional import OccasionalWarning
from tablee_server.runtime.tasks import Tasks


class RoomRegistry:
    """The `Dispatcher` of a server that is alone."""

    def __init__(
        self,
        store: Store,
        bots: Bots,
        budgets: Budgets,
        events: EventBus,
        clock: Clock,
        tasks: Tasks,
        max_rooms: int | None,
        rooms_per_address: int | None,
    ) -> None:
        self.runners: dict[str, RoomRunner] = {}
        self.handlers: dict[type, RoomHandler] = {}
        """The route table's, for the requests that run in a room."""
        self._new_runner = partial(
            RoomRunner, store, bots, budgets, events, clock, tasks, self._unload
        )
        self._events = events
        self._max_rooms = max_rooms
        self._rooms_per_address = rooms_per_address
        self._by_address: Counter[str] = Counter()
        self._full = OccasionalWarning("rooms are refused, since the server is full", clock)
        self._reserved = 0
        self._stopped = False
        metrics.ROOMS.set_function(self.runners.__len__)

    def submit(self, member: Member, request: RoomRequest, on_reply: OnReply) -> None:
        try:
            runner = self._runner_for(request, member.address)
        except Refusal as refusal:
            on_reply(Error.of(refusal))
            return

        def decide(room: Room, now: float) -> Outcome:
            if member.expelled:
                raise member.expelled.refusal()
            if handler := self.handlers.get(type(request)):
                return handler(room, member, request, now)
            assert isinstance(request, Command)
            return request.apply(room, member)

        job = Job(decide, member, on_reply)
        runner.submit(replace(job, load="always") if type(request) is Refresh else job)

    def disconnect(self, member: Member, code: str) -> None:
        if not self._stopped and (runner := self.runners.get(code)):
            runner.disconnect(member)

    def require_space(self, address: str, count: int = 1) -> None:
        """Raises `Refusal` if so many more rooms would be too many, in all or for this address."""
        limit, in_all = self._rooms_per_address, len(self.runners) + self._reserved
        if address and limit is not None and self._by_address[address] + count > limit:
            raise rate_limited("rooms in play from your address", 60)
        if self._max_rooms is not None and in_all + count > self._max_rooms:
            self._full(limit="max_rooms")
            raise rate_limited("rooms on this server", 30)

    @contextmanager
    def reserve(self, count: int) -> Iterator[None]:
        """Keep places for rooms that are being opened. Raises `Refusal` if there are too few."""
        self.require_space(current_budget().address, count)
        self._reserved += count
        try:
            yield
        finally:
            self._reserved -= count

    async def stop(self, timeout: float) -> None:
        """Let every room finish what it was asked."""
        self._stopped = True
        for runner in self.runners.values():
            runner.stop()
        if busy := [runner.busy for runner in self.runners.values() if runner.busy]:
            _, late = await asyncio.wait(busy, timeout=timeout)
            for task in late:
                task.cancel()

    def release(self, code: str) -> None:
        """Forget a room at once, with all that it was asked: whoever calls this must answer."""
        if runner := self.runners.get(code):
            runner.stop()
            if runner.busy:
                runner.busy.cancel()
            self._unload(code)

    def _runner_for(self, request: RoomRequest, address: str) -> RoomRunner:
        if self._stopped:
            raise Unavailable
        if request.room not in self.runners:
            # A full server must still run the matches that it began, and unseat whom it expels.
            if not isinstance(request, Command) or isinstance(request, Reattach):
                self.require_space(address)
            self.runners[request.room] = self._new_runner(request.room, address)
            self._by_address[address] += 1
        return self.runners[request.room]

    def _unload(self, code: str) -> None:
        address = self.runners.pop(code).address
        self._by_address[address] -= 1
        if not self._by_address[address]:
            del self._by_address[address]
        self._events.publish(RoomUnloaded(code))
