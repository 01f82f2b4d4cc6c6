"""Seating strangers who want the same game."""

import asyncio
import contextlib
from collections.abc import Sequence
from random import SystemRandom
from typing import NamedTuple

from tablee_engine.game import AnyGame
from tablee_protocol.messages.hall import Matched, Queue, QuickMatch
from tablee_protocol.messages.seating import Create
from tablee_server.db.stores import Stores
from tablee_server.features.matchmaking import store
from tablee_server.features.matchmaking.store import Ticket
from tablee_server.rooms.model import hosting, match, seating
from tablee_server.rooms.model.decision import OK, require_game
from tablee_server.rooms.model.member import Member, Rooms, wake
from tablee_server.rooms.model.pushes import broadcast
from tablee_server.rooms.model.room import Seat
from tablee_server.rooms.surroundings import Surroundings
from tablee_server.runtime.clock import Timer
from tablee_server.runtime.errors import Conflict, Unavailable

OFFER_BOTS_MS = 10_000
TICKET_MS = 5_000
ROUND_SECONDS = 1


class _Seeker(NamedTuple):
    members: frozenset[Member]
    """Each connection of the player that has asked."""
    ticket: Ticket
    bots: bool
    told: Queue | None = None
    leaving: bool = False


class Matchmaker:
    """While someone here waits, it looks at the queue each second; otherwise it does nothing."""

    def __init__(self, stores: Stores, rooms: Rooms, around: Surroundings) -> None:
        self._stores = stores
        self._rooms = rooms
        self._config, self._clock, self._tasks = around.config, around.clock, around.tasks
        self._seekers: dict[str, _Seeker] = {}
        self._first_seen: dict[str, int] = {}
        """When each ticket in the queue was to expire, the first time that it was seen."""
        self._one_at_a_time = asyncio.Lock()
        self._timer: Timer | None = None

    async def enter(self, member: Member, request: QuickMatch) -> None:
        """Answers the request itself, so that the reply comes before the pushes."""
        game, now = require_game(self._config, request.game), self._clock.date()
        async with self._one_at_a_time:
            known = self._seekers.get(member.player)
            since = known.ticket.since if known and known.ticket.game == game.id else now
            ticket = Ticket(member.player, member.name, game.id, since)
            await self._stores.tickets.issue(ticket, now + TICKET_MS)
            members = frozenset({member, *(known.members if known else ())})
            self._seekers[member.player] = _Seeker(members, ticket, request.bots)
            member.answer(request, OK)
        await self._round()

    async def leave(self, member: Member) -> None:
        async with self._one_at_a_time:
            seeker = self._seekers.get(member.player)
            if seeker is None or member not in seeker.members:
                return
            if others := seeker.members - {member}:
                self._seekers[member.player] = seeker._replace(members=others)
                return
            del self._seekers[member.player]
            try:
                await self._stores.tickets.withdraw(member.player)
            except Conflict:
                # Too late, perhaps: they must still be told of a match that has begun.
                self._seekers[member.player] = seeker._replace(leaving=True)

    async def _round(self) -> None:
        async with self._one_at_a_time:
            if self._timer:
                self._timer.cancel()
            with contextlib.suppress(Unavailable):
                queue = await self._renew()
                if await self._seat_all(queue):
                    queue = await self._renew()
                await self._tell(queue)
            if self._seekers:
                self._timer = self._clock.call_later(
                    ROUND_SECONDS, lambda: self._tasks.spawn(self._round())
                )
            else:
                self._first_seen = {}

    async def _renew(self) -> dict[str, Ticket]:
        now = self._clock.date()
        queue = await self._stores.tickets.renew(self._seekers, now, now + TICKET_MS)
        seen = {t.player: self._first_seen.get(t.player, expiry) for t, expiry in queue.items()}
        self._first_seen = seen
        # Someone else's ticket counts once it has been renewed. Until then it may be that of a
        # server that died, whose player would lose a rated match without hearing of it.
        return {
            ticket.player: ticket
            for ticket, expiry in queue.items()
            if ticket.player in self._seekers or expiry != seen[ticket.player]
        }

    async def _seat_all(self, queue: dict[str, Ticket]) -> bool:
        seated = False
        for game in self._config.games.values():
            waiting, needed = _waiting(queue, game.id), _needed(game)
            for start in range(0, len(waiting), needed):
                group = waiting[start : start + needed]
                seekers = [self._seekers.get(ticket.player) for ticket in group]
                if len(group) == needed or any(seeker and seeker.bots for seeker in seekers):
                    seated = True
                    # Another node may have seated one of them first.
                    with contextlib.suppress(Conflict):
                        await self._seat(game, group)
        return seated

    async def _seat(self, game: AnyGame, group: Sequence[Ticket]) -> None:
        people = tuple(Seat(ticket.player, ticket.name) for ticket in group)
        wish = Create(game=game.id, listed=True, turn_seconds=hosting.STRANGERS_TURN_SECONDS)
        room = hosting.create(wish, people[0], self._config).with_setup(seats=people)
        for _ in range(_needed(game) - len(people)):
            room = seating.with_bot(room, "normal", self._config)
        seats = SystemRandom().sample(room.setup.seats, len(room.setup.seats))
        rated = len(people) == len(seats) > 1
        room = match.deal(room.with_setup(seats=tuple(seats)), self._config, rated).room
        await self._stores.rooms.create(room, *(store.seating(t, room.code) for t in group))
        self._tasks.spawn(wake(self._rooms, room.code))

    async def _tell(self, queue: dict[str, Ticket]) -> None:
        now = self._clock.date()
        for player, seeker in list(self._seekers.items()):
            ticket = queue.get(player)
            if ticket and ticket.room:
                del self._seekers[player]
                broadcast(seeker.members, Matched(room=ticket.room, game=ticket.game))
                await self._stores.tickets.discard(player)
            elif seeker.leaving:
                del self._seekers[player]
            elif ticket is None:
                # It lapsed during a fault.
                await self._stores.tickets.issue(seeker.ticket, now + TICKET_MS)
            else:
                news = Queue(
                    game=ticket.game,
                    waiting=len(_waiting(queue, ticket.game)),
                    needed=_needed(self._config.games[ticket.game]),
                    offer_bots=now - ticket.since >= OFFER_BOTS_MS,
                )
                if news != seeker.told:
                    self._seekers[player] = seeker._replace(told=news)
                    broadcast(seeker.members, news)


def _needed(game: AnyGame) -> int:
    return min(max(2, game.min_seats), game.max_seats)


def _waiting(queue: dict[str, Ticket], game: str) -> list[Ticket]:
    return [ticket for ticket in queue.values() if ticket.game == game and ticket.room is None]
