"""The two-player solver agrees with brute force over the engine's own states."""

import os

import pytest

from engine.tools.devine import solver
from tablee_engine.devine.rules import MOVE_LIMIT
from tablee_engine.devine.two_player.position import position_of
from tablee_protocol.games.devine import Guess
from tests.engine.positions import DEVINE, devine, random_steps, start
from tests.harness.programs import program

DECKS = os.environ.get("TABLEE_TEST_DECKS", "1,2,3,4,5 1,1,2,3,3 1,2,2,2,3").split()


@pytest.fixture(autouse=True)
def compiler():
    program("cc")


def first_states(deck):
    dealt = start(DEVINE, 2, deck=deck)
    cuts = (deck[cut:] + deck[:cut] for cut in range(len(deck)))
    return [dealt._replace(table=(top,), pile=tuple(pile)) for top, *pile in cuts]


def all_states(deck):
    """Every state that play can reach, each with the numbers of those that its actions lead to."""
    states, numbers, graph = [], {}, []

    def number(state):
        seats = tuple((thief.face_up, thief.score) for thief in state.thieves)
        cards = tuple(sorted(state.pile)), tuple(sorted(state.table)), state.table[-1]
        key = cards, seats, state.turn, state.passes
        if key not in numbers:
            numbers[key] = len(states)
            states.append(state)
        return numbers[key]

    def outcomes(state, action):
        pile = state.pile
        cuts = range(len(pile) if isinstance(action, Guess) else 1)
        drawn = (state._replace(pile=pile[cut:] + pile[:cut]) for cut in cuts)
        return [number(DEVINE.apply(one, action).state) for one in drawn]

    for state in first_states(deck):
        number(state)
    for state in states:
        graph.append([outcomes(state, action) for action in DEVINE.legal(state)])
    return states, graph


def brute_force(states, graph):
    """Seat 0's share after each action of each state, worked back from the limit on moves."""
    values = [(0 in DEVINE.winners(state)) / len(DEVINE.winners(state)) for state in states]
    for _ in range(MOVE_LIMIT):
        means = [[sum(map(values.__getitem__, to)) / len(to) for to in ways] for ways in graph]
        earlier = [
            (min if state.turn else max)(ways, default=value)
            for state, ways, value in zip(states, means, values, strict=True)
        ]
        if max(abs(new - old) for new, old in zip(earlier, values, strict=True)) < 1e-8:
            break
        values = earlier
    return means


@pytest.mark.parametrize("deck", DECKS)
def test_every_action_of_every_position_has_the_value_that_brute_force_gives(deck):
    states, graph = all_states([int(card) for card in deck.split(",")])
    worst = 0
    for state, means in zip(states, brute_force(states, graph), strict=True):
        if means:
            solved = solver.values(DEVINE.knowledge(state, state.turn), DEVINE.legal(state))
            expected = [1 - mean if state.turn else mean for mean in means]
            worst = max(worst, *(abs(a - b) for a, b in zip(solved, expected, strict=True)))
    assert {state.passes for state in states} == {0, 1, 2}
    assert worst < 1e-4


@pytest.mark.parametrize("deck", [[1] * 8 + [2] * 2, [1, 1, 2, 3, 3, 3, 4, 4]])
def test_the_two_solvers_agree_where_both_can_answer(deck):
    states = (state for seed in range(20) for state, *_ in random_steps(DEVINE, 2, seed, deck=deck))
    positions = {position_of(DEVINE.knowledge(state, state.turn)) for state in states}
    open_ones = [position for position in positions if position.settled() is None]
    assert len(open_ones) > 100
    for position in open_ones:
        assert solver.by_counts(position) == pytest.approx(solver.by_ranks(position), abs=1e-4)


def test_with_ten_cards_the_first_player_has_a_small_advantage():
    asked = [(DEVINE.knowledge(s, 0), DEVINE.legal(s)) for s in first_states(list(range(10)))]
    assert sum(max(solver.values(*one)) for one in asked) / 10 == pytest.approx(0.529, abs=0.0005)


def test_a_deck_that_is_too_large_is_refused():
    state = devine(range(2, 19), [1])
    with pytest.raises(ValueError, match="up to 17 cards"):
        solver.values(DEVINE.knowledge(state, 0), DEVINE.legal(state))
