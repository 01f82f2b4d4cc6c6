"""Perfect play of Devine for two players and no variant: builds a solver in C, and asks it.

`solver.c` takes any small deck, and `few_values.c` a larger one that is mostly repeats.
"""

import ctypes
import os
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tablee_engine.devine.two_player.position import Position, Shares, action_values
from tablee_engine.devine.view import Knowledge
from tablee_protocol.games.devine import Action

MOST_CARDS = 17
MOST_VALUES = 4
FLAGS = ("-O3", "-march=native", "-ffinite-math-only", "-fno-signed-zeros", "-shared", "-fPIC")


def values(known: Knowledge, legal: Sequence[Action]) -> list[float]:
    """The mover's share of the win after each legal action, if both play perfectly from there."""
    return action_values(known, legal, shares)


def perfect(known: Knowledge, legal: Sequence[Action], rng: Random) -> Action:
    """A bot, which `tablee arena` can play too."""
    worth = values(known, legal)
    return legal[worth.index(max(worth))]


def can_solve(deck: Sequence[int]) -> bool:
    """With few values, it can still run out of room, as it does for three equal thirds of 40."""
    return len(deck) <= MOST_CARDS or len(set(deck)) <= MOST_VALUES


def shares(position: Position) -> Shares:
    """The first call for a deck solves it."""
    pile, top, covered, mine, theirs, lead = position
    if (settled := position.settled()) is not None:
        return Shares(settled, settled, settled if mine else 0.0)
    cards = (*pile, top, *covered, *mine, *theirs)
    size, kinds = len(cards) + abs(lead), len(set(cards))
    if kinds <= MOST_VALUES and size > 2 * kinds:
        return by_counts(position)
    if size <= MOST_CARDS:
        return by_ranks(position)
    raise ValueError(f"The solver takes up to {MOST_CARDS} cards, or up to {MOST_VALUES} values.")


def by_ranks(position: Position) -> Shares:
    """Each card more takes three times the time and memory."""
    pile, top, covered, mine, theirs, lead = position
    groups = enumerate((pile, (top,), covered, mine, theirs))
    ranked = sorted((card, group) for group, cards in groups for card in cards)
    masks, ties = [0] * 5, 0
    for rank, (card, group) in enumerate(ranked):
        masks[group] |= 1 << rank
        ties |= (rank > 0 and card == ranked[rank - 1][0]) << rank
    found = (ctypes.c_float * 3)()
    top_rank = masks[1].bit_length() - 1
    ask = _library("solver.c").shares
    ask(len(ranked), ties, lead, masks[0], top_rank, masks[3], masks[4], found)
    return Shares(*found)


def by_counts(position: Position) -> Shares:
    pile, top, covered, mine, theirs, lead = position
    kinds = sorted({*pile, top, *covered, *mine, *theirs})
    padded = [*kinds, *[None] * (MOST_VALUES - len(kinds))]
    counts = [cards.count(kind) for cards in (pile, covered, mine, theirs) for kind in padded]
    fields, found = (*counts, kinds.index(top), lead), (ctypes.c_float * 3)()
    _library("few_values.c").shares((ctypes.c_int8 * len(fields))(*fields), found)
    return Shares(*found)


@cache
def _library(name: str) -> ctypes.CDLL:
    source = Path(__file__).with_name(name)
    with TemporaryDirectory() as folder:
        built = str(Path(folder, f"{source.stem}.so"))
        subprocess.run([os.environ.get("CC", "cc"), *FLAGS, source, "-o", built, "-lm"], check=True)
        return ctypes.CDLL(built)
