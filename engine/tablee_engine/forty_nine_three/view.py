"""What is shown of a position of 49.3: to a seat, to a replay and to a bot."""

from functools import cache
from typing import NamedTuple

from tablee_engine.forty_nine_three.habits import covers
from tablee_engine.forty_nine_three.level import LEVELS
from tablee_engine.forty_nine_three.state import State
from tablee_protocol.games.forty_nine_three import OpenView, Options, View


class Knowledge(NamedTuple):
    """Memory adds nothing to the view, which lists every card played since the deal."""

    options: Options
    view: View
    seat: int


def view(state: State, seat: int | None) -> View:
    return View(
        phase=state.phase,
        minority=state.minority,
        round=state.round,
        level=state.level,
        hand=None if seat is None else state.hands[seat],
        hand_sizes=tuple(map(len, state.hands)),
        double_used=state.double_used,
        kings=state.kings,
        plays=state.plays,
    )


def open_view(state: State) -> OpenView:
    unseen = tuple(sorted(state.unseen))
    return OpenView(**dict(view(state, None)), hands=state.hands, unseen=unseen)


def aid(state: State, seat: int) -> list[tuple[int, ...]] | None:
    """For each card of the minority's hand, the levels that it brings to 9 if it is played last."""
    if seat != state.minority or state.phase != "play":
        return None
    return [_covered_levels(card, state.options.mixed_signs) for card in state.hands[seat]]


def knowledge(state: State, seat: int) -> Knowledge:
    return Knowledge(state.options, view(state, seat), seat)


@cache
def _covered_levels(card: int, mixed_signs: bool) -> tuple[int, ...]:
    return tuple(level for level in LEVELS if covers(card, mixed_signs) >> level & 1)
