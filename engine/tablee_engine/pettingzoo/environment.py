"""Steps a match through PettingZoo's AEC interface, in which agents act in turn."""

from collections.abc import Mapping
from copy import deepcopy
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import OrderEnforcingWrapper

from tablee_engine.game import AnyGame
from tablee_engine.match import Match
from tablee_engine.pettingzoo.catalog import load_encoding
from tablee_engine.pettingzoo.encoding import Encoding, Observation
from tablee_engine.shuffle import SEED_BYTES

RENDER_MODES = ("ansi", "human")


def env(
    game: str | AnyGame,
    *,
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    render_mode: str | None = None,
    encoding: Encoding | None = None,
) -> AECEnv:
    """An environment whose episodes are matches. Raises `ValueError` for a bad argument."""
    return OrderEnforcingWrapper(Environment(game, seats, options, render_mode, encoding))


class Environment(AECEnv):  # type: ignore[misc]
    def __init__(
        self,
        game: str | AnyGame,
        seats: int | None,
        options: Mapping[str, Any] | None,
        render_mode: str | None,
        encoding: Encoding | None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"There is no render_mode {render_mode!r}. Use 'ansi' or 'human'.")
        # Dealt now, so that a bad argument is refused here rather than by `reset`.
        self.match = Match.start(game, seats=seats, options=options)
        self.encoding = encoding or load_encoding(game)
        self.render_mode = render_mode
        self.metadata = {
            "name": self.match.game.id,
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(self.match.seats)]
        # Each agent has spaces of its own, since a space holds the seed of its samples.
        self.observation_spaces = {a: _observations(self.encoding) for a in self.possible_agents}
        self.action_spaces = {
            agent: spaces.Discrete(self.encoding.action_count) for agent in self.possible_agents
        }
        self._options = deepcopy(options)
        self._seeds = Random()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a match. A seed also fixes the deals of later resets. `options` is not used."""
        if seed is not None:
            self._seeds = Random(str(seed))
        game, seats = self.match.game, self.match.seats
        deal = self._seeds.randbytes(SEED_BYTES) if seed is None else seed
        match = Match.start(game, seats=seats, options=self._options, seed=deal)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._move_to(match)

    def observe(self, agent: str) -> Observation:
        seat, match = self.possible_agents.index(agent), self.match
        # The legal actions of another seat would show its hand.
        legal = match.legal if seat == match.turn else ()
        return self.encoding.observe(match.knowledge(seat), legal)

    def step(self, action: Any) -> None:
        """Raises `IllegalMove`, and changes nothing, for a number that the mask rules out."""
        agent, match = self.agent_selection, self.match
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        knowledge = match.knowledge(self.possible_agents.index(agent))
        self._move_to(match.play(self.encoding.action(knowledge, match.legal, action)))

    def render(self) -> str | None:
        """A watcher's view, as one line of JSON."""
        text: str = self.match.view(None).model_dump_json()
        if self.render_mode == "human":
            print(text)
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo requires this beside `render`."""

    def _move_to(self, match: Match) -> None:
        self.match = match
        self.agent_selection: str = self.possible_agents[match.turn or 0]
        if match.turn is None:
            self.rewards = dict(zip(self.agents, _rewards(match), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()


def _observations(encoding: Encoding) -> spaces.Dict:
    features = spaces.Box(0, 1, (encoding.feature_count,), np.float32)
    mask = spaces.Box(0, 1, (encoding.action_count,), np.int8)
    return spaces.Dict({"observation": features, "action_mask": mask})


def _rewards(match: Match) -> list[float]:
    """Each seat's share of the win. A lone player always wins, and so is given their score."""
    if match.seats == 1:
        return [float(match.scores[0])]
    winners, sides = match.winners, match.game.sides(match.state) or range(match.seats)
    sharing = len({sides[seat] for seat in winners})
    return [1 / sharing if seat in winners else 0.0 for seat in range(match.seats)]
