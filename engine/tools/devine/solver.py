"""Perfect play of Devine for two players and no variant: builds `solver.c`, and asks it."""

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
FLAGS = ("-O3", "-march=native", "-ffinite-math-only", "-fno-signed-zeros", "-shared", "-fPIC")


def values(known: Knowledge, legal: Sequence[Action]) -> list[float]:
    """The mover's share of the win after each legal action, if both play perfectly from there."""
    return action_values(known, legal, shares)


def perfect(known: Knowledge, legal: Sequence[Action], rng: Random) -> Action:
    """A bot, which `tablee arena` can play too."""
    worth = values(known, legal)
    return legal[worth.index(max(worth))]


def shares(position: Position) -> Shares:
    """The first call for a deck solves it. Each card more takes three times the time and memory."""
    pile, top, covered, mine, theirs, lead = position
    if (settled := position.settled()) is not None:
        return Shares(settled, settled, settled if mine else 0.0)
    groups = enumerate((pile, (top,), covered, mine, theirs))
    ranked = sorted((card, group) for group, cards in groups for card in cards)
    if len(ranked) + abs(lead) > MOST_CARDS:
        raise ValueError(f"The solver takes decks of up to {MOST_CARDS} cards.")
    masks, ties = [0] * 5, 0
    for rank, (card, group) in enumerate(ranked):
        masks[group] |= 1 << rank
        ties |= (rank > 0 and card == ranked[rank - 1][0]) << rank
    found = (ctypes.c_float * 3)()
    top_rank = masks[1].bit_length() - 1
    _library().shares(len(ranked), ties, lead, masks[0], top_rank, masks[3], masks[4], found)
    return Shares(*found)


@cache
def _library() -> ctypes.CDLL:
    source = Path(__file__).with_suffix(".c")
    with TemporaryDirectory() as folder:
        built = str(Path(folder, "solver.so"))
        subprocess.run([os.environ.get("CC", "cc"), *FLAGS, source, "-o", built, "-lm"], check=True)
        return ctypes.CDLL(built)
