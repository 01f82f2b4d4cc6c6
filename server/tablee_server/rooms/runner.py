"""One live room, doing one thing at a time: decide, commit, send."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Collection
from functools import partial
from typing import Any

import structlog
from msgspec.structs import replace

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.envelope import Error, RoomRequest
from tablee_protocol.messages.play import Move
from tablee_protocol.messages.seating import Join, Removed, Resume
from tablee_protocol.record import Mover
from tablee_server.rooms.model import match, presence, seating
from tablee_server.rooms.model.deadlines import due
from tablee_server.rooms.model.decide import decide, settle
from tablee_server.rooms.model.decision import OK, Decision, no_such_room, require_match
from tablee_server.rooms.model.hosting import next_host
from tablee_server.rooms.model.member import Member, Reattach, Refresh
from tablee_server.rooms.model.pushes import broadcast, pushes
from tablee_server.rooms.model.room import Room
from tablee_server.rooms.surroundings import Surroundings, require_another_room
from tablee_server.runtime import metrics
from tablee_server.runtime.clock import Timer
from tablee_server.runtime.errors import RETRY_SECONDS, Unavailable

log = structlog.get_logger(__name__)

REST_SECONDS = 10
"""How long a room leaves its timer alone after its game has raised."""


class RoomRunner:
    def __init__(self, code: str, around: Surroundings, unload: Callable[[str], None]) -> None:
        self.code = code
        self.room: Room | None = None
        self.busy: asyncio.Task[None] | None = None
        self._around = around
        self._unload = unload
        self._inbox: list[Callable[[], Awaitable[None]]] = []
        self._in_doubt = True
        """The store may hold something else than `room`: at first, and after a failed write."""
        self._thinking = False
        self._stopped = False
        self._timer: Timer | None = None
        self._timer_at = math.inf
        self._not_before = -math.inf
        self._unload_at = math.inf

    def submit(self, member: Member, request: RoomRequest) -> None:
        self._queue(partial(self._serve, member, request))

    def drop(self, member: Member) -> None:
        self._queue(partial(self._drop, member))

    def stop(self) -> None:
        """Finish what was asked, and start nothing more."""
        self._stopped = True
        self._set_timer(math.inf)

    def _queue(self, job: Callable[[], Awaitable[None]]) -> None:
        self._inbox.append(job)
        if self.busy is None:
            self.busy = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while self._inbox:
            try:
                await self._inbox.pop(0)()
                self._schedule()
            except Exception as error:
                self._fault(error)
        self.busy = None
        if self.room is None or self._around.clock.now() >= self._unload_at:
            self.stop()
            self._unload(self.code)

    async def _serve(self, member: Member, request: RoomRequest) -> None:
        config, clock, store, _, beside, _ = self._around
        try:
            self._in_doubt |= type(request) is Refresh
            room = await self._load() if self._in_doubt or self.room is None else self.room
            if type(request) is Move:
                if request.seq < room.seq and await store.was_played(member.player, request):
                    member.answer(request, OK)
                    return
            elif (
                type(request) is Join and not request.watch and room.seat_of(member.player) is None
            ):
                await require_another_room(member.player, store, config)
            decision = decide(room, member, request, config, clock.now())
            if decision is None:
                beside.serve(room, member, request)
            else:
                await self._commit_and_send(room, decision, member, request)
        except Exception as error:
            member.answer(request, Error.of(self._fault(error)))

    async def _drop(self, member: Member) -> None:
        if (room := self.room) is None or member not in room.presence.members:
            return
        config, now = self._around.config, self._around.clock.now()
        after = presence.update_presence(seating.drop(room, member), config, now)
        # Whatever fails next, a connection that is gone must not keep the room in memory.
        self.room = after
        await self._commit_and_send(room, Decision(after), member)

    async def _on_deadline(self) -> None:
        room = await self._load() if self._in_doubt or self.room is None else self.room
        config, now = self._around.config, self._around.clock.now()
        next_up = None if self._thinking else due(room, config)
        if next_up is None or max(next_up.at, self._not_before) > now:
            return
        if next_up.what == "new_host":
            after = settle(room.with_setup(host=next_host(room)), config, now)
            await self._commit_and_send(room, Decision(after))
            return
        seat, state = room.turn or 0, require_match(room).state
        level = room.setup.seats[seat].bot or "normal"
        if level == "hard":
            self._thinking = True
            self._around.tasks.spawn(self._think(room, seat, state))
        else:
            action = self._around.bots.choose(room.game, state, seat, level)
            await self._move_for(room.seq, seat, action, next_up.what)

    async def _think(self, room: Room, seat: int, state: Any) -> None:
        action = None
        try:
            action = await self._around.bots.think(room.game, state, seat)
        finally:
            if not self._stopped:
                self._queue(partial(self._move_for, room.seq, seat, action, "bot"))

    async def _move_for(self, seq: int, seat: int, action: Any, by: Mover) -> None:
        self._thinking, room = False, self.room
        if room and room.seq == seq and room.turn_began is not None and not self._in_doubt:
            now = self._around.clock.now()
            await self._commit_and_send(room, match.move_for(room, seat, action, by, now))

    async def _commit_and_send(
        self,
        before: Room,
        decision: Decision,
        member: Member | None = None,
        request: RoomRequest | None = None,
    ) -> None:
        config, clock, store, _, beside, _ = self._around
        room = decision.room
        newcomers = [member] if member and type(request) in (Join, Resume, Reattach) else []
        # Encoded before the commit, so that a position which can't be shown is never stored.
        frames = pushes(before, room, decision.events, newcomers, config, clock.now())
        if room.seq != before.seq or room.setup != before.setup:
            room = replace(room, revision=before.revision + 1)
            self._in_doubt = True
            await store.commit(before, room, decision.move)
            self._in_doubt = False
            if decision.move:
                metrics.MOVES.inc()
        self.room = room
        if member and request:
            member.answer(request, decision.reply)
        for recipient, frame in frames:
            recipient.push(frame)
        if room.presence is not before.presence or room.setup is not before.setup:
            gone = before.presence.members.keys() - room.presence.members.keys() - {member}
            barred = {other for other in gone if other.player in room.setup.barred}
            self._dismiss(barred, "barred")
            self._dismiss(gone - barred, "removed")
            beside.changed(room)

    async def _load(self) -> Room:
        """Read the room from the store, and show it again to whoever is in it."""
        config, clock, store, _, beside, _ = self._around
        known = self.room
        try:
            room = await store.load(self.code)
            if room is None:
                raise no_such_room()
        except Refusal as refusal:
            if known and not isinstance(refusal, Unavailable):
                self.room = None
                self._dismiss(known.presence.members, "closed")
            raise
        room = replace(room, presence=known.presence) if known else room
        room = presence.update_presence(room, config, clock.now())
        frames = pushes(room, room, (), room.presence.members, config, clock.now())
        self.room, self._in_doubt = room, False
        for member, frame in frames:
            member.push(frame)
        beside.changed(room)
        return room

    def _dismiss(self, members: Collection[Member], reason: str) -> None:
        if members:
            broadcast(members, Removed(room=self.code, reason=reason))
        for member in members:
            member.dismiss(self.code)

    def _fault(self, error: Exception) -> Refusal:
        """Note a failure, and give what the one who asked should be told."""
        now = self._around.clock.now()
        if not isinstance(error, Refusal):
            log.error("room failed", room=self.code, exc_info=error)
            self._not_before = now + REST_SECONDS
            error = Refusal(
                ErrorCode.BROKEN_ROOM, "The game failed on the server. Tell its operator."
            )
        elif isinstance(error, Unavailable):
            self._not_before = now + RETRY_SECONDS
        else:
            return error
        self._set_timer(self._not_before)
        return error

    def _schedule(self) -> None:
        """Only ever earlier: a timer that rings too soon finds nothing due, and is wound again."""
        if (room := self.room) is None:
            return
        next_up = None if self._thinking else due(room, self._around.config)
        at = -math.inf if self._in_doubt else next_up.at if next_up else math.inf
        at = max(at, self._not_before)
        if room.presence.members or self._around.config.never_pauses(room):
            self._unload_at = math.inf
        elif self._unload_at == math.inf:
            self._unload_at = self._around.clock.now() + self._around.beside.linger(self.code)
        at = min(at, self._unload_at)
        if at < self._timer_at:
            self._set_timer(at)

    def _set_timer(self, at: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._timer_at = None, at
        if at < math.inf and not self._stopped:
            clock = self._around.clock
            self._timer = clock.call_later(max(0, at - clock.now()), self._on_timer)

    def _on_timer(self) -> None:
        self._timer, self._timer_at = None, math.inf
        self._queue(self._on_deadline)
