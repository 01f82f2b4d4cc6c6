"""Passing over finished rounds leads to the very state that playing them does."""

from random import Random

import pytest

from tablee_engine import Shuffler
from tablee_engine.forty_nine_three import FortyNineThree
from tablee_engine.forty_nine_three.state import LAST_PLAY


def played(game, options, seed):
    rng = Random(seed)
    states = [game.start(game.types.read_options(options), 3, seed, Shuffler(rng.randbytes(32)))[0]]
    actions = []
    while game.turn(state := states[-1]) is not None:
        # The minority aims at 9, so that both sides win rounds.
        legal = rng.sample(list(game.legal(state)), len(game.legal(state)))
        levels = game.outcomes(state, legal) or []
        actions.append(legal[levels.index(9)] if state.last_play and 9 in levels else legal[0])
        states.append(game.apply(state, actions[-1]).state)
    return states, actions


@pytest.mark.parametrize("options", [{}, {"mixed_signs": True}, {"rounds": 1}, {"rounds": 6}])
@pytest.mark.parametrize("seed", range(3))
def test_from_any_position_at_most_one_round_is_left_to_play(options, seed):
    states, actions = played(game := FortyNineThree(), options, seed)
    spans = [(first, len(actions)) for first in range(len(states))]
    for first, last in spans + [(0, last) for last in range(len(states))]:
        state, count = game.fast_forward(states[first], actions[first:last])
        assert state == states[first + count]
        assert 0 <= last - first - count <= LAST_PLAY + 2


def test_a_variant_with_moves_of_its_own_has_them_all_made():
    class Variant(FortyNineThree):
        def apply(self, state, action):
            return super().apply(state._replace(level=min(state.level, 15)), action)

    states, actions = played(game := Variant(), {"rounds": 3}, 0)
    assert game.fast_forward(states[0], actions) == (states[0], 0)
