"""The tools that fit and measure 49.3's hard bot do what their figures rest on."""

import re
from collections import Counter
from functools import partial
from random import Random

import pytest

from engine.tools.forty_nine_three import fit, luck, measure
from engine.tools.forty_nine_three.majority_reply import signalling
from engine.tools.forty_nine_three.minority_reply import chances, planning, pretending
from engine.tools.forty_nine_three.reading import Choices, before
from engine.tools.forty_nine_three.rounds import play_round, step
from engine.tools.forty_nine_three.signals import signalled
from tablee_engine.forty_nine_three.planning.expectations import ONE_SIGN
from tablee_engine.forty_nine_three.planning.hands import finishes
from tablee_engine.forty_nine_three.planning.styles import histories
from tablee_engine.forty_nine_three.search import choose, hard
from tablee_protocol.games.forty_nine_three import Play
from tests.engine.positions import FORTY_NINE_THREE as GAME

cover, easy, beginner = (GAME.bots[name] for name in ("cover", "easy", "beginner"))


def test_signalling_partners_learn_each_others_cards_from_the_table():
    for seed in range(50):
        state = play_round([signalling, signalling, beginner], str(seed), plays=15)
        told = histories(GAME.view(state, None))[:2]
        assert tuple(tuple(sorted(signalled(plays))) for plays in told) == state.hands[:2]


@pytest.mark.parametrize("plays", [4, 16, 17])
def test_the_best_reply_knows_how_often_hard_makes_each_play(plays):
    bots = [hard] * 3
    state = play_round(bots, "policy", plays=plays)
    choices = Choices(before(GAME.view(state, None), plays), ONE_SIGN)
    made = Counter(step(bots, state, Random(seed)).plays[-1].cards for seed in range(200))
    for cards, chance in choices(state.hands[state.turn], exactly=True).items():
        assert made[cards] / 200 == pytest.approx(chance, abs=0.1)


@pytest.mark.parametrize("reply", [planning, pretending])
def test_the_minoritys_reply_takes_its_best_sixth_play(reply):
    bots = [hard, hard, reply]
    state = play_round(bots, "reply", plays=17)
    legal = GAME.legal(state)
    wins = dict(zip(legal, chances(GAME.knowledge(state, 2), legal), strict=True))
    played = reply(GAME.knowledge(state, 2), legal, Random(0))
    assert wins[played] == max(wins.values()) > min(wins.values())


def test_the_sixth_play_that_the_reply_rates_best_wins_more_than_its_worst():
    bots, wins = [hard, hard, planning], Counter()
    for seed in range(30):
        state = play_round(bots, f"rated/{seed}", plays=17)
        legal = GAME.legal(state)
        rated = dict(zip(legal, chances(GAME.knowledge(state, 2), legal), strict=True))
        for pick in min, max:
            end = GAME.apply(state, pick(rated, key=rated.get)).state
            wins[pick] += luck.finish(bots, end, Random(seed))
    assert wins[max] >= wins[min] + 8


def test_the_majoritys_reply_finds_a_sure_win_that_takes_both_last_cards():
    bots = [signalling, signalling, hard]
    state = play_round(bots, "reply", plays=18)
    (first,), (second,) = state.hands[:2]
    moved = state.plays[-1].model_copy(update={"level": 9 + first + second})
    state = state._replace(level=moved.level, plays=(*state.plays[:-1], moved))
    for _ in range(2):
        state = step(bots, state, Random(0))
    assert not finishes(state.hands[2], False)[state.level]


@pytest.mark.parametrize("bots", [(easy, easy, cover), (cover, beginner, easy)])
def test_averaging_over_last_cards_agrees_with_playing_rounds_out(bots):
    played = sum(play_round(bots, str(seed)).level == 9 for seed in range(1500)) / 1500
    averaged = sum(luck.minority_wins(bots, str(seed)) for seed in range(100)) / 100
    assert averaged == pytest.approx(played, abs=0.05)


@pytest.mark.parametrize("bot", [easy, beginner])
def test_a_last_card_is_weighed_by_how_often_a_bot_would_have_kept_it(bot):
    """A 4 was played from a hand of two cards, and the other was kept."""
    dealt = play_round([bot] * 3, "kept", plays=0)
    played = step([lambda *_: Play(cards=(4,))] * 3, dealt._replace(hands=((4, 5),) * 3), Random(0))
    for kept in 1, 4, 9:
        state = dealt._replace(hands=(tuple(sorted((4, kept))),) * 3)
        made = Counter(step([bot] * 3, state, Random(n)).plays[0].cards for n in range(1000))
        weight = luck.likelihood(bot, played._replace(turn=0), (kept,)) * (1 + (kept == 4))
        assert weight == pytest.approx(made[4,] / 1000, abs=0.04)


def test_fitting_recovers_the_weights_that_choices_were_made_with():
    rng, true = Random(0), (0.4, 1.0, 1.6)
    offers = [rng.sample(range(3), 2) for _ in range(2000)]
    choices = [(rng.choices(offer, [true[o] for o in offer])[0], offer) for offer in offers]
    assert fit.weights(choices, 3) == pytest.approx(true, abs=0.15)


def test_hard_can_play_with_what_a_short_fit_finds():
    found = fit.fit(mixed_signs=False, passes=2, rounds=10)
    assert found.safe[9] == 1 > found.safe[10] > found.safe[1]
    assert play_round([partial(choose, expected=found)] * 3, "0").phase == "over"


def test_the_measurement_prints_a_row_for_each_opponent(capsys):
    measure.main(["--table", "sides", "--table", "partners", "--scale", "0"])
    rows = re.findall(
        r"^\| `(\w+)` \|(?: [-+]?[\d.]+ ± [\d.]+ \|)+$", capsys.readouterr().out, re.M
    )
    assert rows == [*measure.DEALS, *measure.BUILT_IN]
