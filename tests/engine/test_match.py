"""The engine's public interface: loading a game and its bots, and stepping a match."""

import hashlib
import json
import pickle
from random import Random

import pytest

from tablee_engine import IllegalMove, Match, load_bot, load_game
from tablee_protocol.games.devine import Bank, Guess
from tablee_protocol.games.forty_nine_three import Play
from tests.harness.added_games import Lowball
from tests.harness.paths import ROOT

RECORDS = sorted((ROOT / "tests/engine/vectors").glob("*.record.json"))


def finished(match, bot="random"):
    choose, rng = load_bot(match.game, bot), Random(0)
    while match.turn is not None:
        assert match.winners == ()
        match = match.play(choose(match.knowledge(match.turn), match.legal, rng))
    return match


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.name)
def test_a_record_is_played_again_to_its_result(path):
    record = json.loads(path.read_text("utf-8"))
    match = Match.start(
        record["game"],
        seats=len(record["players"]),
        options=record["options"],
        seed=bytes.fromhex(record["seed"]),
        number=record["match"],
    )
    for move in record["moves"]:
        assert match.turn == move["seat"]
        match = match.play(move["action"])
    assert list(match.scores) == record["result"]["scores"]
    assert list(match.winners) == record["result"]["winners"]


def test_a_seed_fixes_the_deal_and_no_seed_gives_a_new_one():
    def deal(seed):
        return Match.start("49.3", seed=seed).state

    assert deal(7) == deal(7) == deal(hashlib.sha256(b"7").digest())
    assert len({deal(seed).hands for seed in (7, -7, 0, None, None)}) == 5


def test_playing_leaves_the_position_as_it_was_for_other_branches():
    match = Match.start("devine", seed=1)
    before = match.view(0), match.legal, match.events
    higher, lower = (match.play(Guess(call=call)) for call in ("higher", "lower"))
    assert higher.events[0].card == lower.events[0].card
    assert higher.events[0].right != lower.events[0].right
    assert (match.view(0), match.legal, match.events) == before


def test_a_match_can_be_sent_to_another_process():
    match = Match.start("49.3", seed=1)
    assert finished(pickle.loads(pickle.dumps(match))).state == finished(match).state


def test_a_seat_is_shown_its_own_hand_and_a_watcher_none():
    match = Match.start("49.3", seed=1)
    assert tuple(match.view(seat).hand for seat in range(3)) == match.state.hands
    assert match.knowledge(1).view == match.view(1)
    assert match.view(None).hand is None


def test_a_game_that_is_not_installed_plays_with_its_own_seats_and_winners():
    match = finished(Match.start(Lowball(), options={"pace": "fast"}, seed=1), "hard")
    assert match.seats == 3
    assert [match.scores[seat] for seat in match.winners] == [min(match.scores)]


def test_a_bot_is_found_by_its_name():
    game = load_game("devine")
    assert {name: load_bot("devine", name) for name in game.bots} == dict(game.bots)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: load_game("poker"), "no game 'poker'. Use one of: .*'devine'"),
        (lambda: Match.start(49.3), "no game 49.3. Use one of: .*'49.3'"),
        (lambda: load_bot("49.3", "careful"), "49.3 has no bot 'careful'. Use one of: .*cover"),
        (lambda: Match.start("devine", seats=6), "Devine takes 1 to 5 seats, not 6"),
        (lambda: Match.start("devine", seats="2"), "seats, not '2'"),
        (lambda: Match.start("49.3", seats=2), "49.3 takes 3 seats, not 2"),
        (lambda: Match.start("devine", options={"live": True}), "options.live: is not a known"),
        (lambda: Match.start("devine", options={"revolver": True}), "needs the lives variant"),
        (lambda: Match.start("devine", options={"deck": [1]}), "options.deck: .* at least 5"),
        (lambda: Match.start("devine", options="lives"), "options: should be a valid dict"),
        (lambda: Match.start("devine", seed=b"short"), "whole number, or 32 bytes"),
        (lambda: Match.start("devine", seed=0.5), "whole number, or 32 bytes"),
        (lambda: Match.start("devine", number=-1), "number is a whole number from 0"),
        (lambda: Match.start("49.3").view(-1), "no seat -1. Use 0 to 2"),
        (lambda: Match.start("devine").knowledge(None), "no seat None. Use 0 to 1"),
    ],
)
def test_a_bad_argument_is_refused_with_its_cause(mistake, cause):
    with pytest.raises(ValueError, match=cause):
        mistake()


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (Bank(), "no face-up card to bank"),
        ({"kind": "bank"}, "no face-up card to bank"),
        ({"kind": "guess", "call": "same"}, "action.call: should be 'higher' or 'lower'"),
        (Play(cards=(1,)), "needs a known kind: 'guess'"),
        ("higher", "'higher' is not an action"),
        (None, "None is not an action"),
    ],
)
def test_an_illegal_move_is_refused_with_its_cause(action, cause):
    with pytest.raises(IllegalMove, match=cause):
        Match.start("devine").play(action)


def test_a_match_that_is_over_takes_no_move():
    match = finished(Match.start("devine", seed=1))
    assert match.legal == ()
    with pytest.raises(IllegalMove, match="over"):
        match.play(Guess(call="higher"))
