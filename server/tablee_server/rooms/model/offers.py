"""What a member may do next: each thing that is of use to them, and that `permissions` allows."""

from collections.abc import Callable, Iterator
from functools import partial

from tablee_engine.game import Game
from tablee_protocol.errors import Refusal
from tablee_protocol.messages.seating import Offer
from tablee_server.rooms.model import permissions
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.room import Room

Check = Callable[[Room, Member], None]


def offers(room: Room, member: Member, now: float) -> Iterator[Offer]:
    for what, player, check in _of_use(room, member, now):
        try:
            check(room, member)
        except Refusal as refusal:
            if refusal.retry_ms is not None:
                yield Offer(what=what, player=player, wait_ms=refusal.retry_ms)
        else:
            yield Offer(what=what, player=player, wait_ms=0)


def involved(room: Room) -> set[str | None]:
    """The players whose offers may differ from any other watcher's."""
    setup = room.setup
    return {setup.host, *(seat.player for seat in setup.seats), *setup.displaced_players}


def _of_use(room: Room, member: Member, now: float) -> Iterator[tuple[str, str | None, Check]]:
    setup, presence, me = room.setup, room.presence, member.player
    seat, hosting = room.own_seat(me), me == setup.host
    if seat is None or setup.seats[seat].stand_in or presence.members[member]:
        yield "join", None, permissions.join
    if setup.displaced:
        yield "reclaim", None, permissions.reclaim
    if room.playing:
        yield "give_up", None, permissions.give_up
        if len(setup.seats) > 1:
            yield "skip", None, permissions.skip
    else:
        yield "ready", None, permissions.ready
    for player in presence.claims:
        yield "grant", player, partial(permissions.grant, player=player)
    if hosting:
        yield "start", None, permissions.start
        yield "add_bot", None, permissions.add_bot
        yield "configure", None, permissions.configure
        yield "set_free_text", None, permissions.adjust
        if type(room.game).aid is not Game.aid:
            yield "set_aid", None, permissions.adjust
        if any(other.bot or other.stand_in for other in setup.seats):
            yield "set_pace", None, permissions.adjust
        yield "set_stand_ins", None, permissions.set_stand_ins
    for index, other in enumerate(setup.seats):
        if (player := other.player) == me:
            continue
        away = player in presence.away
        if away:
            yield "claim", player, partial(permissions.claim, owner=player, now=now)
        if not other.stand_in and (away or (presence.idle and room.turn == index)):
            yield "stand_in", player, partial(permissions.stand_in, player=player, now=now)
        if hosting:
            yield "remove", player, partial(permissions.remove, player=player)
        if hosting and other.invited and other.gone == "left":
            yield "invite", player, partial(permissions.invite, player=player)
        if hosting and not other.bot and other.may_return:
            yield "bar", player, partial(permissions.bar, player=player)
            yield "make_host", player, partial(permissions.make_host, player=player)
