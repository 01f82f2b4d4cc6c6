"""Draws the consequences of a change, so that no handler has to remember them."""

from msgspec.structs import replace

from tablee_server.rooms.model.decision import Decision
from tablee_server.rooms.model.giving_up import has_carried
from tablee_server.rooms.model.hosting import fill_host_role
from tablee_server.rooms.model.match import abandon
from tablee_server.rooms.model.presence import update_presence
from tablee_server.rooms.model.room import Room


def settle(before: Room, decision: Decision, now: float) -> Decision:
    room = decision.room
    if decision.move and room.setup is before.setup and room.presence is before.presence:
        return decision
    room = update_presence(room, now)
    # A change takes a match only one position further: after a move, the vote's deadline ends it.
    if not decision.move and has_carried(room, now):
        room = update_presence(abandon(room), now)
    return replace(decision, room=fill_host_role(room))
