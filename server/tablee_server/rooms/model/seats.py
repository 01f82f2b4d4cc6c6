"""The states of a seat, and every change from one to another. `docs/seats.md` has their table.

Whether someone may ask for a change is decided in `permissions.py`.
"""

from collections.abc import Iterable
from itertools import chain, count
from typing import Any

from msgspec.structs import replace

from tablee_protocol.messages.seating import SeatState
from tablee_server.rooms.model.room import Departure, Displaced, FormerPlayer, Room, Seat

FORMER_KEPT = 50
DISPLACED_KEPT = 20
PORTRAITS = 8
"""So many are told apart by every client."""


def state_of(room: Room, seat: Seat) -> SeatState:
    if seat.gone:
        return seat.gone if room.setup.keeps_seats else "vacant"
    if seat.stand_in and room.setup.keeps_seats:
        return "stood_in"
    return "away" if seat.player in room.presence.away else "present"


def is_ready(room: Room, seat: Seat) -> bool:
    return seat.ready or not room.has_say(seat.player)


def displaced_from(room: Room, player: str) -> Displaced | None:
    return next((was for was in room.setup.displaced if was.player == player), None)


def sit_down(room: Room, seat: Seat) -> Room:
    """Between matches. Someone who has sat here before finds their wins and their portrait."""
    room = rearrange(room)
    setup, taken = room.setup, {other.portrait for other in room.setup.seats}
    unused = sorted(set(range(PORTRAITS)) - {former.portrait for former in setup.former})
    own = [former.portrait for former in setup.former if former.player == seat.player]
    portraits = chain(own, unused, count())
    portrait = next(portrait for portrait in portraits if portrait not in taken)
    seat = replace(seat, wins=_wins(room, seat.player), portrait=portrait)
    strangers = setup.strangers or (setup.listed and seat.self_seated)
    return rearrange(room.with_setup(strangers=strangers), (*setup.seats, seat))


def come_back(room: Room, seat: int, **changes: Any) -> Room:
    """Its player plays it again."""
    return room.with_seat(seat, stand_in=False, gone=None, **changes)


def stand_in(room: Room, seat: int) -> Room:
    return room.with_seat(seat, stand_in=True)


def depart(room: Room, player: str, why: Departure) -> Room:
    """During a match or a schedule, the seat is kept and a bot stands in. Else it is freed."""
    setup, seat = room.setup, room.seat_of(player)
    if why != "left":
        displaced = tuple(was for was in setup.displaced if was.player != player)
        room = room.with_setup(displaced=displaced)
    if seat is None:
        return room
    was_gone = setup.seats[seat].gone
    if setup.keeps_seats or was_gone:
        return room.with_seat(
            seat, stand_in=True, gone=why if setup.seats[seat].may_return else was_gone
        )
    return free(room, player)


def free(room: Room, player: str) -> Room:
    """Between matches."""
    return rearrange(room, (seat for seat in room.setup.seats if seat.player != player))


def hand_over(room: Room, seat: int, player: str, name: str) -> Room:
    """The seat gets another player, with its cards, its wins and any role. Their own is freed."""
    setup, old = room.setup, room.setup.seats[seat]
    wins, hosted = old.wins + _wins(room, player), old.player == setup.host
    room = room.with_setup(host=player if hosted else setup.host)
    if not room.playing:
        heir = Seat(player, name, wins=wins, portrait=old.portrait)
        seats = (heir if other is old else other for other in setup.seats if other.player != player)
        return forget(rearrange(room, seats), old.player)
    displaced = [was for was in setup.displaced if was.player != player]
    if old.may_return:
        displaced.append(Displaced(old.player, seat, setup.next_match - 1, old.wins, hosted))
    room = forget(room.with_setup(displaced=tuple(displaced[:DISPLACED_KEPT])), player)
    return come_back(room, seat, player=player, name=name, wins=wins)


def take_back(room: Room, was: Displaced, name: str) -> Room:
    """Undo `hand_over`. Those who had the seat since have no right to it."""
    setup, holder = room.setup, room.setup.seats[was.seat]
    at = setup.displaced.index(was)
    later = (other for other in setup.displaced[at:] if other.seat != was.seat)
    brought = FormerPlayer(holder.player, holder.wins - was.wins, holder.portrait)
    room = room.with_setup(
        host=was.player if was.hosted and holder.player == setup.host else setup.host,
        displaced=(*setup.displaced[:at], *later),
        former=(*setup.former, brought)[-FORMER_KEPT:] if brought.wins else setup.former,
    )
    return come_back(room, was.seat, player=was.player, name=name, wins=was.wins)


def forget(room: Room, player: str) -> Room:
    """Keep no wins for their return."""
    return room.with_setup(former=tuple(f for f in room.setup.former if f.player != player))


def rearrange(room: Room, seats: Iterable[Seat] | None = None) -> Room:
    """Between matches. It frees vacant seats, and waits again so that nobody inherits a hand."""
    setup = room.setup
    seats = setup.seats if seats is None else seats
    kept = tuple(seat for seat in seats if setup.schedule or not seat.gone)
    seated = {seat.player for seat in kept}
    gone = (FormerPlayer(s.player, s.wins, s.portrait) for s in setup.seats if not s.bot)
    former = [one for one in (*setup.former, *gone) if one.player not in seated]
    room = room.with_setup(
        status="waiting",
        seats=kept,
        former=tuple(former[-FORMER_KEPT:]),
        strangers=setup.strangers and sum(seat.self_seated for seat in kept) > 1,
        series_from=setup.next_match,
    )
    return replace(room, match=None)


def _wins(room: Room, player: str) -> int:
    known: tuple[Seat | FormerPlayer, ...] = *room.setup.seats, *room.setup.former
    return sum(one.wins for one in known if one.player == player)
