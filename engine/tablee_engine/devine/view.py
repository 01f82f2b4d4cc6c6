"""What is shown of a position of Devine: to the table, to a replay and to a bot."""

from typing import NamedTuple

from tablee_engine.devine.state import State
from tablee_protocol.games.devine import OpenView, Options, Thief, View


class Knowledge(NamedTuple):
    """The view, and what perfect memory adds: every card outside the pile was seen once."""

    options: Options
    view: View
    seat: int
    pile: tuple[int, ...]
    """Ascending, which tells nothing of its order."""
    table: tuple[int, ...]
    banked: tuple[tuple[int, ...], ...]
    moves: int


def view(state: State) -> View:
    options = state.options
    diamonds_left = max(0, len(options.deck) - state.diamonds_paid)
    return View(
        phase=state.phase,
        first=state.first,
        pile_size=len(state.pile),
        table_top=state.table[-1],
        table_size=len(state.table),
        passes=state.passes,
        revolver=state.revolver,
        diamonds_left=diamonds_left if options.diamonds else None,
        pile_values=tuple(sorted(state.pile)) if options.memory_aid else None,
        seats=tuple(
            Thief(face_up=t.face_up, score=t.score, lives=t.lives if options.lives else None)
            for t in state.thieves
        ),
    )


def open_view(state: State) -> OpenView:
    return OpenView(
        **dict(view(state)),
        pile=state.pile,
        table=state.table,
        banked=_banked(state),
        discarded=tuple(sorted(state.discarded)),
    )


def knowledge(state: State, seat: int) -> Knowledge:
    pile = tuple(sorted(state.pile))
    return Knowledge(
        state.options, view(state), seat, pile, state.table, _banked(state), state.moves
    )


def _banked(state: State) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(sorted(thief.banked)) for thief in state.thieves)
