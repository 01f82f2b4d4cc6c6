"""Draws the consequences of a change, so that no handler has to remember them."""

from msgspec.structs import replace

from tablee_server.rooms.model.decision import Decision
from tablee_server.rooms.model.match import end_if_given_up
from tablee_server.rooms.model.presence import fill_host_role, update_presence
from tablee_server.rooms.model.room import Room


def settle(before: Room, decision: Decision, now: float) -> Decision:
    room = decision.room
    if decision.move and room.setup is before.setup and room.presence is before.presence:
        return decision
    return replace(decision, room=fill_host_role(update_presence(end_if_given_up(room), now)))
