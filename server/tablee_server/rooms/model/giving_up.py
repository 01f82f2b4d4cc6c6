"""The vote to abandon a match."""

import math

from tablee_protocol.messages.play import GiveUp
from tablee_server.rooms.model import permissions
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.policy import policy_of
from tablee_server.rooms.model.presence import grace_ends
from tablee_server.rooms.model.room import Room


def give_up(room: Room, member: Member, request: GiveUp, now: float) -> Room:
    permissions.give_up(room, member)
    me, presence = member.player, room.presence
    yes, no = (
        tuple(p for p in side if p != me) for side in (presence.giving_up, presence.playing_on)
    )
    if request.agree:
        return room.with_presence(giving_up=(*yes, me), playing_on=no)
    return room.with_presence(giving_up=yes, playing_on=(*no, me))


def has_carried(room: Room, now: float) -> bool:
    return (at := carries_at(room)) is not None and at <= now


def carries_at(room: Room) -> float | None:
    """When the vote ends the match, unless someone comes or goes; None if it waits for someone."""
    presence = room.presence
    if not (presence.giving_up and room.playing):
        return None
    voters = (seat.player for seat in room.seats_with_say if not seat.stand_in)
    missing = [player for player in voters if player not in presence.giving_up]
    if not missing:
        return -math.inf
    policy = policy_of(room)
    if policy.absent_vote or any(player in presence.playing_on for player in missing):
        return None
    if not any(member.player in presence.giving_up for member in presence.members):
        # The absent do not outvote the absent.
        return None
    if policy.waits_for_all and presence.idle:
        # With no stand-in to call, a forgotten tab would hold the table for ever.
        missing = [player for player in missing if room.seat_of(player) != room.turn]
    if any(player not in presence.away for player in missing):
        return None
    return max((grace_ends(room, player) for player in missing), default=-math.inf)
