"""Devine's baselines follow their definitions, and the hard bot sees what they don't."""

from collections import Counter
from random import Random

import pytest

from tablee_engine.devine import search
from tablee_engine.devine.general import lookahead
from tablee_engine.devine.general.foresight import Foresight, position_of
from tablee_engine.devine.general.prospects import settled
from tablee_engine.devine.rules import BANK, HIGHER, LOWER, PASS
from tablee_engine.devine.state import Thief
from tablee_engine.review import note
from tablee_protocol.games.devine import Guess, Steal
from tests.engine.positions import DEVINE, after, devine, random_steps, start
from tests.engine.secrets import OPTIONS


def asked(state):
    return DEVINE.knowledge(state, state.turn), DEVINE.legal(state)


def choice(bot, state, seed=0):
    return DEVINE.bots[bot](*asked(state), Random(seed))


def values(state):
    known, legal = asked(state)
    return dict(zip(legal, lookahead.estimates(known, legal), strict=True))


def test_the_banker_banks_when_it_may_and_else_guesses_the_likelier_side():
    assert choice("banker", devine([9, 8, 7], [1], Thief((2,)), Thief())) == BANK
    assert choice("banker", devine([9, 1, 2], [5])) == LOWER
    assert choice("banker", devine([9, 1], [5])) == HIGHER


@pytest.mark.parametrize(
    ("pile", "face_up", "expected"),
    [
        ([1, 8, 9], (2,), HIGHER),
        ([1, 8, 9], (2, 3), BANK),
        ([8, 9], (2,), BANK),
        ([8, 9], (), HIGHER),
    ],
)
def test_careful_risks_half_of_what_it_expects_and_banks_near_the_end(pile, face_up, expected):
    assert choice("careful", devine(pile, [5], Thief(face_up), Thief())) == expected


def holding_the_revolver(*scores):
    state = devine([9], [5], *(Thief(score=score) for score in scores), lives=True, revolver=True)
    return after(DEVINE, state._replace(revolver=0), HIGHER)


@pytest.mark.parametrize("bot", DEVINE.bots)
def test_every_bot_robs_the_leader(bot):
    assert choice(bot, holding_the_revolver(2, 1, 5)) == Steal(seat=2)


def test_easy_does_not_remember_which_cards_are_gone():
    low, high = (devine(pile, [8], deck=list(range(1, 16))) for pile in ([1, 2], [14, 15]))
    choices = [choice("easy", low, seed) for seed in range(30)]
    assert choices == [choice("easy", high, seed) for seed in range(30)]
    assert set(choices) == {HIGHER, LOWER, PASS}


def as_foreseen(state):
    return position_of(DEVINE.knowledge(state, state.turn))


def test_what_the_hard_bot_foresees_is_what_the_rules_do():
    for seed in range(40):
        options = OPTIONS["devine"](Random(seed)) | {"deck": [1, 2, 2, 3, 5, 6, 7, 7, 9]}
        for state, action, _ in random_steps(DEVINE, 1 + seed % 5, seed, **options):
            if state.phase == "steal":
                break
            foresight, pile = Foresight(state.options, blurred=False), state.pile
            if isinstance(action, Guess):
                foreseen = foresight.guess(as_foreseen(state), action.call)
            else:
                way = foresight.bank if action == BANK else foresight.let_pass
                foreseen = way(as_foreseen(state))
            real = Counter()
            for cut in range(len(pile)):
                drawn = after(DEVINE, state._replace(pile=pile[cut:] + pile[:cut]), action)
                position = as_foreseen(drawn._replace(turn=(state.turn + 1) % len(state.thieves)))
                real[position] += 1 / len(pile)
                if drawn.phase != "play":
                    assert settled(position, state.options, 0) is not None
            assert dict(foreseen) == pytest.approx(real)


def test_hard_ends_the_game_when_ahead_rather_than_bank():
    state = devine([9], [5], Thief((2,), score=3), Thief((1, 3, 4), score=2))
    assert (choice("careful", state), choice("hard", state)) == (BANK, HIGHER)


def test_hard_misses_on_purpose_when_behind_to_keep_the_game_going():
    state = devine([9], [5], Thief((2, 3, 12, 13), score=4), Thief(score=5))._replace(passes=2)
    assert (choice("careful", state), choice("hard", state)) == (HIGHER, LOWER)


def test_alone_hard_holds_out_for_a_better_ending_but_not_for_ever():
    state = devine([9], [1, 2, 3, 5], Thief((6, 7, 8)))
    assert choice("hard", state) == LOWER
    assert choice("hard", state._replace(moves=search.PATIENCE)) == BANK


def test_a_small_ending_is_solved_exactly():
    # After a bank the rival draws, we draw the last card, and 3 to 2 stands whatever comes.
    state = devine([1, 9], [5], Thief((4,), score=2), Thief(score=2))
    assert values(state)[BANK] == (1.0, 0.0)
    assert values(devine([9], [5], Thief(score=2), Thief(score=2)))[HIGHER] == (0.5, 0.0)


@pytest.mark.parametrize("seed", range(4))
def test_alone_hard_scores_the_most_that_there_is(seed):
    state = start(DEVINE, 1, seed=Random(seed).randbytes(32))
    while DEVINE.turn(state) is not None:
        state = after(DEVINE, state, choice("hard", state))
    assert DEVINE.scores(state) == (13,)


def test_a_review_tells_a_lucky_guess_from_a_good_one():
    state = devine([1, 9, 10, 11], [5], Thief((2, 3, 4), score=3), Thief(score=4))
    lucky = note(DEVINE, *asked(state), LOWER, Random(0))
    assert lucky.odds == 0.25
    assert lucky.best == choice("hard", state).model_dump()
    assert lucky.thrown_away > 0.2
    good = note(DEVINE, *asked(state), choice("hard", state), Random(0))
    assert (good.best, good.thrown_away) == (lucky.best, None)
    assert good.chance == pytest.approx(lucky.chance + lucky.thrown_away, abs=0.002)


def test_a_review_weighs_the_steal_exactly():
    wasted = note(DEVINE, *asked(holding_the_revolver(2, 1, 5)), Steal(seat=1), Random(0))
    assert (wasted.best["seat"], wasted.chance, wasted.thrown_away) == (2, 0, 1)
