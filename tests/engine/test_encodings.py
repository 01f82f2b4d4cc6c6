"""The observations' layouts and the actions' numbers, on which saved policies depend."""

import numpy as np
import pytest

from tablee_engine import Match
from tablee_engine.devine.state import Thief
from tablee_engine.pettingzoo import load_encoding
from tablee_protocol.games.devine import Bank, Guess, Pass, Steal
from tablee_protocol.games.forty_nine_three import Kings, Play, TakeKing
from tests.engine.positions import DEVINE, FORTY_NINE_THREE, after, devine, start


def test_devines_features_go_by_rank_and_from_the_observers_seat():
    rival = Thief(face_up=(9999,), lives=1)
    me = Thief(face_up=(5,), banked=(0, 7), score=2, lives=2)
    state = devine((80, 7, 5, 80), (0, 7), rival, me, lives=True, revolver=True)
    state = state._replace(passes=1, moves=30, revolver=0)
    features = load_encoding("devine").features(DEVINE.knowledge(state, 1))

    table = [0.5, 0.25, 0.25, 0.4, 0.2, 0.5, 0.03, 0, 0, 0, 1, 0, 1]
    seats = [1, 0.1, 0.1, 2 / 3, 0, 1, 0.1, 0, 1 / 3, 1, *[0] * 15]
    assert features[:38].tolist() == pytest.approx(table + seats)
    # The sorted deck is 0 0 5 5 7 7 7 80 80 9999.
    rows = [np.flatnonzero(row).tolist() for row in features[38:].reshape(15, 40)]
    assert rows[:5] == [list(range(10)), [1, 3, 5, 6, 8], [2, 4, 7, 8], [0, 4], [4]]
    assert rows[5:] == [[2], [0, 4], [9], *[[]] * 7]


def test_devines_steals_are_numbered_from_the_thiefs_seat():
    knowledge, encoding = Match.start("devine", seats=5).knowledge(3), load_encoding("devine")
    steals = [Steal(seat=seat) for seat in (4, 0, 1, 2)]
    actions = [Guess(call="higher"), Guess(call="lower"), Bank(), Pass(), *steals]
    assert [encoding.number(knowledge, action) for action in actions] == list(range(8))


def test_the_features_of_49_3_go_in_the_order_of_play():
    state = start(FORTY_NINE_THREE, 3, minority=0, mixed_signs=True, rounds=10)._replace(
        hands=((1, 2, 2, 6, 6, 6, 8, 9, 10), (3,) * 3 + (5,) * 4, (4,) * 3 + (7,) * 4),
        kings=Kings(minority=1, majority=3, pile=6),
        round=5,
    )
    plays = Play(cards=(-3,)), Play(cards=(7,)), Play(cards=(2, 2))
    knowledge = FORTY_NINE_THREE.knowledge(after(FORTY_NINE_THREE, state, *plays), 2)
    features = load_encoding("49.3").features(knowledge)

    assert np.flatnonzero(features[:20]).tolist() == [17]
    assert (4 * features[20:30]).tolist() == [0, 0, 0, 3, 0, 0, 3, 0, 0, 0]
    assert (4 * features[30:40]).tolist() == [4, 2, 2, 0, 4, 4, 0, 4, 4, 4]
    assert features[40:48].tolist() == pytest.approx([0, 1, 0, 6 / 9, 6 / 9, 7 / 9, 3 / 21, 1])
    assert features[48:56].tolist() == pytest.approx([0, 0, 0.1, 0.3, 0.6, 5 / 200, 1, 0.5])
    history = np.zeros((21, 21))
    history[[0, 1, 2], [12, 6, 1]] = 0.5, 0.5, 1
    history[:3, 20] = 6 / 19, 13 / 19, 17 / 19
    assert features[56:].tolist() == pytest.approx(history.ravel().tolist())


def test_the_actions_of_49_3_have_their_documented_numbers():
    numbers = {
        0: Play(cards=(1,)),
        19: Play(cards=(-10,)),
        20 * 2 + 4: Play(cards=(5,), bonus=(-3,)),
        20 * 5 + 10: Play(cards=(-1,), bonus=(-3, 4)),
        179: Play(cards=(-10,), bonus=(-3, -4)),
        180: Play(cards=(1, 1)),
        199: Play(cards=(1, -10)),
        200: Play(cards=(2, 2)),
        389: Play(cards=(-10, -10)),
        390: TakeKing(source="pile"),
        391: TakeKing(source="opponent"),
    }
    knowledge, encoding = Match.start("49.3").knowledge(0), load_encoding("49.3")
    assert [encoding.number(knowledge, action) for action in numbers.values()] == list(numbers)
