"""What the server itself asks of a room. No client can send these.

A command's `type` and fields travel between nodes of two versions, so they never change.
"""

from typing import Literal

from msgspec.structs import replace

from tablee_protocol.messages.envelope import RoomRequest
from tablee_server.rooms.model import seating, seats
from tablee_server.rooms.model.decision import Decision, require_seat, require_welcome
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.room import ERASED_NAME, Room
from tablee_server.rooms.model.summary import amended


class Command(RoomRequest):
    def apply(self, room: Room, member: Member) -> Room | Decision:
        """`member.player` is whom the command is about. Raises `Refusal`."""
        return room


class Wake(Command):
    """Bring the room into memory, if it is not there."""

    type: Literal["wake"] = "wake"


class Refresh(Command):
    """Read the room from the store again, and start its turn's clock afresh."""

    type: Literal["refresh"] = "refresh"


class Expel(Command):
    """The player is banned."""

    type: Literal["leave"] = "leave"
    """An older node takes it for that player's `leave`, which is the nearest that it knows."""

    def apply(self, room: Room, member: Member) -> Room:
        return seating.expel(room, member.player, "expelled")


class Erase(Command):
    """The player is deleted. A seat that must stay until its match ends loses their name."""

    type: Literal["erase"] = "erase"

    def apply(self, room: Room, member: Member) -> Room:
        room = seats.forget(seating.expel(room, member.player, "expelled"), member.player)
        return _renamed(room, member.player, ERASED_NAME)


class Rename(Command):
    type: Literal["rename"] = "rename"
    name: str

    def apply(self, room: Room, member: Member) -> Room:
        seat = room.seat_of(member.player)
        if seat is None or not room.setup.seats[seat].may_return:
            return room
        return room.with_seat(seat, name=self.name)


class ReplaceName(Command):
    """The operator's: it reaches a seat that the player has left, and the last result."""

    type: Literal["replace_name"] = "replace_name"
    name: str

    def apply(self, room: Room, member: Member) -> Room:
        return _renamed(room, member.player, self.name)


class ShowRatingChanges(Command):
    type: Literal["show_rating_changes"] = "show_rating_changes"
    match_id: str
    changes: dict[str, int]
    """By player."""

    def apply(self, room: Room, member: Member) -> Room:
        if (last := room.last) is None or last.match_id != self.match_id:
            return room
        for player, change in self.changes.items():
            last = amended(last, player, rating_change=change)
        return replace(room, last=last)


class Withdraw(Command):
    """The player's part in what brought them here is over. With `bar`, they were put out."""

    type: Literal["withdraw"] = "withdraw"
    bar: bool = False

    def apply(self, room: Room, member: Member) -> Decision:
        if self.bar and member.player not in room.setup.barred:
            room = seating.with_barred(room, member.player)
        room = seating.expel(room, member.player, "barred" if self.bar else "left")
        return Decision(room, dismissal="ended")


class Suspend(Command):
    """The player's connections are not needed while the room sleeps. Their seat stays."""

    type: Literal["suspend"] = "suspend"

    def apply(self, room: Room, member: Member) -> Decision:
        members = {m: w for m, w in room.presence.members.items() if m.player != member.player}
        return Decision(room.with_presence(members=members), dismissal="asleep")


class Hurry(Command):
    """Bots play what is left of the room's schedule."""

    type: Literal["hurry"] = "hurry"

    def apply(self, room: Room, member: Member) -> Room:
        schedule = room.setup.schedule
        return room.with_setup(schedule=replace(schedule, hurried=True)) if schedule else room


class DismissAll(Command):
    """The room has served its purpose, and should no longer count against its members' limits."""

    type: Literal["dismiss_all"] = "dismiss_all"

    def apply(self, room: Room, member: Member) -> Decision:
        return Decision(room.with_presence(members={}), dismissal="ended")


class Reattach(Command):
    """The member was in the room before a fault. Its seat stays as it is, even with a stand-in."""

    type: Literal["resume"] = "resume"
    watch: bool
    claimed: bool = False
    """It asked for a seat as a watcher, and may have been given it."""

    def apply(self, room: Room, member: Member) -> Decision:
        require_welcome(room, member)
        if not self.watch:
            require_seat(room, member)
        watch = self.watch and not (self.claimed and room.seat_of(member.player) is not None)
        members = {**room.presence.members, member: watch}
        return Decision(room.with_presence(members=members), newcomer=member)


def _renamed(room: Room, player: str, name: str) -> Room:
    if room.last:
        room = replace(room, last=amended(room.last, player, name=name))
    seat = room.seat_of(player)
    return room if seat is None else room.with_seat(seat, name=name)
