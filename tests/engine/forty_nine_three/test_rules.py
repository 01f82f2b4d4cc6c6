"""Each rule and ruling of 49.3."""

from collections import Counter
from functools import partial

import pytest

from tablee_engine import IllegalMove, Shuffler
from tablee_engine.forty_nine_three.rules import FROM_OPPONENT, FROM_PILE
from tablee_protocol.games.forty_nine_three import Kings, Play
from tests.engine import positions
from tests.engine.positions import FORTY_NINE_THREE as GAME
from tests.engine.positions import SEED, minority_turn, random_steps, start

after = partial(positions.after, GAME)
DECK = sorted((Counter(4 * list(range(1, 11))) - Counter([3, 4])).elements())


def play(*cards, bonus=()):
    return Play(cards=cards, bonus=bonus)


def round_won_by(side, kings=(0, 0), **options):
    state = minority_turn(7, [1, 2, 5], level=8, kings=kings, **options)
    return after(state, play(1 if side == "minority" else 2))


def test_the_minority_moves_on_by_one_seat_each_match():
    assert [start(GAME, 3, match).minority for match in range(4)] == [2, 0, 1, 2]
    assert GAME.sides(start(GAME, 3, 1, minority=0)) == ("majority", "minority", "majority")


def test_38_cards_are_dealt_7_7_and_9_from_the_seat_after_the_minority():
    state, (cards, _) = start(GAME, 3, minority=0), Shuffler(SEED).shuffle(DECK)
    dealt = [cards[14:23], cards[:7], cards[7:14]]
    assert [list(hand) for hand in state.hands] == [sorted(hand) for hand in dealt]
    assert (len(state.unseen), state.level) == (15, 9)


def test_a_round_is_seven_turns_each_and_the_minority_plays_last():
    moves = list(random_steps(GAME, 3, seed=1, minority=1))[:21]
    assert [GAME.turn(before) for before, _, _ in moves] == [2, 0, 1] * 7
    assert [step.state.phase for _, _, step in moves] == ["play"] * 20 + ["king"]


@pytest.mark.parametrize(
    ("level", "cards", "path"),
    [
        (9, [-3], (9, 6)),
        (9, [10], (9, 19)),
        (3, [-3], (3, 0)),
        (14, [10], (14, 19, 14)),
        (3, [-8], (3, 0, 5)),
        (19, [10, 10], (19, 19, 0, 1)),
        (0, [-10, -10], (0, 0, 19, 18)),
    ],
)
def test_the_level_bounces_off_19_and_0_as_often_as_needed(level, cards, path):
    state = minority_turn(6, [3, 8, 10, 10], level)
    step, legal = GAME.apply(state, play(*cards)), GAME.legal(state)
    assert (step.state.level, step.events[0].path) == (path[-1], path)
    assert GAME.outcomes(state, legal)[legal.index(play(*cards))] == path[-1]


@pytest.mark.parametrize("cards", [[7], [3, 3], [0]])
def test_only_cards_in_the_hand_can_be_played(cards):
    with pytest.raises(IllegalMove, match="that you hold"):
        after(minority_turn(6, [3, 8, 10, 10]), play(*cards))


@pytest.mark.parametrize("turn", range(1, 7))
def test_the_minority_may_play_two_cards_on_any_of_its_first_six_turns(turn):
    state = after(minority_turn(turn, range(1, 11 - turn)), play(-1, -2))
    assert (state.level, state.hands[2][0], state.double_used) == (6, 3, True)


def test_two_cards_are_played_only_once_in_a_round():
    state = after(minority_turn(5, [1, 2, 3, 4, 5]), play(1, 2))
    for _ in range(2):
        state = after(state, GAME.legal(state)[0])
    with pytest.raises(IllegalMove, match="once"):
        after(state, play(3, 4))


def test_two_cards_are_not_for_the_seventh_turn_nor_for_the_majority():
    first = start(GAME, 3)
    for state in (minority_turn(7, [1, 2, 3]), first):
        with pytest.raises(IllegalMove, match="one card"):
            after(state, play(*state.hands[state.turn][:2]))


@pytest.mark.parametrize(("bonus", "level"), [((), 1), ((3,), 4), ((4,), 5), ((4, 3), 8)])
def test_the_seventh_card_may_come_with_either_bonus_card_or_both(bonus, level):
    assert after(minority_turn(7, [1, 2, 5], level=0), play(1, bonus=bonus)).level == level


@pytest.mark.parametrize(("turn", "bonus"), [(6, (3,)), (7, (3, 3)), (7, (5,))])
def test_there_is_no_other_use_of_bonus_cards(turn, bonus):
    with pytest.raises(IllegalMove, match="bonus cards"):
        after(minority_turn(turn, [1, 2, 5]), play(1, bonus=bonus))


def test_bonus_cards_are_not_played_alone():
    with pytest.raises(IllegalMove, match="one card"):
        after(minority_turn(7, [1, 2, 5], level=6), play(bonus=(3,)))


def test_the_double_and_the_bonus_cards_come_back_every_round():
    state = minority_turn(7, [1, 2], level=1)._replace(double_used=True)
    state = after(state, play(1, bonus=(3, 4)), FROM_PILE)
    assert not state.double_used
    for _ in range(20):
        state = after(state, GAME.legal(state)[0])
    assert {action.bonus for action in GAME.legal(state)} >= {(3,), (4,), (3, 4)}


def test_cards_played_together_move_the_level_once_by_their_sum():
    # One after the other, they would go to 14 and then to 19.
    assert after(minority_turn(6, [5, 10, 1, 1], level=14), play(10, 5)).level == 9


@pytest.mark.parametrize(("turn", "action"), [(6, play(5, -2)), (7, play(2, bonus=(-3, 4)))])
def test_cards_played_together_take_one_sign_unless_signs_are_mixed(turn, action):
    assert after(minority_turn(turn, [1, 2, 5], mixed_signs=True), action).level == 12
    with pytest.raises(IllegalMove, match="one sign"):
        after(minority_turn(turn, [1, 2, 5]), action)


def test_the_minority_wins_a_round_that_ends_on_9_and_takes_the_king():
    step = GAME.apply(minority_turn(7, [1, 2, 5], level=8), play(1))
    assert (GAME.round_winner(step), GAME.turn(step.state)) == ("minority", 2)


def test_otherwise_the_seat_after_the_minority_takes_it_for_the_majority():
    step = GAME.apply(minority_turn(7, [1, 2, 5], level=8), play(2))
    assert (GAME.round_winner(step), GAME.turn(step.state)) == ("majority", 0)


def test_reaching_9_before_the_last_turn_wins_nothing():
    step = GAME.apply(minority_turn(6, [1, 2, 5, 6], level=8), play(1))
    assert (GAME.round_winner(step), step.state.phase) == (None, "play")


@pytest.mark.parametrize(
    ("kings", "sources"),
    [((0, 0), [FROM_PILE]), ((1, 1), [FROM_PILE, FROM_OPPONENT]), ((2, 2), [FROM_OPPONENT])],
)
def test_taking_a_king_is_a_move_even_with_one_source(kings, sources):
    assert GAME.legal(round_won_by("minority", kings)) == sources


def test_a_king_taken_from_the_other_side_changes_hands():
    state = after(round_won_by("majority", (2, 1)), FROM_OPPONENT)
    assert (state.kings, GAME.scores(state)) == (Kings(minority=1, majority=2, pile=1), (2, 2, 1))


def test_each_round_has_a_new_shuffle_and_the_same_minority():
    state = after(round_won_by("majority"), FROM_PILE)
    cards, _ = Shuffler(SEED, 1).shuffle(DECK)
    assert list(state.hands[0]) == sorted(cards[:7])
    assert (state.round, state.level, state.minority, state.turn, state.plays) == (2, 9, 2, 0, ())


@pytest.mark.parametrize(
    ("side", "kings", "winners"), [("minority", (3, 0), (2,)), ("majority", (0, 3), (0, 1))]
)
def test_the_first_side_with_all_four_kings_wins_and_the_last_round_stays_on_show(
    side, kings, winners
):
    state = after(round_won_by(side, kings), FROM_PILE)
    assert (GAME.turn(state), GAME.winners(state)) == (None, winners)
    assert len(GAME.view(state, None).plays) == 21


@pytest.mark.parametrize(
    ("kings", "winners"), [((1, 1), (2,)), ((0, 2), (0, 1)), ((0, 1), (0, 1, 2))]
)
def test_after_the_king_of_round_200_more_kings_win_and_equals_share(kings, winners):
    state = round_won_by("minority", kings)
    assert GAME.turn(after(state._replace(round=199), FROM_PILE)) == 0
    state = after(state._replace(round=200), FROM_PILE)
    assert (GAME.turn(state), GAME.winners(state)) == (None, winners)


def test_each_seat_sees_its_own_hand_alone_and_a_watcher_none():
    state = start(GAME, 3)
    views = [GAME.view(state, seat) for seat in (0, 1, 2, None)]
    assert [view.hand for view in views] == [*state.hands, None]
    assert {view.hand_sizes for view in views} == {(7, 7, 9)}


def test_events_tell_nothing_of_the_cards_that_stay_hidden():
    for seed in range(3):
        for before, action, step in random_steps(GAME, 3, seed):
            # Other hidden hands, and another deal to come.
            hands = tuple(
                hand if seat == before.turn else () for seat, hand in enumerate(before.hands)
            )
            other = before._replace(hands=hands, unseen=(), shuffler=Shuffler(SEED))
            assert GAME.apply(other, action).events == step.events
