"""Takes a banned or deleted player out of all their rooms."""

import contextlib

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_server.rooms.model.commands import Erase, Expel
from tablee_server.rooms.model.room import ERASED_NAME, Setup
from tablee_server.rooms.service import RoomService
from tablee_server.rooms.store import RoomStore
from tablee_server.runtime.clock import Clock, sleep
from tablee_server.runtime.errors import Conflict, Unavailable
from tablee_server.runtime.tasks import Tasks

RETRY_SECONDS = 2

Removal = type[Expel | Erase]


class PlayerRemover:
    """Use it once the ban or the deletion is stored: no write can then seat them anew."""

    def __init__(self, rooms: RoomService, store: RoomStore, clock: Clock, tasks: Tasks) -> None:
        self._rooms = rooms
        self._store = store
        self._clock = clock
        self._tasks = tasks

    async def remove(self, player: str, removal: Removal) -> None:
        """Raises `Unavailable` if a room is out of reach, and goes on trying in the background."""
        if not await self._try(player, removal):
            self._tasks.spawn(self._keep_trying(player, removal))
            raise Unavailable

    async def repair(self, player: str, removal: Removal) -> None:
        """Finish a removal that a crash may have cut short. Rooms that are done are not loaded."""
        for code, setup in (await self._store.setups(await self._store.all_of(player))).items():
            if player in setup.active or (removal is Erase and _names(setup, player)):
                await self.remove_from(code, player, removal)

    async def remove_from(self, code: str, player: str, removal: Removal) -> bool:
        """Whether it is done. Raises `Unavailable`."""
        try:
            await self._rooms.send(removal(room=code), player)
        except Refusal as refusal:
            if refusal.code == ErrorCode.BROKEN_ROOM and removal is Erase:
                # The name can't be taken out of it, so it goes whole.
                with contextlib.suppress(Conflict):
                    await self._rooms.close(code)
            return refusal.retry_ms is None
        return True

    async def _try(self, player: str, removal: Removal) -> bool:
        try:
            codes = await self._store.all_of(player)
            done = all([await self.remove_from(code, player, removal) for code in codes])
            if codes and removal is Erase:
                # Until a room heard, it could still write the name into a match.
                await self._store.erase_name(player)
        except Unavailable:
            return False
        return done

    async def _keep_trying(self, player: str, removal: Removal) -> None:
        while True:
            await sleep(self._clock, RETRY_SECONDS)
            if await self._try(player, removal):
                return


def _names(setup: Setup, player: str) -> bool:
    return any(seat.player == player and seat.name != ERASED_NAME for seat in setup.seats)
