"""When a room lets go of an invited program that it no longer needs."""

from collections.abc import Callable

from tablee_server.rooms.model.commands import Command, Suspend, Withdraw
from tablee_server.rooms.model.presence import is_awake
from tablee_server.rooms.model.room import Room

ASLEEP_SECONDS = 60
AWAY_SECONDS = 60
IDLE_SECONDS = 600


class Activity:
    """What has happened in one room, and when. It knows only what `observe` is shown."""

    def __init__(self, room: Room, now: float) -> None:
        self._seq, self._played_at = room.seq, now
        self._woke_at = now
        self._asleep_since: float | None = None
        self._present_since: dict[str, float] = {}
        """By program."""

    @property
    def awake(self) -> bool:
        return self._asleep_since is None

    def observe(self, room: Room, now: float) -> None:
        if room.seq != self._seq:
            self._seq, self._played_at = room.seq, now
        awake = is_awake(room, room.presence.away)
        if awake and not self.awake:
            self._woke_at, self._asleep_since = now, None
        elif self.awake and not awake:
            self._asleep_since = now
        present = (player for player in invited_players(room) if is_present(room, player))
        self._present_since = {player: self._present_since.get(player, now) for player in present}

    def release(
        self, room: Room, player: str, is_full: Callable[[], bool], now: float
    ) -> Command | None:
        """What lets this program go, if that is due."""
        setup, present = room.setup, is_present(room, player)
        deserted = setup.host is None and all(seat.gone for seat in setup.seats if seat.is_person)
        if deserted and not room.playing:
            return Withdraw(room=room.code)
        if self._asleep_since is not None:
            due = present and (deserted or now - self._asleep_since >= ASLEEP_SECONDS)
            return Suspend(room=room.code) if due else None
        if present:
            # Only play restarts this wait, so that coming and going holds no program.
            idle_since = max(self._present_since[player], self._played_at)
            due = now - idle_since >= IDLE_SECONDS and is_full()
        else:
            awaited_since = max(room.presence.away[player], self._woke_at, self._played_at)
            due = not room.playing and now - awaited_since >= AWAY_SECONDS
        return Withdraw(room=room.code) if due else None


def invited_players(room: Room) -> list[str]:
    return [seat.player for seat in room.setup.seats if seat.invited and not seat.gone]


def is_present(room: Room, player: str) -> bool:
    return room.own_seat(player) is not None and player not in room.presence.away
