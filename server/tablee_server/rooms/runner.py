"""Runs one room, one job at a time: decide, commit, reply, push, publish."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Collection
from contextvars import Context
from functools import partial
from typing import Any, Literal

import structlog
from msgspec import Struct
from msgspec.structs import replace

from tablee_protocol.errors import Refusal
from tablee_protocol.messages.envelope import Error, Reply
from tablee_protocol.messages.seating import Removed
from tablee_server.rooms.events import events_between
from tablee_server.rooms.interfaces import Blocking, Bots, OnReply, Outcome, Store
from tablee_server.rooms.loading import load_room
from tablee_server.rooms.model import match, seating, seats
from tablee_server.rooms.model.deadlines import next_deadline
from tablee_server.rooms.model.decision import (
    OK,
    Decision,
    game_failed,
    no_such_room,
    require_match,
)
from tablee_server.rooms.model.hosting import next_host
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.policy import policy_of
from tablee_server.rooms.model.presence import update_presence
from tablee_server.rooms.model.pushes import Pushes, pushes, whole_room
from tablee_server.rooms.model.room import Room
from tablee_server.rooms.model.schedule import bots_rng
from tablee_server.rooms.model.settle import settle
from tablee_server.runtime import metrics
from tablee_server.runtime.budget import FRAME_SECONDS, Budget, Budgets, current_budget
from tablee_server.runtime.caller import push_to_all
from tablee_server.runtime.clock import Clock, Timer
from tablee_server.runtime.errors import RETRY_SECONDS, Unavailable, as_refusal
from tablee_server.runtime.events import EventBus
from tablee_server.runtime.tasks import Tasks

log = structlog.get_logger(__name__)

LINGER_SECONDS = 2
"""How long an empty room stays in memory."""
REST_SECONDS = 10
"""How long a room leaves its timer alone after its game has raised."""
QUEUED_SECONDS = 0.0001
"""What a job is charged for each of its address's before it, so that none builds a long queue."""


class Job(Struct, frozen=True):
    """Anything that may change a room: a request, a command, a deadline or a lost connection."""

    decide: Callable[[Room, float], Outcome]
    member: Member | None = None
    on_reply: OnReply = lambda reply: None
    load: Literal["if in doubt", "always", "never"] = "if in doubt"
    """When the room is first read from the store."""
    has_waited: bool = False
    """It is an invited program's move, and has had the turn of the address that pays for it."""


class RoomRunner:
    def __init__(
        self,
        store: Store,
        bots: Bots,
        budgets: Budgets,
        events: EventBus,
        clock: Clock,
        tasks: Tasks,
        unload: Callable[[str], None],
        code: str,
        address: str,
    ) -> None:
        self.code = code
        self.address = address
        """The one that brought it into memory."""
        self.room: Room | None = None
        self.busy: asyncio.Task[None] | None = None
        self._store, self._bots, self._budgets, self._events = store, bots, budgets, events
        self._clock, self._tasks, self._unload = clock, tasks, unload
        self._queue: list[tuple[Job, Budget]] = []
        self._in_doubt = True
        """The store may hold something else than `room`: at first, and after a failed write."""
        self._thinking = False
        self._in_line = False
        """A bot's move waits for the turn of the address that pays for it."""
        self._held: list[tuple[Job, Budget]] = []
        """An invited program's move that waits likewise, with any repeats of it."""
        self._stopped = False
        self._timer: Timer | None = None
        self._timer_at = math.inf
        self._not_before = -math.inf
        self._unload_at = math.inf

    def submit(self, job: Job, budget: Budget | None = None) -> None:
        """It is charged to this budget, or else to its member's."""
        budget = budget or self._budgets.of(job.member.address if job.member else "")
        if self.busy and job.load != "never":
            budget.charge(QUEUED_SECONDS * self._waiting().count(budget))
        self._enqueue(job, budget)

    def disconnect(self, member: Member) -> None:
        self.submit(Job(partial(self._on_disconnect, member), member, load="never"))

    def stop(self) -> None:
        """Finish what was asked, and start nothing more."""
        self._stopped = True
        self._set_timer(math.inf)

    # The one path of every change

    def _enqueue(self, job: Job, budget: Budget) -> None:
        if self.busy is None:
            self.busy = asyncio.create_task(self._run(), context=Context())
        self._queue.append((job, budget))

    async def _run(self) -> None:
        while self._queue:
            job, budget = self._queue.pop(0)
            try:
                await self._execute(job, budget)
                self._schedule()
            except Exception as error:
                self._on_fault(error, asked=False)
        self.busy = None
        if self.room is None or self._clock.now() >= self._unload_at:
            self.stop()
            self._unload(self.code)

    async def _execute(self, job: Job, budget: Budget) -> None:
        if (decided := await budget.metered(self._decide(job))) is None:
            return
        before, decision = decided
        move = decision.move
        if move and move.by == "player" and before.setup.seats[move.seat].invited:
            # The host chose who sees it. Until it was found to be legal, the program paid.
            payer = self._payer()
            if payer.behind and not job.has_waited:
                self._hold(job, budget, payer)
                return
            budget = payer
        await budget.metered(self._apply(job, before, decision))

    async def _decide(self, job: Job) -> tuple[Room, Decision] | None:
        """A job that changes nothing is answered here."""
        try:
            if job.load == "always" or (self._in_doubt and job.load != "never"):
                await self._load()
            if (before := self.room) is None:
                raise no_such_room()
            outcome = job.decide(before, self._clock.now())
            if isinstance(outcome, Blocking):
                outcome = await outcome.work
            elif isinstance(outcome, Room):
                outcome = Decision(outcome)
            if isinstance(outcome, Decision):
                return before, outcome
        except Exception as error:
            outcome = Error.of(self._on_fault(error, asked=job.member is not None))
        if isinstance(outcome, Reply):
            job.on_reply(outcome)
        else:
            self._tasks.spawn(_reply_later(outcome, job.on_reply), current_budget())
        return None

    async def _apply(self, job: Job, before: Room, decision: Decision) -> None:
        try:
            self.room, frames = await self._commit(before, decision)
        except Exception as error:
            job.on_reply(Error.of(self._on_fault(error, asked=job.member is not None)))
            return
        job.on_reply(decision.reply)
        self._send(before, frames, job.member, decision.dismissal)
        if decision.notice:
            push_to_all(members := decision.room.presence.members, decision.notice)
            current_budget().charge(FRAME_SECONDS * len(members))

    def _hold(self, job: Job, budget: Budget, payer: Budget) -> None:
        """Outside the queue, and with one place in the payer's line however often it is sent."""

        def release() -> None:
            held, self._held = self._held, []
            for waiting, own in held:
                if self._stopped:
                    waiting.on_reply(Error.of(Unavailable()))
                else:
                    self._enqueue(replace(waiting, has_waited=True), own)

        self._held.append((job, budget))
        if len(self._held) == 1:
            payer.run(release)

    async def _commit(self, before: Room, decision: Decision) -> tuple[Room, Pushes]:
        now = self._clock.now()
        decision = settle(before, decision, now)
        # Encoded before the commit, so that a position which can't be shown is never stored.
        room, frames = decision.room, pushes(before, decision, now)
        if room.seq != before.seq or room.setup != before.setup:
            room = replace(room, revision=before.revision + 1)
            self._in_doubt = True
            await self._store.commit(before, room, decision.move)
            self._in_doubt = False
            if decision.move:
                metrics.MOVES.inc()
        return room, frames

    def _send(
        self,
        before: Room | None,
        frames: Pushes,
        asker: Member | None = None,
        dismissal: str = "removed",
    ) -> None:
        for member, frame in frames:
            member.push(frame)
        current_budget().charge(FRAME_SECONDS * len(frames))
        room = self.room
        if not room or (before and room.presence is before.presence and room.setup is before.setup):
            return
        if before:
            gone = before.presence.members.keys() - room.presence.members.keys() - {asker}
            barred = {member for member in gone if member.player in room.setup.barred}
            self._dismiss(barred, "barred")
            self._dismiss(gone - barred, dismissal)
        for event in events_between(before, room):
            self._events.publish(event)

    async def _load(self) -> None:
        """Read the room from the store, and show it again to whoever is in it."""
        known, self._in_doubt = self.room, True
        try:
            room = await load_room(self._store, self.code, self._waiting, self._clock)
            if room is None:
                raise no_such_room()
        except Refusal as refusal:
            if known and not isinstance(refusal, Unavailable):
                self.room = None
                self._dismiss(known.presence.members, "closed")
            raise
        if room.match and room.match.outdated:
            room = await self._set_match_aside(room)
        now = self._clock.now()
        room = update_presence(replace(room, presence=known.presence) if known else room, now)
        frames = whole_room(room, now)
        self.room, self._in_doubt = room, False
        self._send(known, frames)

    def _waiting(self) -> list[Budget]:
        return [budget for _, budget in self._queue]

    async def _set_match_aside(self, room: Room) -> Room:
        """With no position to show, the room waits for its next match. The record stays."""
        if room.playing:
            log.warning("a match is abandoned, since its game's rules changed", room=self.code)
            before = room
            room, _ = await self._commit(before, Decision(match.abandon(before)))
            for event in events_between(before, room):
                self._events.publish(event)
        return seats.rearrange(room)

    def _dismiss(self, members: Collection[Member], reason: str) -> None:
        if members:
            push_to_all(members, Removed(room=self.code, reason=reason))
        for member in members:
            member.dismiss(self.code)

    def _on_fault(self, error: Exception, asked: bool) -> Refusal:
        """Note a failure, and give what the one who asked should be told."""
        if isinstance(error, Unavailable):
            rest = RETRY_SECONDS
        elif isinstance(error, Refusal) and (asked or self.room is None):
            return error
        else:
            log.error("room failed", room=self.code, exc_info=error)
            error, rest = game_failed(), REST_SECONDS
        self._not_before = self._clock.now() + rest
        self._set_timer(self._not_before)
        return error

    # The jobs that nobody asks for

    def _on_disconnect(self, member: Member, room: Room, now: float) -> Outcome:
        if member not in room.presence.members:
            return OK
        # Whatever fails next, a connection that is gone must not keep the room in memory.
        self.room = update_presence(seating.disconnect(room, member), now)
        return self.room

    def _on_deadline(self, room: Room, now: float) -> Outcome:
        deadline = None if self._thinking else next_deadline(room)
        if deadline is None or max(deadline.at, self._not_before) > now:
            return OK
        if deadline.what == "settle":
            return room
        if deadline.what == "deal":
            return match.deal(room)
        if deadline.what == "new_host":
            return room.with_setup(host=next_host(room))
        seat, state = room.turn or 0, require_match(room).state
        level = room.setup.seats[seat].bot or "normal"
        if level == "hard":
            self._thinking = True
            self._tasks.spawn(self._think(room, seat, state), current_budget())
            return OK
        action = self._bots.choose(room.game, state, seat, level, bots_rng(room, seat))
        return match.move_for(room, seat, action, deadline.what, now)

    async def _think(self, asked: Room, seat: int, state: Any) -> None:
        def play(room: Room, now: float) -> Outcome:
            if room.seq != asked.seq or room.turn_began is None:
                return OK
            return match.move_for(room, seat, action, "bot", now)

        action = None
        try:
            action = await self._bots.think(asked.game, state, seat)
        finally:
            self._thinking = False
            if not self._stopped:
                self.submit(Job(play), current_budget())

    # The timer

    def _schedule(self) -> None:
        """Only ever earlier: a timer that fires too soon finds nothing due, and is set again."""
        if (room := self.room) is None:
            return
        deadline = None if self._thinking else next_deadline(room)
        at = -math.inf if self._in_doubt else deadline.at if deadline else math.inf
        at = max(at, self._not_before)
        if room.presence.members or policy_of(room).never_pauses:
            self._unload_at = math.inf
        elif self._unload_at == math.inf:
            self._unload_at = self._clock.now() + LINGER_SECONDS
        at = min(at, self._unload_at)
        if at < self._timer_at:
            self._set_timer(at)

    def _set_timer(self, at: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._timer_at = None, at
        if at < math.inf and not self._stopped:
            self._timer = self._clock.call_later(max(0, at - self._clock.now()), self._on_timer)

    def _on_timer(self) -> None:
        self._timer, self._timer_at = None, math.inf
        budget = self._payer()

        def submit() -> None:
            self._in_line = False
            if not self._stopped:
                self.submit(Job(self._on_deadline), budget)

        deadline = next_deadline(self.room) if self.room and not self._in_doubt else None
        if not (deadline and deadline.what in ("bot", "stand_in")):
            self.submit(Job(self._on_deadline), budget)
        elif not self._in_line:
            self._in_line = True
            budget.run(submit)

    def _payer(self) -> Budget:
        """For what the room and its invited programs do: those at its seats, or else watchers."""
        members = self.room.members_with_say if self.room else {}
        seated = {member.address for member, watching in members.items() if not watching}
        addresses = seated or {member.address for member in members} or {self.address}
        return self._budgets.of(self._budgets.least_used(addresses))


async def _reply_later(work: Awaitable[Reply], on_reply: OnReply) -> None:
    try:
        reply = await work
    except Exception as error:
        reply = Error.of(as_refusal(error))
    on_reply(reply)
