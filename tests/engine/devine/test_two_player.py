"""With two players and no variant, the hard bot and reviews are close to the solver."""

from random import Random
from statistics import mean

import pytest

from engine.tools.devine.measure import measure
from tablee_engine.devine.general import lookahead as general
from tablee_engine.devine.state import Thief
from tablee_engine.devine.two_player import lookahead
from tablee_engine.devine.two_player.evaluation import evaluate, fitted
from tablee_engine.devine.two_player.network import ONE, WEIGHT_BITS, Layer
from tablee_engine.devine.two_player.position import Position, position_of
from tablee_protocol.games.devine import Guess
from tests.engine.positions import DEVINE, after, devine, random_steps, start
from tests.harness.programs import program


def as_seen(state):
    return position_of(DEVINE.knowledge(state, state.turn))


@pytest.mark.parametrize(
    ("deck", "most"),
    [(range(10), 0.1), ([1, 1, 2, 2, 3, 3, 4, 5, 5, 6], 0.5), ([1] * 39 + [2], 0.5)],
)
def test_hard_gives_away_next_to_nothing_and_reviews_blame_no_perfect_move(deck, most):
    program("cc")
    findings = measure(DEVINE.bots["hard"], deck, matches=20, seed=0, reviews=True)
    assert mean(findings.losses) < most
    assert mean(findings.perfect_blamed) < 0.01


def test_careful_gives_away_points_and_reviews_find_its_blunders():
    program("cc")
    findings = measure(DEVINE.bots["careful"], range(10), matches=40, seed=0, reviews=True)
    assert mean(findings.losses) > 2
    assert mean(findings.blunders_blamed) > 0.9


def test_it_follows_a_long_run_of_forced_misses_to_its_end():
    state = devine([0] * 33, [0, 0], Thief((1,), score=4), Thief())
    assert lookahead.Lookahead(fitted()).shares(as_seen(state), lookahead.EFFORT).bank == 1


@pytest.mark.parametrize(
    ("seats", "options"), [(1, {}), (3, {}), (2, {"lives": True}), (2, {"diamonds": True})]
)
def test_any_other_table_is_left_to_the_general_search(seats, options):
    state = start(DEVINE, seats, **options)
    asked = DEVINE.knowledge(state, state.turn), DEVINE.legal(state)
    assert DEVINE.judge(*asked, Random(0)) == general.estimates(*asked)


def test_the_positions_that_it_foresees_are_those_of_the_rules():
    for seed in range(20):
        for state, action, step in random_steps(DEVINE, 2, seed, deck=[1, 2, 2, 3, 5, 7, 7, 9]):
            if isinstance(action, Guess):
                draws = {card: ends for card, *ends in as_seen(state).draws()}
                foreseen = draws[state.pile[0]][not step.events[0].right]
            else:
                foreseen = getattr(as_seen(state), f"after_{action.kind}")()
            assert foreseen == as_seen(step.state)


def test_an_ending_that_it_can_see_through_is_exact():
    state = devine([1, 9], [5], Thief((4,), score=2), Thief(score=2))
    assert lookahead.Lookahead(fitted()).shares(as_seen(state), lookahead.EFFORT).bank == 1


@pytest.mark.parametrize("size", [20, 30, 40])
def test_with_a_large_deck_more_points_are_worth_more(size):
    pile = tuple(range(size - 10))
    shares = [evaluate(fitted(), Position(pile, 99, (), (), (), lead)) for lead in range(-9, 10, 3)]
    assert shares == sorted(shares)
    assert shares[0] < 0.2 and 0.45 < shares[3] < 0.65 and shares[-1] > 0.8


@pytest.mark.parametrize("deck", [[7] * 40, [0] * 39 + [9999], [0, 1] * 20, list(range(40))])
def test_two_hard_bots_finish_with_any_deck(deck):
    state = start(DEVINE, 2, deck=deck)
    while (seat := DEVINE.turn(state)) is not None:
        asked = DEVINE.knowledge(state, seat), DEVINE.legal(state), Random(0)
        state = after(DEVINE, state, DEVINE.bots["hard"](*asked))
    assert state.moves < 300


def test_a_packed_layer_gives_what_plain_arithmetic_does():
    rng = Random(0)
    rows = [[rng.randint(-9000, 9000) for _ in range(7)] for _ in range(21)]
    inputs = [rng.choice([0, rng.randint(-4000, 4000)]) for _ in range(20)]
    expected = [
        sum(value * weight for value, weight in zip([*inputs, ONE], column, strict=True))
        >> WEIGHT_BITS
        for column in zip(*rows, strict=True)
    ]
    assert Layer(rows).linear(inputs) == expected
    assert Layer(rows).rectified(inputs) == [max(0, value) for value in expected]
