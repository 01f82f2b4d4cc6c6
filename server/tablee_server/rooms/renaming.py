"""Brings a name that the operator has given to all its player's rooms and matches."""

import contextlib
from collections.abc import Awaitable

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_server.db.database import Database, Statement
from tablee_server.db.hooks import DataHooks
from tablee_server.rooms.erasure import name_all_seats, naming_latest_seats
from tablee_server.rooms.model.commands import ReplaceName
from tablee_server.rooms.removal import RETRY_SECONDS, ROOMS_AT_ONCE
from tablee_server.rooms.service import RoomService
from tablee_server.rooms.store import RoomStore
from tablee_server.runtime.caller import NameChanged
from tablee_server.runtime.clock import Clock, gently, sleep
from tablee_server.runtime.errors import Unavailable
from tablee_server.runtime.events import EventBus
from tablee_server.runtime.tasks import Tasks

LONGEST_WAIT_SECONDS = 60
_PENDING = "EXISTS (SELECT 1 FROM renamings r WHERE r.player = $1 AND r.name = $2)"
"""Or a slow pass would write over a later name, or over an erasure."""


class NameReplacer:
    """The latest are done at once, and the others gently. A row in `renamings` outlasts a crash."""

    def __init__(
        self,
        database: Database,
        rooms: RoomService,
        store: RoomStore,
        hooks: DataHooks,
        events: EventBus,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        self._database, self._rooms, self._store = database, rooms, store
        self._events, self._clock, self._tasks = events, clock, tasks
        self._following: set[tuple[str, str]] = set()
        hooks.on_forget.append(_cancelling)
        hooks.repairs.append(self.resume)

    async def replace(self, player: str, name: str, write: Awaitable[None]) -> None:
        """Await the write that has `replacing`, and act on it. Raises `Unavailable`."""
        try:
            await write
        except Unavailable:
            self._follow_up(player, name, RETRY_SECONDS)
            raise
        with contextlib.suppress(Unavailable):
            await self._tell(player, name)
            for code in (await self._store.all_of(player))[:ROOMS_AT_ONCE]:
                await self._replace_in(code, player, name)
        self._follow_up(player, name, 0)

    async def resume(self) -> None:
        for player, name in await self._database.scan("SELECT player, name FROM renamings"):
            self._follow_up(player, name, 0)

    def _follow_up(self, player: str, name: str, delay: float) -> None:
        if (player, name) not in self._following:
            self._following.add((player, name))
            self._tasks.spawn(self._until_done(player, name, delay))

    async def _until_done(self, player: str, name: str, delay: float) -> None:
        try:
            while True:
                if delay:
                    await sleep(self._clock, delay)
                # A room on an older node refuses for as long as that node runs.
                delay = min(max(RETRY_SECONDS, 2 * delay), LONGEST_WAIT_SECONDS)
                with contextlib.suppress(Unavailable):
                    if not await self._is_pending(player, name) or await self._finish(player, name):
                        return
        finally:
            self._following.remove((player, name))

    async def _finish(self, player: str, name: str) -> bool:
        await self._tell(player, name)
        done = True
        for code in await self._store.all_of(player):
            async with gently(self._clock):
                done &= await self._replace_in(code, player, name)
        # After the rooms, since one that had not heard could still write the old name in a match.
        await name_all_seats(self._database, self._clock, player, name, _PENDING)
        if done:
            sql = "DELETE FROM renamings WHERE player = $1 AND name = $2"
            await self._database.write(Statement(sql, (player, name)))
        return done

    async def _tell(self, player: str, name: str) -> None:
        rooms = tuple(await self._store.seated_in(player))
        self._events.broadcast(NameChanged(player=player, name=name, rooms=rooms, imposed=True))

    async def _replace_in(self, code: str, player: str, name: str) -> bool:
        """Whether there is no use in trying again soon."""
        setup = await self._store.setup(code)
        named = setup and any(s.player == player and s.name != name for s in setup.seats)
        if not (named and await self._is_pending(player, name)):
            return True
        try:
            await self._rooms.send(ReplaceName(room=code, name=name), player)
        except Refusal as refusal:
            if refusal.code == ErrorCode.BROKEN_ROOM:
                await self._store.replace_name_in(code, player, name)
            return refusal.retry_ms is None
        return True

    async def _is_pending(self, player: str, name: str) -> bool:
        return bool(await self._database.read(f"SELECT 1 WHERE {_PENDING}", player, name))


def replacing(player: str, name: str) -> tuple[Statement, ...]:
    """For the write that renames them."""
    pending = "INSERT INTO renamings VALUES ($1, $2) ON CONFLICT (player) DO UPDATE SET name = $2"
    return Statement(pending, (player, name)), naming_latest_seats(player, name)


def _cancelling(player: str) -> tuple[Statement, ...]:
    return (Statement("DELETE FROM renamings WHERE player = $1", (player,)),)
