"""Says which programs this node's rooms want, and lets go of those that they no longer need."""

import contextlib
from dataclasses import dataclass, field
from functools import partial

from tablee_protocol.errors import Refusal
from tablee_server.features.programs.directory import Booking, ProgramDirectory
from tablee_server.features.programs.release import Activity, invited_players, is_present
from tablee_server.rooms.events import RoomChanged, RoomUnloaded
from tablee_server.rooms.model.commands import Command
from tablee_server.rooms.model.room import Room
from tablee_server.rooms.service import RoomService
from tablee_server.runtime.clock import Clock, Timer
from tablee_server.runtime.events import EventBus
from tablee_server.runtime.tasks import Tasks

CHECK_SECONDS = 10
"""A move publishes no event, so a room that has a program is looked at this often."""


@dataclass
class _Tracked:
    activity: Activity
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

    def add_invitation(self, room: Room, player: str, address: str) -> None:
        tracked = self._track(room)
        tracked.invitations[player] = address
        if waiting := tracked.bookings.get(player):
            # It did not come when it was wanted back, so it is told again.
            self._events.broadcast(waiting)
        self._review(room.code)

    def end_invitation(self, code: str, player: str) -> None:
        if tracked := self._tracked.get(code):
            tracked.invitations.pop(player, None)
            self._review(code)

    def _track(self, room: Room) -> _Tracked:
        if room.code not in self._tracked:
            self._tracked[room.code] = _Tracked(Activity(room, self._clock.now()))
        return self._tracked[room.code]

    def _review(self, code: str) -> None:
        room, now = self._rooms.running_here(code), self._clock.now()
        seated = invited_players(room) if room else []
        if (tracked := self._track(room) if room and seated else self._tracked.get(code)) is None:
            return
        if tracked.timer:
            tracked.timer.cancel()
        if room is None or not (seated or tracked.invitations):
            self._broadcast(self._tracked.pop(code), {})
            return
        activity = tracked.activity
        activity.observe(room, now)
        wanted = [player for player in seated if activity.awake or is_present(room, player)]
        bookings = {p: _booking(room, tracked, p) for p in (*wanted, *tracked.invitations)}
        self._broadcast(tracked, bookings)
        for player in seated:
            is_full = partial(self._is_full, player, room.setup.game)
            if command := activity.release(room, player, is_full, now):
                self._tasks.spawn(self._send(command, player))
        tracked.timer = self._clock.call_later(CHECK_SECONDS, lambda: self._review(code))

    def _is_full(self, player: str, game: str) -> bool:
        listing = self._directory.listing_of(player, game)
        return listing is not None and not self._directory.has_room(listing)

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


def _booking(room: Room, tracked: _Tracked, player: str) -> Booking:
    # Addresses are not stored, so after a sleep it counts against whoever woke the room.
    known = tracked.bookings[player].address if player in tracked.bookings else ""
    visitor = next((member.address for member in room.members_with_say), "")
    return Booking(
        room=room.code,
        player=player,
        game=room.setup.game,
        address=tracked.invitations.get(player) or known or visitor,
        state="present" if is_present(room, player) else "awaited",
    )
