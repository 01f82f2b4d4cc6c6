"""The vote to abandon a match."""

import math

from tablee_protocol.messages.play import GiveUp
from tablee_server.rooms.model import permissions
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.policy import policy_of
from tablee_server.rooms.model.presence import AWAY_GRACE
from tablee_server.rooms.model.room import Room


def give_up(room: Room, member: Member, request: GiveUp, now: float) -> Room:
    permissions.give_up(room, member)
    others = tuple(player for player in room.presence.giving_up if player != member.player)
    return room.with_presence(giving_up=(*others, member.player) if request.agree else others)


def has_carried(room: Room, now: float) -> bool:
    return (at := carries_at(room)) is not None and at <= now


def carries_at(room: Room) -> float | None:
    """When the vote ends the match, unless someone comes or goes; None if it waits for someone."""
    presence = room.presence
    if not (presence.giving_up and room.playing):
        return None
    missing = [
        s.player for s in room.people if not s.stand_in and s.player not in presence.giving_up
    ]
    if not missing:
        return -math.inf
    if policy_of(room).absent_vote or any(player not in presence.away for player in missing):
        return None
    if not any(member.player in presence.giving_up for member in presence.members):
        # The absent do not outvote the absent.
        return None
    return max(presence.away[player] for player in missing) + AWAY_GRACE
