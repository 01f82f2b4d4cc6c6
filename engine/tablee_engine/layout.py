"""Finds which fields of a game's view go by seat, and which has the scores, by playing it."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from pydantic_core import to_jsonable_python

from tablee_engine.game import AnyGame
from tablee_engine.shuffle import Shuffler

MATCHES = 4
MOVES = 150
"""Of each match, at most."""


class Layout(NamedTuple):
    by_seat: tuple[str, ...] = ()
    """The fields that are always lists with one item for each seat."""
    score: str | None = None
    """The first of them that always equals `scores`. A view without one keeps its scores secret."""


def layout_of(game: AnyGame) -> Layout:
    """A hand of three cards at three seats is told from these, since it shrinks."""
    fits: dict[str, bool] = {}
    is_score: dict[str, bool] = {}
    for view, scores in _views(game):
        for name, value in view.items():
            if value is not None:
                fitting = isinstance(value, list) and len(value) == len(scores)
                fits[name] = fits.get(name, True) and fitting
                # In Python, [False] equals [0].
                is_score[name] = is_score.get(name, True) and repr(value) == repr(scores)
    by_seat = tuple(name for name, fitting in fits.items() if fitting)
    return Layout(by_seat, next((name for name in by_seat if is_score[name]), None))


def _views(game: AnyGame) -> Iterator[tuple[dict[str, Any], list[int]]]:
    rng = Random(0)
    for match in range(MATCHES):
        seats = game.max_seats if match % 2 else game.min_seats
        state, _ = game.start(game.types.options(), seats, match, Shuffler(rng.randbytes(32)))
        for _ in range(MOVES):
            for viewer in None, rng.randrange(seats):
                yield to_jsonable_python(game.view(state, viewer)), list(game.scores(state))
            if game.turn(state) is None:
                break
            state = game.apply(state, rng.choice(game.legal(state))).state
