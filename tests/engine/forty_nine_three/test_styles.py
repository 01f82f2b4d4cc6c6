"""The hard bot tells from a round's plays how the others play, and what they hold."""

from collections import Counter
from statistics import fmean

import pytest

from engine.tools.forty_nine_three.counter import counter
from engine.tools.forty_nine_three.rounds import play_round
from tablee_engine.forty_nine_three.planning import majority
from tablee_engine.forty_nine_three.planning.expectations import MIXED_SIGNS, ONE_SIGN
from tablee_engine.forty_nine_three.planning.forecast import forecast
from tablee_engine.forty_nine_three.planning.hands import any_hands, finishes, unseen_cards
from tablee_engine.forty_nine_three.planning.safety import careless_safe, safe_from
from tablee_engine.forty_nine_three.planning.styles import histories
from tests.engine.positions import FORTY_NINE_THREE as GAME
from tests.engine.positions import random_steps

BOTS = {**GAME.bots, "counter": counter}


def rounds(line_up, plays):
    bots = [BOTS[name] for name in line_up.split()]
    return [play_round(bots, str(seed), plays=plays) for seed in range(30)]


def second_seats_last_card(state):
    view = GAME.view(state, 2)
    return majority.last_cards(histories(view), unseen_cards(view), ONE_SIGN.opponent, ONE_SIGN)[1]


@pytest.mark.parametrize(
    ("bot", "style"),
    [
        ("cover", "cover"),
        ("easy", "easy"),
        ("beginner", "careless"),
        ("hard", "planner"),
        ("counter", "stranger"),
    ],
)
def test_six_plays_make_a_majoritys_true_style_likelier(bot, style):
    found = [second_seats_last_card(state) for state in rounds(f"{bot} {bot} cover", plays=17)]
    chance = fmean(sum(getattr(styles, style) for styles in cards.values()) for cards in found)
    assert chance > 1.2 * getattr(ONE_SIGN.opponent, style)


@pytest.mark.parametrize("bot", ["cover", "easy", "hard"])
def test_a_seats_plays_make_its_true_last_card_likelier(bot):
    read = unread = 0
    for state in rounds(f"{bot} {bot} cover", plays=17):
        (card,), unseen = state.hands[1], unseen_cards(GAME.view(state, 2))
        read += sum(second_seats_last_card(state)[card])
        unread += unseen[card] / unseen.total()
    assert read > 1.25 * unread


@pytest.mark.parametrize("bot", ["cover", "hard"])
def test_the_minoritys_plays_tell_which_levels_are_safe(bot):
    def error(safe, hand):
        return sum((1 - s - won) ** 2 for s, won in zip(safe, finishes(hand, False), strict=True))

    read = unread = 0
    for state in rounds(f"cover cover {bot}", plays=19):
        view, hand = GAME.view(state, 1), state.hands[2]
        read += error(forecast(view, ONE_SIGN).safe, hand)
        unread += error(careless_safe(unseen_cards(view), len(hand), False), hand)
    assert read < 0.85 * unread


@pytest.mark.parametrize("expected", [ONE_SIGN, MIXED_SIGNS])
def test_every_forecast_is_made_of_chances(expected):
    for state, _, _ in random_steps(GAME, 3, 0, rounds=3, mixed_signs=expected.mixed_signs):
        if not state.last_play:
            turns, safe = forecast(GAME.view(state, state.turn), expected)
            rows = [row for turn in turns.values() for row in turn]
            assert [sum(row) for row in rows] == pytest.approx([1] * len(rows))
            assert all(-1e-9 < chance < 1 + 1e-9 for row in (*rows, safe) for chance in row)


def test_listing_all_hands_agrees_with_counting_them():
    cards = Counter({1: 2, 4: 3, 7: 1, 10: 4})
    hands = any_hands(cards, 3)
    assert sum(hands.values()) == pytest.approx(1)
    assert safe_from(hands, False) == pytest.approx(careless_safe(cards, 3, False))
