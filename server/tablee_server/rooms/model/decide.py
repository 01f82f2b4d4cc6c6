"""The one place where a request meets a room."""

from msgspec.structs import replace

from tablee_protocol.messages.envelope import RoomRequest
from tablee_protocol.messages.play import GiveUp, Move, Start
from tablee_protocol.messages.seating import (
    AddBot,
    CallStandIn,
    Claim,
    Configure,
    Grant,
    Join,
    Leave,
    Ready,
    Remove,
    Resume,
)
from tablee_server.rooms.model import hosting, match, presence, seating
from tablee_server.rooms.model.decision import Decision
from tablee_server.rooms.model.member import Erase, Member, Reattach, Refresh, Wake
from tablee_server.rooms.model.room import Room, RoomConfig


def decide(
    room: Room, member: Member, request: RoomRequest, config: RoomConfig, now: float
) -> Decision | None:
    """Raises `Refusal`. None means that the request is for a service beside the room."""
    if type(request) is Move:
        # A move changes nobody's presence, so there is nothing to settle.
        return match.move(room, member, request, now)
    decided: Decision | Room
    match request:
        case Join():
            decided = seating.join(room, member, request.watch, config)
        case Resume():
            decided = seating.resume(room, member, request.watch, config)
        case Reattach():
            decided = seating.reattach(room, member, request)
        case Leave():
            decided = seating.leave(room, member)
        case AddBot():
            decided = seating.add_bot(room, member, request.level, config)
        case Remove():
            decided = seating.remove(room, member, request)
        case Ready():
            decided = seating.ready(room, member, request.ready)
        case Erase():
            decided = seating.erase(room, member.player)
        case Configure():
            decided = hosting.configure(room, member, request, config)
        case Start():
            decided = match.start(room, member, config)
        case GiveUp():
            decided = match.give_up(room, member, request.agree)
        case CallStandIn():
            decided = presence.call_stand_in(room, member, request.player, now)
        case Claim():
            decided = presence.claim(room, member, request.player, config, now)
        case Grant():
            decided = presence.grant(room, member, request)
        case Wake() | Refresh():
            decided = room
        case _:
            return None
    decision = Decision(decided) if isinstance(decided, Room) else decided
    return replace(decision, room=settle(decision.room, config, now))


def settle(room: Room, config: RoomConfig, now: float) -> Room:
    """Draw the consequences of any change in who is there."""
    room = presence.update_presence(match.end_if_given_up(room), config, now)
    return presence.fill_host_role(room)
