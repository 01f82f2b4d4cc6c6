"""Learns to beat Devine's `easy` bot by policy gradient, and then plays as `learn.py:choose`."""

import argparse
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tablee_engine import load_bot
from tablee_engine.pettingzoo import env, load_encoding

Array = NDArray[Any]

ENCODING, EASY = load_encoding("devine"), load_bot("devine", "easy")
FEATURES = 23  # Those of the table, of this seat and of the next.
BATCH = 250
RATE = 4
RIDGE = 0.01
FILE = "policy.npy"


def policy(weights: Array, seen: dict[str, Array]) -> Array:
    """The chance of each action: a softmax over the legal ones."""
    scores = np.where(seen["action_mask"], weights @ seen["observation"][:FEATURES], -np.inf)
    chances: Array = np.exp(scores - scores.max())
    return chances / float(chances.sum())


def episode(table: Any, weights: Array, rng: Random) -> tuple[float, Array]:
    """A match against `easy`: our share of the win, and the gradient of our moves' log-chance."""
    table.reset(seed=rng.getrandbits(64))
    learner, gradient = rng.choice(table.agents), np.zeros_like(weights)
    while (seat := table.match.turn) is not None:
        if table.agent_selection == learner:
            seen = table.observe(learner)
            chances = policy(weights, seen)
            [number] = rng.choices(range(len(chances)), chances.tolist())
            chances[number] -= 1
            gradient -= np.outer(chances, seen["observation"][:FEATURES])
        else:
            knowledge = table.match.knowledge(seat)
            number = ENCODING.number(knowledge, EASY(knowledge, table.match.legal, rng))
        table.step(number)
    return table.rewards[learner], gradient


def train(table: Any, weights: Array, matches: int, rng: Random) -> Array:
    """The natural policy gradient: a ridge regression of a batch's rewards on its gradients."""
    for _ in range(matches // BATCH):
        batch = [episode(table, weights, rng) for _ in range(BATCH)]
        rewards = np.array([reward for reward, _ in batch])
        gradients = np.array([gradient.ravel() for _, gradient in batch])
        fisher = gradients.T @ gradients / BATCH + RIDGE * np.eye(weights.size)
        step = np.linalg.solve(fisher, gradients.T @ (rewards - rewards.mean()) / BATCH)
        weights = weights + RATE * step.reshape(weights.shape)
    return weights


def measure(table: Any, weights: Array, matches: int, rng: Random) -> str:
    """The share of wins on new deals, with its 95% interval."""
    rewards = np.array([episode(table, weights, rng)[0] for _ in range(matches)])
    return f"{rewards.mean():.1%} +/- {196 * rewards.std() / matches**0.5:.1f}"


@cache
def learnt() -> Any:
    return np.load(FILE)


def choose(knowledge: Any, legal: Sequence[Any], rng: Random) -> Any:
    """The saved policy, as a bot."""
    chances = policy(learnt(), ENCODING.observe(knowledge, legal))
    [number] = rng.choices(range(len(chances)), chances.tolist())
    return ENCODING.action(knowledge, legal, number)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=10_000, help="to learn from")
    parser.add_argument("--trials", type=int, default=2000, help="matches to measure with")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    table, rng = env("devine"), Random(args.seed)
    weights = np.zeros((ENCODING.action_count, FEATURES))
    print("Before:", measure(table, weights, args.trials, rng))
    weights = train(table, weights, args.matches, rng)
    print("After:", measure(table, weights, args.trials, rng))
    np.save(FILE, weights)
