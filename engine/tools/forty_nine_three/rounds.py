"""Plays single rounds of 49.3, so that one seed gives any bots the same deal and the same dice.

Bots are given in the order of play, with the minority last.
"""

from collections.abc import Sequence
from random import Random

from tablee_engine.forty_nine_three import rules
from tablee_engine.forty_nine_three.state import LAST_PLAY, SEATS, State
from tablee_engine.forty_nine_three.view import knowledge
from tablee_engine.game import Bot
from tablee_engine.shuffle import SEED_BYTES, Shuffler
from tablee_protocol.games.forty_nine_three import Options


def play_round(
    bots: Sequence[Bot], seed: str, mixed_signs: bool = False, plays: int = LAST_PLAY + 1
) -> State:
    """The position after so many plays."""
    options = Options(rounds=1, mixed_signs=mixed_signs)
    state = rules.start(options, SEATS, 0, Shuffler(Random(seed).randbytes(SEED_BYTES))).state
    for turn in range(plays):
        state = step(bots, state, Random(f"{seed}/{turn}"))
    return state


def step(bots: Sequence[Bot], state: State, rng: Random) -> State:
    action = bots[state.turn](knowledge(state, state.turn), rules.legal(state), rng)
    return rules.apply(state, action).state
