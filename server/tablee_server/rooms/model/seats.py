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
        return seat.gone if room.playing else "vacant"
    if seat.stand_in and room.playing:
        return "stood_in"
    return "away" if seat.player in room.presence.away else "present"


def displaced_from(room: Room, player: str) -> int | None:
    return next((was.seat for was in room.setup.displaced if was.player == player), None)


def sit_down(room: Room, seat: Seat) -> Room:
    """Between matches. Someone who has sat here before finds their wins and their portrait."""
    room = rearrange(room)
    setup, taken = room.setup, {other.portrait for other in room.setup.seats}
    unused = sorted(set(range(PORTRAITS)) - {former.portrait for former in setup.former})
    own = [former.portrait for former in setup.former if former.player == seat.player]
    portraits = chain(own, unused, count())
    portrait = next(portrait for portrait in portraits if portrait not in taken)
    seat = replace(seat, wins=_wins(room, seat.player), portrait=portrait)
    strangers = setup.strangers or (setup.listed and not seat.bot)
    return rearrange(room.with_setup(strangers=strangers), (*setup.seats, seat))


def come_back(room: Room, seat: int, **changes: Any) -> Room:
    """Its player plays it again."""
    return room.with_seat(seat, stand_in=False, gone=None, **changes)


def stand_in(room: Room, seat: int) -> Room:
    return room.with_seat(seat, stand_in=True)


def depart(room: Room, player: str, why: Departure) -> Room:
    """During a match, the seat is kept and a bot stands in. Between matches, it is freed."""
    setup, seat = room.setup, room.seat_of(player)
    if why != "left":
        displaced = tuple(was for was in setup.displaced if was.player != player)
        room = room.with_setup(displaced=displaced)
    if seat is None:
        return room
    was_gone = setup.seats[seat].gone
    if room.playing or was_gone:
        return room.with_seat(
            seat, stand_in=True, gone=why if setup.seats[seat].may_return else was_gone
        )
    return free(room, player)


def free(room: Room, player: str) -> Room:
    """Between matches."""
    return rearrange(room, (seat for seat in room.setup.seats if seat.player != player))


def hand_over(room: Room, owner: str, player: str, name: str) -> Room:
    """The seat gets another player, with its cards and its wins. Any other of theirs is freed."""
    setup, seat = room.setup, room.seat_of(owner)
    assert seat is not None
    if not room.playing:
        wins = _wins(room, owner) + _wins(room, player)
        heir = Seat(player, name, wins=wins, portrait=setup.seats[seat].portrait)
        seats = (heir if s.player == owner else s for s in setup.seats if s.player != player)
        return forget(rearrange(room, seats), owner)
    displaced = list(setup.displaced)
    if displaced_from(room, player) == seat:
        # Those who had it after them have no right to it.
        at = next(at for at, was in enumerate(displaced) if was.player == player)
        displaced[at:] = [was for was in displaced[at:] if was.seat != seat]
    else:
        displaced = [was for was in displaced if was.player != player]
        if setup.seats[seat].may_return:
            displaced.append(Displaced(owner, seat, setup.next_match - 1))
    room = room.with_setup(displaced=tuple(displaced[:DISPLACED_KEPT]))
    wins = _wins(room, owner) + _wins(room, player)
    return come_back(forget(room, player), seat, player=player, name=name, wins=wins)


def forget(room: Room, player: str) -> Room:
    """Keep no wins for their return."""
    return room.with_setup(former=tuple(f for f in room.setup.former if f.player != player))


def rearrange(room: Room, seats: Iterable[Seat] | None = None) -> Room:
    """Between matches. It frees vacant seats, and waits again so that nobody inherits a hand."""
    setup = room.setup
    kept = tuple(seat for seat in (setup.seats if seats is None else seats) if not seat.gone)
    people = {seat.player for seat in kept if not seat.bot}
    gone = (FormerPlayer(s.player, s.wins, s.portrait) for s in setup.seats if not s.bot)
    former = [one for one in (*setup.former, *gone) if one.player not in people]
    room = room.with_setup(
        status="waiting",
        seats=kept,
        former=tuple(former[-FORMER_KEPT:]),
        strangers=setup.strangers and len(people) > 1,
        series_from=setup.next_match,
    )
    return replace(room, match=None)


def _wins(room: Room, player: str) -> int:
    known: tuple[Seat | FormerPlayer, ...] = *room.setup.seats, *room.setup.former
    return sum(one.wins for one in known if one.player == player)
