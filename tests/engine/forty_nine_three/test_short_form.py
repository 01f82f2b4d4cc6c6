"""The short form of 49.3, and the minority's aid."""

from random import Random

import pytest

from tablee_engine import IllegalMove
from tablee_engine.forty_nine_three.rules import FROM_PILE
from tablee_engine.review import note
from tablee_protocol.errors import Refusal
from tablee_protocol.games.forty_nine_three import Kings, Play
from tests.engine.positions import FORTY_NINE_THREE as GAME
from tests.engine.positions import minority_turn, random_steps, start


@pytest.mark.parametrize("rounds", [1, 2, 3, 20])
def test_a_short_match_has_so_many_rounds_for_a_point_each_and_nobody_takes_a_king(rounds):
    steps = [step for _, _, step in random_steps(GAME, 3, rounds, rounds=rounds)]
    won = [side for step in steps if (side := GAME.round_winner(step))]
    assert (len(steps), len(won)) == (21 * rounds, rounds)
    assert {event.kind for step in steps for event in step.events} <= {
        *("played", "round_ended", "dealt")
    }
    minority, majority, last = won.count("minority"), won.count("majority"), steps[-1].state
    assert GAME.scores(last) == (majority, majority, minority)
    assert GAME.view(last, None).kings == Kings(minority=minority, majority=majority, pile=0)
    assert (last.round, len(last.plays)) == (rounds, 21)


def test_equal_scores_share_the_win_and_a_fourth_round_won_does_not_end_it():
    def won_by_minority(rounds, **kings):
        state = minority_turn(7, [1], level=8, rounds=rounds)._replace(kings=Kings(**kings))
        return GAME.apply(state, Play(cards=(1,)))

    assert GAME.winners(won_by_minority(2, minority=0, majority=1, pile=1).state) == (0, 1, 2)
    step = won_by_minority(5, minority=3, majority=0, pile=2)
    assert [event.kind for event in step.events] == ["played", "round_ended", "dealt"]
    assert (GAME.turn(step.state), GAME.scores(step.state)) == (0, (0, 0, 4))
    with pytest.raises(IllegalMove, match="short match"):
        GAME.apply(step.state, FROM_PILE)


def test_both_forms_deal_the_same_rounds_from_one_seed():
    def deals(**options):
        states = (step.state for _, _, step in random_steps(GAME, 3, 7, **options))
        return [state.hands for state in states if not state.plays]

    assert deals(rounds=4) == deals()[:3]


@pytest.mark.parametrize("rounds", [0, 21, True, "3"])
def test_rounds_are_a_number_from_1_to_20(rounds):
    with pytest.raises(Refusal, match="rounds"):
        start(GAME, 3, rounds=rounds)


@pytest.mark.parametrize("given", [{}, {"rounds": None}])
def test_rounds_are_left_out_unless_set_since_released_programs_would_refuse_them(given):
    written = GAME.types.read_options(given).model_dump(mode="json")
    assert written == {"minority": 2, "mixed_signs": False}


def test_every_bot_plays_it_and_a_review_sees_a_round_thrown_away():
    rng = Random(1)
    for bot in GAME.bots.values():
        state = start(GAME, 3, rounds=1)
        while (seat := GAME.turn(state)) is not None:
            action = bot(GAME.knowledge(state, seat), GAME.legal(state), rng)
            state = GAME.apply(state, action).state
        assert sorted(GAME.scores(state)) in ([0, 0, 1], [0, 1, 1])
    state = minority_turn(7, [1], level=8, rounds=1)
    judged = note(GAME, GAME.knowledge(state, 2), GAME.legal(state), Play(cards=(-1,)), rng)
    assert judged.thrown_away == 1


@pytest.mark.parametrize("mixed_signs", [False, True])
def test_the_aid_gives_exactly_the_levels_from_which_each_card_wins_the_round(mixed_signs):
    def wins(card, level):
        state = minority_turn(7, [card], level=level, mixed_signs=mixed_signs)
        return any(GAME.round_winner(GAME.apply(state, a)) == "minority" for a in GAME.legal(state))

    hand = range(1, 11)
    state = minority_turn(1, hand, mixed_signs=mixed_signs)
    assert GAME.aid(state, 2) == [tuple(n for n in range(20) if wins(card, n)) for card in hand]
    assert [GAME.aid(state, seat) for seat in (0, 1)] == [None, None]
