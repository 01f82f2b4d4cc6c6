"""Says which programs this node's rooms want, and lets go of those that they no longer need."""

import contextlib
from dataclasses import dataclass, field

from tablee_protocol.errors import Refusal
from tablee_server.features.programs.directory import Booking, ProgramDirectory
from tablee_server.rooms.events import RoomChanged, RoomUnloaded
from tablee_server.rooms.model.commands import Command, Dismiss, Withdraw
from tablee_server.rooms.model.presence import is_awake
from tablee_server.rooms.model.room import Room
from tablee_server.rooms.service import RoomService
from tablee_server.runtime.clock import Clock, Timer
from tablee_server.runtime.events import EventBus
from tablee_server.runtime.tasks import Tasks

CHECK_SECONDS = 10
"""A move publishes no event, so a room that has a program is looked at this often."""
ASLEEP_SECONDS = 60
AWAY_SECONDS = 60
IDLE_SECONDS = 600


@dataclass
class _Tracked:
    awake: bool = False
    seq: int = -1
    since: float = 0
    """When it fell asleep or, if it is awake, when it woke or last moved on."""
    invitations: dict[str, str] = field(default_factory=dict)
    """Those not yet answered: the host's address, by program."""
    bookings: dict[str, Booking] = field(default_factory=dict)
    """As last broadcast, by program."""
    timer: Timer | None = None


class Bookings:
    def __init__(
        self,
        directory: ProgramDirectory,
        rooms: RoomService,
        events: EventBus,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        self._directory, self._rooms = directory, rooms
        self._events, self._clock, self._tasks = events, clock, tasks
        self._tracked: dict[str, _Tracked] = {}
        events.subscribe(RoomChanged, lambda event: self._review(event.room.code))
        events.subscribe(RoomUnloaded, lambda event: self._review(event.code))

    def add_invitation(self, code: str, player: str, address: str) -> None:
        tracked = self._tracked.setdefault(code, _Tracked())
        tracked.invitations[player], tracked.seq = address, -1
        if waiting := tracked.bookings.get(player):
            # It did not come when it was wanted back, so it is told again.
            self._events.broadcast(waiting)
        self._review(code)

    def end_invitation(self, code: str, player: str) -> None:
        if tracked := self._tracked.get(code):
            tracked.invitations.pop(player, None)
            self._review(code)

    def _review(self, code: str) -> None:
        room = self._rooms.running_here(code)
        seated = [s.player for s in room.setup.seats if s.invited and not s.gone] if room else []
        if not (seated or code in self._tracked):
            return
        tracked = self._tracked.setdefault(code, _Tracked())
        if tracked.timer:
            tracked.timer.cancel()
        if room is None or not (seated or tracked.invitations):
            self._broadcast(self._tracked.pop(code), {})
            return
        awake = is_awake(room, room.presence.away)
        if tracked.seq < 0 or awake != tracked.awake or (awake and room.seq != tracked.seq):
            tracked.since = self._clock.now()
        tracked.awake, tracked.seq = awake, room.seq
        wanted = [player for player in seated if awake or player not in room.presence.away]
        bookings = {p: _booking(room, tracked, p) for p in (*wanted, *tracked.invitations)}
        self._broadcast(tracked, bookings)
        for player in seated:
            if command := self._release(room, tracked, player):
                self._tasks.spawn(self._send(command, player))
        tracked.timer = self._clock.call_later(CHECK_SECONDS, lambda: self._review(code))

    def _release(self, room: Room, tracked: _Tracked, player: str) -> Command | None:
        """What lets this program go, if that is due."""
        now, away_since = self._clock.now(), room.presence.away.get(player)
        deserted = room.setup.host is None and all(seat.gone for seat in room.people)
        if deserted and not (room.playing or room.visitors):
            return Withdraw(room=room.code)
        if not tracked.awake:
            due = away_since is None and (deserted or now - tracked.since >= ASLEEP_SECONDS)
            return Dismiss(room=room.code) if due else None
        if away_since is not None:
            due = not room.playing and now - max(away_since, tracked.since) >= AWAY_SECONDS
        else:
            due = now - tracked.since >= IDLE_SECONDS and self._is_full(player, room.setup.game)
        return Withdraw(room=room.code) if due else None

    def _is_full(self, player: str, game: str) -> bool:
        offer = self._directory.offer_of(player, game)
        return offer is not None and not self._directory.has_room(offer)

    def _broadcast(self, tracked: _Tracked, bookings: dict[str, Booking]) -> None:
        before, tracked.bookings = tracked.bookings, bookings
        for player in before.keys() - bookings.keys():
            self._events.broadcast(before[player].withdrawn())
        for player, booking in bookings.items():
            if booking != before.get(player):
                self._events.broadcast(booking)

    async def _send(self, command: Command, player: str) -> None:
        # The next check tries again.
        with contextlib.suppress(Refusal):
            await self._rooms.send(command, player)


def is_present(room: Room, player: str) -> bool:
    return room.own_seat(player) is not None and player not in room.presence.away


def _booking(room: Room, tracked: _Tracked, player: str) -> Booking:
    # Addresses are not stored, so after a sleep it counts against whoever woke the room.
    known = tracked.bookings[player].address if player in tracked.bookings else ""
    visitor = next((member.address for member in room.visitors), "")
    return Booking(
        room=room.code,
        player=player,
        game=room.setup.game,
        address=tracked.invitations.get(player) or known or visitor,
        state="present" if is_present(room, player) else "awaited",
    )
