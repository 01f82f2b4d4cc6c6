"""49.3's baseline follows its definition, and the hard bot plans further."""

from functools import cache
from random import Random

import pytest

from tablee_engine.forty_nine_three.level import bounce
from tablee_engine.forty_nine_three.rules import FROM_OPPONENT, FROM_PILE
from tablee_engine.review import note
from tablee_protocol.games.forty_nine_three import Play
from tests.engine.positions import FORTY_NINE_THREE as GAME
from tests.engine.positions import after, minority_turn, random_steps, start


def asked(state):
    return GAME.knowledge(state, state.turn), GAME.legal(state)


def choice(bot, state, seed=0):
    return GAME.bots[bot](*asked(state), Random(seed))


def played_by(minority, majority, seed, plays=21, state=None):
    state = state or start(GAME, 3, seed=Random(seed).randbytes(32))
    while len(state.plays) < plays:
        state = after(GAME, state, choice(minority if state.turn == 2 else majority, state))
    return state


@cache
def covers(card, level):
    return any(bounce(level + sign * (card + b)) == 9 for sign in (1, -1) for b in (0, 3, 4, 7))


def cover_by_its_definition(state):
    hand = state.hands[state.turn]

    def merit(card):
        level = bounce(state.level + card)
        if state.turn != state.minority:
            return -sum(covers(value, level) for value in range(1, 11)), abs(card), card
        left = list(hand)
        left.remove(abs(card))
        covered = sum(any(covers(kept, at) for kept in left) for at in range(20))
        return covered, abs(card), -abs(level - 9), card

    return Play(cards=(max((sign * card for card in hand for sign in (1, -1)), key=merit),))


@pytest.mark.parametrize("mixed_signs", [False, True])
def test_cover_plays_as_defined(mixed_signs):
    for seed in range(4):
        for state, _, _ in random_steps(GAME, 3, seed, mixed_signs=mixed_signs):
            if len(state.plays) < 20:
                assert choice("cover", state) == cover_by_its_definition(state)


@pytest.mark.parametrize("bot", ["beginner", "normal", "hard"])
def test_a_winning_last_play_is_found(bot):
    assert choice(bot, minority_turn(7, [1, 5, 10], level=1)) == Play(cards=(1,), bonus=(3, 4))


def test_easy_often_forgets_its_bonus_cards_but_never_a_plain_win():
    def wins(level):
        state = minority_turn(7, [1, 5, 9], level)
        return sum(after(GAME, state, choice("easy", state, s)).level == 9 for s in range(100))

    assert 15 < wins(level=1) < 45
    assert wins(level=4) == 100


@pytest.mark.parametrize("bot", GAME.bots)
def test_every_bot_takes_the_other_sides_king_when_it_can(bot):
    for kings, source in (((0, 1), FROM_OPPONENT), ((1, 0), FROM_PILE)):
        won = after(GAME, minority_turn(7, [1], level=8, kings=kings), Play(cards=(1,)))
        assert choice(bot, won) == source


def test_hard_wins_endings_that_cover_loses_on_either_side():
    endings = [played_by("cover", "cover", seed, plays=15) for seed in range(120)]

    def minority_wins(minority, majority):
        return sum(played_by(minority, majority, 0, state=state).level == 9 for state in endings)

    usual = minority_wins("cover", "cover")
    assert minority_wins("cover", "hard") + 10 < usual < minority_wins("hard", "cover") - 10


def test_the_majority_knows_that_no_last_play_stays_on_9():
    state = played_by("cover", "cover", seed=0, plays=19)
    card = state.hands[1][0]
    state = state._replace(level=9 + card)
    assert choice("hard", state) == Play(cards=(-card,))
    assert note(GAME, *asked(state), Play(cards=(-card,)), Random(0)).chance == 1


def test_a_review_names_what_hard_plays_and_the_round_thrown_away():
    state = minority_turn(7, [1, 5, 10], level=1)
    missed = note(GAME, *asked(state), Play(cards=(5,)), Random(0))
    assert missed.best == choice("hard", state).model_dump(mode="json")
    assert (missed.chance, missed.thrown_away, missed.odds) == (0, 1, None)


def test_a_review_does_not_correct_a_play_that_is_as_good():
    played = Play(cards=(5,), bonus=(3,))
    found = note(GAME, *asked(minority_turn(7, [1, 5, 10], level=1)), played, Random(0))
    assert (found.best, found.thrown_away) == (played.model_dump(mode="json"), None)


def test_a_review_of_a_king_gives_the_better_source_and_no_chance():
    won = after(GAME, minority_turn(7, [1], level=8, kings=(0, 1)), Play(cards=(1,)))
    found = note(GAME, *asked(won), FROM_PILE, Random(0))
    assert (found.best["source"], found.chance) == ("opponent", None)


def test_hard_partners_keep_last_cards_that_work_together():
    endings = [played_by("beginner", "hard", seed, plays=18).hands for seed in range(20)]
    assert sum(4 <= hands[1][0] <= 8 for hands in endings) >= 18
    assert sum(hands[0][0] <= 8 for hands in endings) >= 18


@pytest.mark.parametrize("mixed_signs", [False, True])
def test_a_review_finds_no_fault_with_hard_wherever_it_stands_in(mixed_signs):
    for state, _, _ in random_steps(GAME, 3, 1, rounds=5, mixed_signs=mixed_signs):
        played = choice("hard", state, len(state.plays))
        found = note(GAME, *asked(state), played, Random(0))
        assert (found.best, found.thrown_away) == (played.model_dump(mode="json"), None)


def test_hard_varies_among_plays_that_are_about_as_good():
    state = played_by("cover", "cover", seed=0, plays=3)
    assert len({abs(choice("hard", state, seed).cards[0]) for seed in range(20)}) > 1


def test_hard_plays_the_double_on_its_sixth_turn_or_not_at_all():
    rounds = [played_by("hard", "cover", seed).plays for seed in range(40)]
    assert {n for plays in rounds for n, play in enumerate(plays) if len(play.cards) == 2} == {17}
