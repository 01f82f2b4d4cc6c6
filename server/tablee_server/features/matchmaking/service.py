"""Seating strangers who want the same game."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from random import SystemRandom

from msgspec.structs import replace

from tablee_engine.game import AnyGame
from tablee_protocol.errors import Refusal
from tablee_protocol.messages.envelope import Ok
from tablee_protocol.messages.hall import LeaveQueue, Matched, Queue, QuickMatch
from tablee_server.features.matchmaking.store import Ticket, TicketStore, assign_room
from tablee_server.rooms.model import hosting, match, seating
from tablee_server.rooms.model.decision import OK, require_game
from tablee_server.rooms.model.room import Room, RoomConfig, Seat
from tablee_server.rooms.service import RoomService, TooManyRooms
from tablee_server.runtime import metrics
from tablee_server.runtime.budget import Budget, Budgets
from tablee_server.runtime.caller import Caller, Disconnected, NameChanged, push_to_all
from tablee_server.runtime.clock import Clock, Timer
from tablee_server.runtime.errors import Conflict, Unavailable
from tablee_server.runtime.events import EventBus
from tablee_server.runtime.tasks import Tasks

OFFER_BOTS_MS = 10_000
TICKET_MS = 5_000
ROUND_SECONDS = 1


@dataclass
class _Seeker:
    callers: set[Caller]
    """Each connection of the player that has asked. With none left, they are never seated."""
    ticket: Ticket
    bots: bool
    told: Queue | None = None
    leaving: bool = False


class Matchmaker:
    """While someone here waits, it looks at the queue each second; otherwise it does nothing."""

    def __init__(
        self,
        store: TicketStore,
        rooms: RoomService,
        games: Mapping[str, AnyGame],
        budgets: Budgets,
        events: EventBus,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        self._store = store
        self._rooms = rooms
        self._games = games
        self._budgets = budgets
        self._clock = clock
        self._tasks = tasks
        self._seekers: dict[str, _Seeker] = {}
        self._first_seen: dict[str, int] = {}
        """When each ticket in the queue was to expire, the first time that it was seen."""
        self._one_at_a_time = asyncio.Lock()
        self._timer: Timer | None = None
        self._count()
        events.subscribe(Disconnected, self._on_disconnected)
        events.subscribe(NameChanged, self._on_name_changed)

    async def enter(self, caller: Caller, request: QuickMatch) -> Ok:
        game, now = require_game(self._games, request.game), self._clock.date()
        ticket = Ticket(caller.player, caller.name, game.id, now)
        async with self._one_at_a_time:
            if request.resume and (running := await self._running(caller.player, request)):
                await self._stop_waiting(caller)
                self._tasks.spawn(self._send_back(caller, running))
                return OK
            # Nobody should wait for a match that could not be opened.
            await self._rooms.check(partial(_draft, game, [ticket]))
            known = self._seekers.get(caller.player)
            if known and known.ticket.game == game.id:
                ticket = ticket._replace(since=known.ticket.since)
            await self._store.issue(ticket, now + TICKET_MS)
            callers = {caller, *(known.callers if known else ())}
            self._seekers[caller.player] = _Seeker(callers, ticket, request.bots)
        self._tasks.spawn(self._round())
        return OK

    async def leave(self, caller: Caller, request: LeaveQueue) -> Ok:
        async with self._one_at_a_time:
            await self._stop_waiting(caller)
        return OK

    async def _stop_waiting(self, caller: Caller) -> None:
        if seeker := self._seekers.get(caller.player):
            if seeker.callers == {caller}:
                await self._withdraw(seeker)
            else:
                seeker.callers.discard(caller)

    async def _running(self, player: str, request: QuickMatch) -> Matched | None:
        """One with other people, whose clock runs, or else the one with bots that is asked for."""
        for code, setup in (await self._rooms.seated_in(player)).items():
            if not (setup.quick and setup.status == "playing" and setup.next_match == 1):
                continue
            people = [seat for seat in setup.seats if not seat.bot]
            wanted = len(people) > 1 or (request.bots and setup.game == request.game)
            if wanted and any(seat.player == player and not seat.gone for seat in people):
                return Matched(room=code, game=setup.game)
        return None

    async def _send_back(self, caller: Caller, matched: Matched) -> None:
        """In a task of its own, so that the reply goes first."""
        caller.add_own_room(matched.room)
        push_to_all([caller], matched)

    def _on_disconnected(self, event: Disconnected) -> None:
        async def withdraw(seeker: _Seeker) -> None:
            async with self._one_at_a_time:
                if self._seekers.get(event.caller.player) is seeker:
                    # A ticket that can't be withdrawn lapses by itself.
                    with contextlib.suppress(Unavailable):
                        await self._withdraw(seeker)

        seeker = self._seekers.get(event.caller.player)
        if seeker and event.caller in seeker.callers:
            seeker.callers.remove(event.caller)
            if not seeker.callers:
                self._tasks.spawn(withdraw(seeker))

    def _on_name_changed(self, event: NameChanged) -> None:
        async def rename() -> None:
            async with self._one_at_a_time:
                if (seeker := self._seekers.get(event.player)) and not seeker.leaving:
                    seeker.ticket = seeker.ticket._replace(name=event.name)
                    # Should this fail, their seat gets the name when they join.
                    with contextlib.suppress(Unavailable):
                        await self._store.issue(seeker.ticket, self._clock.date() + TICKET_MS)

        if event.player in self._seekers:
            self._tasks.spawn(rename())

    async def _withdraw(self, seeker: _Seeker) -> None:
        player = seeker.ticket.player
        try:
            await self._store.withdraw(player)
        except Conflict:
            # Too late, perhaps: they must still be told of a match that has begun.
            seeker.leaving = True
        finally:
            if not seeker.leaving:
                del self._seekers[player]

    async def _round(self) -> None:
        async with self._one_at_a_time:
            if self._timer:
                self._timer.cancel()
            try:
                with contextlib.suppress(Unavailable):
                    queue = await self._renew()
                    games = {t.queue: t.game for t in queue.values() if t.game in self._games}
                    seated = [
                        await self._seat_all(self._games[game], _waiting(queue, name))
                        for name, game in games.items()
                    ]
                    if any(seated):
                        queue = await self._renew()
                    await self._tell(queue)
            finally:
                self._count()
                if self._seekers:
                    self._timer = self._clock.call_later(
                        ROUND_SECONDS, lambda: self._tasks.spawn(self._round())
                    )
                else:
                    self._first_seen = {}

    def _count(self) -> None:
        waiting = Counter(seeker.ticket.game for seeker in self._seekers.values())
        for game in self._games:
            metrics.QUEUE_LENGTH.labels(game).set(waiting[game])

    async def _renew(self) -> dict[str, Ticket]:
        now = self._clock.date()
        queue = await self._store.renew(self._seekers, now, now + TICKET_MS)
        seen = {t.player: self._first_seen.get(t.player, expiry) for t, expiry in queue.items()}
        self._first_seen = seen
        # Someone else's ticket counts once it has been renewed. Until then it may be that of a
        # server that died, whose player would lose a rated match without hearing of it.
        return {
            ticket.player: ticket
            for ticket, expiry in queue.items()
            if ticket.player in self._seekers or expiry != seen[ticket.player]
        }

    async def _seat_all(self, game: AnyGame, waiting: list[Ticket]) -> bool:
        """Whether the queue may have changed. Those whose room is refused go on waiting."""
        needed, tried = hosting.usual_size(game), False
        while True:
            group = list(islice(filter(self._is_there, waiting), needed))
            if len(group) < needed and not any(map(self._wants_bots, group)):
                return tried
            tried = True
            try:
                opening = self._rooms.open(
                    partial(_draft, game, group), partial(assign_room, group)
                )
                await self._payer(group).metered(opening)
            except TooManyRooms as refusal:
                group = [ticket for ticket in group if ticket.player == refusal.player]
            except Refusal:
                # Another node seated one of them first, the server is full, or the game failed.
                pass
            waiting = [ticket for ticket in waiting if ticket not in group]

    def _payer(self, group: Sequence[Ticket]) -> Budget:
        """The room counts against this address, even if nobody ever comes to it."""
        here = [self._seekers[t.player] for t in group if t.player in self._seekers]
        addresses = {caller.address for seeker in here for caller in seeker.callers}
        return self._budgets.of(self._budgets.least_used(addresses or {""}))

    def _is_there(self, ticket: Ticket) -> bool:
        return ticket.player not in self._seekers or bool(self._seekers[ticket.player].callers)

    def _wants_bots(self, ticket: Ticket) -> bool:
        return ticket.player in self._seekers and self._seekers[ticket.player].bots

    async def _tell(self, queue: dict[str, Ticket]) -> None:
        now = self._clock.date()
        for player, seeker in list(self._seekers.items()):
            ticket = queue.get(player)
            if ticket and ticket.room:
                del self._seekers[player]
                for caller in seeker.callers:
                    caller.add_own_room(ticket.room)
                push_to_all(seeker.callers, Matched(room=ticket.room, game=ticket.game))
                await self._store.discard(player)
            elif seeker.leaving:
                del self._seekers[player]
            elif ticket is None:
                # It lapsed during a fault.
                await self._store.issue(seeker.ticket, now + TICKET_MS)
            else:
                status = Queue(
                    game=ticket.game,
                    waiting=len(_waiting(queue, ticket.queue)),
                    needed=hosting.usual_size(self._games[ticket.game]),
                    offer_bots=now - ticket.since >= OFFER_BOTS_MS,
                )
                if status != seeker.told:
                    seeker.told = status
                    push_to_all(seeker.callers, status)


def _draft(game: AnyGame, group: Sequence[Ticket], config: RoomConfig) -> Room:
    people = tuple(Seat(ticket.player, ticket.name) for ticket in group)
    room = hosting.new_room(
        config,
        game.id,
        seats=people,
        host=people[0].player,
        listed=True,
        quick=True,
        strangers=len(people) > 1,
        turn_seconds=hosting.STRANGERS_TURN_SECONDS,
    )
    for _ in range(hosting.usual_size(game) - len(people)):
        room = seating.with_bot(room, "normal")
    seats = SystemRandom().sample(room.setup.seats, len(room.setup.seats))
    seats = [replace(seat, portrait=index) for index, seat in enumerate(seats)]
    return match.deal(room.with_setup(seats=tuple(seats)), len(people) == len(seats) > 1).room


def _waiting(queue: dict[str, Ticket], name: str) -> list[Ticket]:
    return [ticket for ticket in queue.values() if ticket.queue == name and ticket.room is None]
