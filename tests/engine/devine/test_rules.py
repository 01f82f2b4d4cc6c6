"""Each rule and ruling of Devine."""

from collections import Counter
from functools import partial
from random import Random

import pytest

from tablee_engine import IllegalMove, Shuffler
from tablee_engine.devine.rules import BANK, HIGHER, LOWER, PASS
from tablee_engine.devine.state import Thief
from tablee_protocol.errors import Refusal
from tablee_protocol.games.devine import Steal
from tests.engine import positions
from tests.engine.positions import DEVINE, SEED, devine, random_steps, start
from tests.engine.secrets import OPTIONS

after = partial(positions.after, DEVINE)
ARMED = {"lives": True, "revolver": True}
SAVER = Thief(face_up=(2,), banked=(11, 12), score=2, lives=1)


def kinds(state, action):
    return [event.kind for event in DEVINE.apply(state, action).events]


def test_the_deck_of_1_to_15_is_shuffled_and_its_top_card_turned():
    state, (cards, _) = start(DEVINE, 3), Shuffler(SEED).shuffle(range(1, 16))
    assert (state.table, state.pile) == (cards[:1], cards[1:])


def test_a_host_may_enter_a_deck_with_repeats():
    state = start(DEVINE, 2, deck=[0, 7, 7, 7, 9999])
    assert sorted(state.pile + state.table) == [0, 7, 7, 7, 9999]


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"deck": [1] * 4}, "options.deck"),
        ({"deck": [1] * 41}, "options.deck"),
        ({"deck": [-1] * 5}, "options.deck.0"),
        ({"deck": [10_000] * 5}, "options.deck.0"),
        ({"first": 5}, "options.first"),
        ({"revolver": True}, "options.revolver"),
    ],
)
def test_options_outside_the_rules_are_refused(options, field):
    with pytest.raises(Refusal) as refused:
        start(DEVINE, 2, **options)
    assert refused.value.field == field


def test_the_glove_moves_on_by_one_seat_each_match():
    states = [start(DEVINE, 3, match, first=4) for match in range(4)]
    assert [DEVINE.turn(state) for state in states] == [1, 2, 0, 1]
    assert [DEVINE.view(state, None).first for state in states] == [1, 2, 0, 1]


@pytest.mark.parametrize("action", [HIGHER, LOWER, BANK, PASS])
def test_the_turn_moves_on_after_any_one_action_and_wraps(action):
    state = devine([9, 1, 3], [5], Thief(), Thief(), Thief((2,)))._replace(turn=2)
    assert DEVINE.turn(after(state, action)) == 0


def test_a_right_guess_takes_the_table_face_up_and_leaves_the_drawn_card():
    state = after(devine([9, 1], [7, 3, 5], Thief((4,)), Thief()), HIGHER)
    assert (state.thieves[0].face_up, state.table, state.pile) == ((3, 4, 5, 7), (9,), (1,))
    assert DEVINE.scores(state) == (0, 0)


def test_a_miss_covers_the_table_and_shuffles_the_face_up_cards_into_the_pile():
    before = devine([9, 1, 8], [5], Thief((2, 4), (11,), 1), Thief((3,)))
    state = after(before, LOWER)
    assert state.table == (5, 9)
    assert (state.pile, state.shuffler) == before.shuffler.shuffle([1, 2, 4, 8])
    assert state.thieves == (Thief((), (11,), 1), Thief((3,)))


@pytest.mark.parametrize("guess", [HIGHER, LOWER])
def test_an_equal_card_is_wrong(guess):
    assert after(devine([5, 1], [5]), guess).table == (5, 5)


def test_a_guess_that_cannot_be_right_is_allowed():
    assert after(devine([1, 2], [15]), HIGHER).table == (15, 1)


def test_banked_cards_turn_face_down_and_count():
    view = DEVINE.view(after(devine([9, 1], [5], SAVER, Thief()), BANK), 0)
    assert (view.seats[0].face_up, view.seats[0].score) == ((), 3)


def test_banking_needs_a_card():
    with pytest.raises(IllegalMove, match="no face-up card"):
        after(devine([9, 1], [5]), BANK)


def test_when_all_have_passed_the_first_of_them_must_guess():
    state = after(devine([9, 1], [5], SAVER, Thief(), Thief()), PASS, PASS)
    assert kinds(state, PASS) == ["passed", "forced"]
    state = after(state, PASS)
    assert (DEVINE.turn(state), DEVINE.legal(state)) == (0, [HIGHER, LOWER])
    with pytest.raises(IllegalMove, match="must guess"):
        after(state, BANK)


@pytest.mark.parametrize("action", [HIGHER, LOWER, BANK])
def test_a_guess_or_a_bank_ends_the_run_of_passes(action):
    state = after(devine([9, 1], [5], Thief(), SAVER), PASS, action, PASS)
    assert PASS in DEVINE.legal(state)


def test_a_lone_player_cannot_pass():
    with pytest.raises(IllegalMove, match="lone player"):
        after(devine([9, 1], [5], Thief()), PASS)


@pytest.mark.parametrize(("thief", "action"), [(SAVER, HIGHER), (SAVER, BANK), (Thief(), LOWER)])
def test_the_pile_keeps_its_order_unless_cards_go_into_it(thief, action):
    before = devine([9, 8, 1, 7], [5], thief, Thief())
    state = after(before, action)
    assert (state.pile[-3:], state.shuffler) == ((8, 1, 7), before.shuffler)


def test_play_ends_with_the_pile_and_face_up_cards_do_not_score():
    state = after(devine([9], [3, 4, 5], Thief((2,)), Thief((), (7,), 1)), HIGHER)
    assert (DEVINE.turn(state), DEVINE.scores(state), DEVINE.winners(state)) == (None, (0, 1), (1,))


def test_a_miss_on_the_last_card_keeps_the_game_going():
    state = after(devine([9], [5], SAVER, Thief()), LOWER)
    assert (DEVINE.turn(state), state.pile) == (1, (2,))


def test_a_miss_on_the_last_card_with_nothing_to_return_ends_play():
    assert kinds(devine([9], [5]), LOWER) == ["guessed", "play_ended"]


def test_equal_top_scores_share_the_win():
    assert DEVINE.winners(after(devine([9], [5], SAVER, Thief(), SAVER), HIGHER)) == (0, 2)


def test_play_ends_after_1000_moves():
    state = after(devine([9, 1], [5])._replace(moves=998), PASS)
    step = DEVINE.apply(state, PASS)
    assert (DEVINE.turn(step.state), step.events[-1].reason) == (None, "move_limit")


def test_the_steal_still_follows_the_move_limit():
    state = after(devine([9, 1], [5], **ARMED)._replace(moves=999, revolver=0), PASS)
    assert DEVINE.legal(state) == [Steal(seat=1)]


def test_each_miss_costs_a_life_in_that_variant_only():
    def lives(**options):
        view = DEVINE.view(after(devine([9, 1], [5], **options), LOWER), None)
        return [seat.lives for seat in view.seats]

    assert (lives(lives=True), lives()) == ([2, 3], [None, None])


def test_the_third_miss_returns_all_cards_in_one_shuffle_and_restores_three_lives():
    before = devine([9, 1], [5], SAVER, Thief(), lives=True)
    state = after(before, LOWER)
    assert (state.pile, state.shuffler) == before.shuffler.shuffle([1, 2, 11, 12])
    assert (state.thieves[0], state.revolver) == (Thief((), (), 0, 3), None)


def test_with_diamonds_banked_cards_go_back_into_the_pile_and_pay_one_each():
    before = devine([9, 1], [5], Thief((2, 3)), Thief(), diamonds=True)
    state = after(before, BANK)
    assert (state.pile, state.shuffler) == before.shuffler.shuffle([1, 2, 3, 9])
    assert (DEVINE.scores(state), DEVINE.view(state, 0).diamonds_left) == ((2, 0), 3)


def test_with_diamonds_a_miss_puts_face_up_cards_out_of_the_game():
    state = after(devine([9, 1], [5], Thief((2, 3), score=1), Thief(), diamonds=True), LOWER)
    assert (state.pile, state.discarded, DEVINE.scores(state)) == ((1,), (2, 3), (1, 0))


def test_with_diamonds_the_third_miss_also_costs_them_all_but_they_stay_paid():
    thief = Thief((2, 3), score=4, lives=1)
    before = devine([9, 1], [5], thief, Thief(), diamonds=True, lives=True)
    state = after(before._replace(diamonds_paid=4), LOWER)
    assert (state.pile, state.discarded, state.thieves[0]) == ((1,), (2, 3), Thief())
    assert state.diamonds_paid == 4


@pytest.mark.parametrize(("paid", "turn", "left"), [(2, 1, 1), (3, None, 0), (4, None, 0)])
def test_play_ends_once_the_diamonds_paid_reach_the_decks_size(paid, turn, left):
    before = devine([9, 1], [5], Thief((2, 3)), Thief(), diamonds=True)
    state = after(before._replace(diamonds_paid=paid), BANK)
    assert (DEVINE.turn(state), DEVINE.view(state, 0).diamonds_left) == (turn, left)
    assert DEVINE.scores(state) == (2, 0)


def test_whoever_last_lost_a_third_life_holds_the_revolver():
    state = devine([9, 10, 1], [5], Thief(lives=1), Thief(lives=1), **ARMED)
    assert kinds(state, LOWER) == ["guessed", "life_lost", "ruined", "armed"]
    assert (after(state, LOWER).revolver, after(state, LOWER, LOWER).revolver) == (0, 1)


@pytest.mark.parametrize(
    ("victim", "scores"), [(0, (3, 2, 1, 0)), (2, (5, 1, 0, 0)), (3, (5, 0, 1, 0))]
)
def test_the_revolver_steals_two_points_or_as_many_as_there_are(victim, scores):
    state = devine([9], [5], Thief(score=5), Thief(), Thief(score=1), Thief(), **ARMED)
    state = after(state._replace(revolver=1), HIGHER)
    assert DEVINE.legal(state) == [Steal(seat=0), Steal(seat=2), Steal(seat=3)]
    assert DEVINE.outcomes(state, DEVINE.legal(state)) == [2, 1, 0]
    state = after(state, Steal(seat=victim))
    assert (DEVINE.turn(state), DEVINE.scores(state)) == (None, scores)


def test_there_is_no_steal_if_nobody_lost_a_third_life():
    assert DEVINE.turn(after(devine([9], [5], **ARMED), HIGHER)) is None


def test_a_lone_player_steals_nothing():
    state = after(devine([9], [5], SAVER, **ARMED)._replace(revolver=0), HIGHER)
    assert (DEVINE.turn(state), DEVINE.scores(state)) == (None, (2,))


def test_only_the_memory_aid_lists_the_pile_and_never_in_its_order():
    assert DEVINE.view(devine([9, 1, 4], [5], memory_aid=True), 0).pile_values == (1, 4, 9)
    assert DEVINE.view(devine([9, 1, 4], [5]), 0).pile_values is None


def numbers(data):
    if isinstance(data, dict):
        data = list(data.values())
    return [n for item in data for n in numbers(item)] if isinstance(data, list) else [data]


def face_up(state):
    return {state.table[-1], *(card for thief in state.thieves for card in thief.face_up)}


def test_no_view_or_event_lists_a_card_that_stays_face_down():
    # No count or score comes near these values, so each one found is a card.
    deck, seen = list(range(1001, 1013)), Counter()
    for seed in range(60):
        options = OPTIONS["devine"](Random(seed)) | {"deck": deck, "memory_aid": False}
        for before, _, (state, events) in random_steps(DEVINE, 1 + seed % 5, seed, **options):
            shown = numbers(DEVINE.view(state, 0).model_dump(mode="json"))
            told = numbers([event.model_dump(mode="json") for event in events])
            assert set(shown) & set(deck) == face_up(state)
            assert set(told) & set(deck) <= face_up(before) | face_up(state)
            seen.update(event.kind for event in events)
            seen["banked cards returned"] += any(getattr(e, "banked", 0) for e in events)
    assert all(seen[kind] for kind in ("took", "discarded", "traded", "banked cards returned"))
