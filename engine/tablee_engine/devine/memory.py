"""Rebuilds a seat's knowledge from its updates, some of which may have been missed.

A view shows how many cards lie in each place, and the events show which. After a gap, the cards
are put where they most plainly went. Each later view corrects that, and None stands for a card
that has not been placed.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from tablee_engine.devine.view import Knowledge
from tablee_engine.game import Seen
from tablee_protocol.games import devine as wire
from tablee_protocol.games.devine import Options, View

Cards = list[int | None]


class Memory(NamedTuple):
    view: View
    moves: int
    places: tuple[tuple[int | None, ...], ...]
    """The cards under the table's top one, each seat's bank, the discarded cards and the pile."""


def rebuild_knowledge(memory: Memory | None, seen: Seen) -> tuple[Knowledge, Memory]:
    view: View = seen.view
    if memory is None:
        places: list[Cards] = [[] for _ in range(len(view.seats) + 3)]
        moves = len(seen.options.deck) - 1 - view.pile_size + view.passes
    else:
        places, moves = [list(place) for place in memory.places], memory.moves + seen.moves
        if seen.moves == 1 and seen.events:
            _follow(places, seen.events)
        else:
            _bridge(places, memory.view, view, seen.options)
    kept, unplaced = _reconcile(places, view, seen.options)
    covered, *banked, _, pile = _fill(kept, unplaced)
    # If the start was missed, `moves` is too low, and must still agree with whose turn it is.
    late = (seen.seat - view.first - moves) % len(view.seats) if view.phase == "play" else 0
    knowledge = Knowledge(
        seen.options,
        view,
        seen.seat,
        pile=tuple(sorted(pile)),
        table=(*covered, view.table_top),
        banked=tuple(tuple(sorted(cards)) for cards in banked),
        moves=moves + late,
    )
    return knowledge, Memory(view, moves, tuple(map(tuple, kept)))


def _follow(places: list[Cards], events: Iterable[object]) -> None:
    covered, *banked, discarded, pile = places
    for event in events:
        match event:
            case wire.Guessed():
                covered.append(event.against)
                if event.card in pile:
                    pile.remove(event.card)
            case wire.Took():
                covered.clear()
            case wire.Banked():
                banked[event.seat].extend(event.cards)
            case wire.Discarded():
                discarded.extend(event.cards)
            case wire.Returned() | wire.Traded():
                pile.extend(event.cards)
            case wire.Ruined():
                pile.extend(banked[event.seat])
                banked[event.seat].clear()


def _bridge(places: list[Cards], before: View, view: View, options: Options) -> None:
    """Explain the change between two views as if each seat had moved once at most."""
    covered, *banked, discarded, pile = places
    covered.append(before.table_top)
    if view.table_size < before.table_size:
        covered.clear()
    for was, now, bank in zip(before.seats, view.seats, banked, strict=True):
        if Counter(now.face_up) - Counter(was.face_up) or now.score > was.score + len(was.face_up):
            covered.clear()
        if now.score < was.score or (now.lives or 0) > (was.lives or 0):
            bank.clear()
        if now.score > was.score:
            bank.extend(was.face_up)
        elif options.diamonds and Counter(was.face_up) - Counter(now.face_up):
            discarded.extend(was.face_up)
    # Any of its cards may have been drawn.
    if (before.pile_size, before.table_top) != (view.pile_size, view.table_top):
        pile.clear()


def _reconcile(places: list[Cards], view: View, options: Options) -> tuple[list[Cards], list[int]]:
    """Each place at the size that the view gives it, and the cards that are left for its gaps."""
    left = Counter(options.deck)
    left.subtract([view.table_top, *(card for seat in view.seats for card in seat.face_up)])
    sizes = [view.table_size - 1, *(0 if options.diamonds else seat.score for seat in view.seats)]
    sizes.append(left.total() - sum(sizes) - view.pile_size)

    def keep(cards: Iterable[int | None], size: int) -> Cards:
        kept: Cards = []
        for card in list(cards)[:size]:
            if card is not None and left[card] > 0:
                left[card] -= 1
                kept.append(card)
            else:
                kept.append(None)
        return kept + [None] * (size - len(kept))

    shown = None if view.pile_values is None else keep(view.pile_values, view.pile_size)
    kept = [keep(cards, size) for cards, size in zip(places[:-1], sizes, strict=True)]
    pile = shown or keep((card for card in places[-1] if card is not None), view.pile_size)
    return [*kept, pile], sorted(left.elements())


def _fill(places: list[Cards], unplaced: list[int]) -> list[list[int]]:
    """The pile's gaps get an even spread of the values, so that the odds of a guess stay fair."""
    elsewhere, left = sum(place.count(None) for place in places[:-1]), list(unplaced)
    spread = [(2 * step + 1) * len(left) // (2 * elsewhere) for step in range(elsewhere)]
    cards = iter([left.pop(index) for index in reversed(spread)] + left)
    return [[next(cards) if card is None else card for card in place] for place in places]
