"""The PettingZoo environments: their interface, rewards, errors and secrecy."""

import json
import subprocess
import sys
from copy import deepcopy
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.utils import TerminateIllegalWrapper

from tablee_engine import IllegalMove, Match
from tablee_engine.pettingzoo import Encoding, env
from tests.engine.secrets import OPTIONS, REDEAL
from tests.harness.added_games import Lowball

# Older releases warn of any observation with a mask, unless the environment is one of theirs.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent)")

EVERYTHING = {"lives": True, "diamonds": True, "revolver": True, "memory_aid": True}
TABLES = [
    ("devine", {}),
    ("devine", {"seats": 1}),
    ("devine", {"seats": 5, "options": {**EVERYTHING, "deck": [0, 7, 7, 9999] * 10}}),
    ("49.3", {}),
    ("49.3", {"options": {"mixed_signs": True, "rounds": 2, "minority": 0}}),
]


class LowballEncoding(Encoding):
    feature_count = action_count = 60

    def features(self, view):
        return [card in view.hand for card in range(1, 61)]

    def number(self, view, action):
        return action.card - 1


def positions(table, seed):
    """Plays a match at random, and stops at each position, the last one too."""
    rng = Random(seed)
    table.reset(seed=seed)
    yield table.match
    while table.match.turn is not None:
        table.step(rng.choice(np.flatnonzero(table.last()[0]["action_mask"])))
        yield table.match


def any_table(game, rng):
    seats = rng.randint(1, 5) if game == "devine" else 3
    return env(game, seats=seats, options=OPTIONS[game](rng))


@pytest.mark.parametrize(("game", "arguments"), TABLES)
def test_pettingzoos_own_tests_pass(game, arguments):
    api_test(env(game, **arguments))
    seed_test(lambda: env(game, **arguments))
    render_test(lambda render_mode: env(game, render_mode=render_mode, **arguments))


@pytest.mark.parametrize(("game", "matches"), [("devine", 20), ("49.3", 4)])
def test_no_observation_changes_when_all_that_is_hidden_is_dealt_again(game, matches):
    rng = Random(1)
    for seed in range(matches):
        table = any_table(game, rng)
        for match in positions(table, seed):
            for seat, agent in enumerate(table.agents):
                seen = table.observe(agent)
                table.unwrapped.match = replace(match, state=REDEAL[game](match.state, seat, rng))
                assert data_equivalence(table.observe(agent), seen)
                table.unwrapped.match = match


@pytest.mark.parametrize(("game", "matches"), [("devine", 40), ("49.3", 8)])
def test_in_any_variant_observations_fit_their_space_and_masks_give_the_legal_moves(game, matches):
    rng = Random(2)
    for seed in range(matches):
        table = any_table(game, rng)
        for match in positions(table, seed):
            seat = rng.randrange(match.seats) if match.turn is None else match.turn
            seen, knowledge = table.observe(table.agents[seat]), match.knowledge(seat)
            assert table.observation_space(table.agents[seat]).contains(seen)
            assert data_equivalence(table.encoding.observe(knowledge, match.legal), seen)
            numbers = [table.encoding.number(knowledge, action) for action in match.legal]
            assert sorted(numbers) == np.flatnonzero(seen["action_mask"]).tolist()
            if numbers:
                assert table.encoding.action(knowledge, match.legal, numbers[-1]) == match.legal[-1]


def rewards_of(table, seed):
    for _ in positions(table, seed):
        assert all(table.terminations.values()) or not any(table.rewards.values())
    rewards = []
    for _ in table.agent_iter():
        rewards.append(table.last()[1])
        table.step(None)
    return rewards


@pytest.mark.parametrize(
    ("game", "options", "possible"),
    [
        ("devine", {"deck": [1, 2, 3, 4, 5]}, {(1, 0), (0, 1), (0.5, 0.5)}),
        ("49.3", {"rounds": 2}, {(1, 1, 0), (0.5, 0.5, 0.5)}),
    ],
)
def test_the_reward_is_a_share_of_the_win_which_partners_do_not_divide(game, options, possible):
    table, found = env(game, options=options), set()
    for seed in range(20):
        rewards = rewards_of(table, seed)
        assert tuple(np.flatnonzero(rewards)) == table.match.winners
        found.add(tuple(rewards))
    assert found == possible


def test_a_lone_player_is_rewarded_with_their_score():
    table = env("devine", seats=1)
    assert rewards_of(table, 1) == list(table.match.scores)
    assert table.match.scores[0] > 1


def test_a_seed_deals_the_engines_match_and_fixes_the_later_ones():
    def deals(table, seed):
        found = []
        for given in (seed, None, None):
            table.reset(seed=given)
            found.append(table.match.state)
        return found

    table = env("49.3")
    first = deals(table, 5)
    assert first == deals(table, np.int64(5)) == deals(env("49.3"), 5)
    assert first[0] == Match.start("49.3", seed=5).state
    assert len({state.hands for state in first + deals(table, 6)}) == 6


def test_changing_the_options_afterwards_changes_no_environment():
    options = {"deck": [1, 2, 3, 4, 5]}
    table = env("devine", options=options)
    options["deck"].append(6)
    table.reset()
    assert table.match.view(0).pile_size == 4


def test_a_copy_of_an_environment_plays_on_by_itself():
    table = env("devine")
    table.reset(seed=1)
    copy = deepcopy(table)
    copy.step(0)
    assert (table.agent_selection, copy.agent_selection) == ("player_0", "player_1")


@pytest.mark.parametrize("number", [2, 8, -1, None, 0.0, "0", np.array([0, 1])])
def test_an_illegal_action_is_refused_and_changes_nothing(number):
    table = env("devine")
    table.reset(seed=1)
    before = table.match
    with pytest.raises(IllegalMove, match=r"Use one of \[0, 1, 3\]"):
        table.step(number)
    assert table.match is before
    table.step(np.array(3))
    assert table.match.events[0].kind == "passed"


def test_pettingzoos_wrapper_ends_the_episode_on_an_illegal_action_instead():
    table = TerminateIllegalWrapper(env("devine"), illegal_reward=-1)
    table.reset(seed=1)
    table.step(2)
    rewards = {}
    for agent in table.agent_iter(10):
        rewards[agent] = table.last()[1]
        table.step(None)
    assert (rewards, table.agents) == ({"player_0": -1, "player_1": 0}, [])


def test_rendering_shows_what_a_watcher_sees(capsys):
    texts, printed = env("49.3", render_mode="ansi"), env("49.3", render_mode="human")
    for table in texts, printed:
        table.reset(seed=1)
    assert capsys.readouterr().out == texts.render() + "\n"
    assert json.loads(texts.render())["hand_sizes"] == [7, 7, 9]
    assert json.loads(texts.render())["hand"] is None


@pytest.mark.parametrize(
    ("game", "arguments", "cause"),
    [
        ("poker", {}, "no game 'poker'"),
        ("49.3", {"seats": 2}, "takes 3 seats"),
        ("49.3", {"options": {"lives": True}}, "options.lives"),
        ("devine", {"render_mode": "rgb_array"}, "no render_mode 'rgb_array'"),
        (Lowball(), {}, "no encoding for lowball.*Subclass"),
    ],
)
def test_a_bad_argument_is_refused_at_once(game, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        env(game, **arguments)


def test_another_game_becomes_an_environment_with_an_encoding_of_its_own():
    api_test(env(Lowball(), seats=4, encoding=LowballEncoding()))


def test_without_the_extra_the_engine_plays_and_the_environments_say_what_to_install():
    script = """
import sys
sys.modules.update(numpy=None, gymnasium=None, pettingzoo=None)
from tablee_engine import Match
print(Match.start("devine").turn)
import tablee_engine.pettingzoo
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert run.stdout.strip() == b"0"
    assert b'pip install ".[pettingzoo]"' in run.stderr.splitlines()[-1]
