"""The rooms that are in this process's memory. They come from the store on demand."""

import asyncio

from tablee_protocol.messages.envelope import Error, RoomRequest
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.runner import RoomRunner
from tablee_server.rooms.surroundings import Surroundings
from tablee_server.runtime import metrics
from tablee_server.runtime.errors import Unavailable, rate_limited


class RoomRegistry:
    def __init__(self, around: Surroundings, max_rooms: int | None = None) -> None:
        self.runners: dict[str, RoomRunner] = {}
        self._around = around
        self._max_rooms = max_rooms
        self._stopped = False
        metrics.ROOMS.set_function(self.runners.__len__)

    def submit(self, member: Member, request: RoomRequest) -> None:
        runner = self.runners.get(request.room)
        if self._stopped:
            member.answer(request, Error.of(Unavailable()))
        elif runner is None and self.full:
            member.answer(request, Error.of(rate_limited("rooms on this server", 30)))
        else:
            if runner is None:
                runner = self.runners[request.room] = RoomRunner(
                    request.room, self._around, self._unload
                )
            runner.submit(member, request)

    def drop(self, member: Member, code: str) -> None:
        if not self._stopped and (runner := self.runners.get(code)):
            runner.drop(member)

    @property
    def full(self) -> bool:
        return self._max_rooms is not None and len(self.runners) >= self._max_rooms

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

    def _unload(self, code: str) -> None:
        del self.runners[code]
        self._around.beside.unloaded(code)
