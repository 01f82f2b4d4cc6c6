"""Fits the hard bot's two-player evaluation, and writes its `weights.json`.

    pip install torch numpy
    python -m engine.tools.devine.fit

The solver teaches decks of up to 15 different cards, or 11 with repeats, and larger ones that are
nearly all one value. The rest are then learnt from the bot's own play.
It takes about 12 minutes of one core, and 6 GB.
"""

import json
from collections.abc import Iterable
from itertools import chain, count, islice, pairwise
from pathlib import Path
from random import Random

import numpy as np
import torch

from engine.tools.devine import examples
from engine.tools.devine.examples import Example
from tablee_engine.devine import two_player
from tablee_engine.devine.two_player.evaluation import features
from tablee_engine.devine.two_player.network import ONE, WEIGHT_BITS, Network

HIDDEN = (48, 24)
SOLVED = 900_000
SELF_PLAYED = (20_000, 25_000, 40_000, 50_000, 200_000)
"""The examples of each round. The first ones only have to bring the evaluation near."""
BATCH = 512


def main() -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    rng = Random(0)
    solved = gather(SOLVED, (examples.solved(rng, solved_deck(rng)) for _ in count()))
    model = new_model(solved.shape[1] - 1)
    train(model, solved, steps=15_000)
    for size in SELF_PLAYED:
        network = Network(rounded(model))
        matches = (examples.self_played(rng, unsolved_deck(rng), network) for _ in count())
        played = gather(size, matches)
        repeats = SOLVED // 2 // size
        steps = 150_000 if size == SELF_PLAYED[-1] else 12_000
        train(model, torch.cat([solved, *[played] * repeats]), steps)
    save(rounded(model), Path(two_player.__file__).with_name("weights.json"))


def solved_deck(rng: Random) -> list[int]:
    if rng.random() < 0.04:
        return lopsided(rng, [1] * rng.randint(1, 8))
    if rng.random() < 0.03:
        return lopsided(rng, rng.choices(rng.choice([(-1, 1), (1, 2)]), k=rng.randint(2, 3)))
    if rng.random() < 0.3:
        return with_repeats(rng, rng.randint(5, 10))
    if rng.random() < 0.3:
        return [rng.randrange(3) for _ in range(rng.randint(8, 11))]
    return list(range(min(15, rng.randint(5, 20))))


def unsolved_deck(rng: Random) -> list[int]:
    if rng.random() < 0.15:
        values = range(rng.randint(-6, 0), rng.randint(2, 7))
        return lopsided(rng, rng.choices(values, k=rng.randint(3, 14)))
    if rng.random() < 0.5:
        return with_repeats(rng, rng.randint(11, 40))
    return list(range(rng.randint(16, 40)))


def with_repeats(rng: Random, size: int) -> list[int]:
    values = min(rng.randint(2, size - 1), rng.randint(2, size - 1))
    if rng.random() < 0.5:
        return [card % values for card in range(size)]
    return [rng.randrange(values) for _ in range(size)]


def lopsided(rng: Random, others: list[int]) -> list[int]:
    """These cards, among many zeros."""
    return others + [0] * (rng.randint(16, 40) - len(others))


def gather(size: int, matches: Iterable[Iterable[Example]]) -> torch.Tensor:
    """A row for each example: its features, and then its value."""
    found = islice(chain.from_iterable(matches), size)
    rows = (np.array([*features(position), ONE * value], np.float32) for position, value in found)
    return torch.from_numpy(np.stack(list(rows)) / ONE)


def new_model(inputs: int) -> torch.nn.Sequential:
    linear = [torch.nn.Linear(*sizes) for sizes in pairwise((inputs, *HIDDEN, 1))]
    return torch.nn.Sequential(
        *[part for layer in linear for part in (layer, torch.nn.ReLU())][:-1]
    )


def train(model: torch.nn.Sequential, rows: torch.Tensor, steps: int) -> None:
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.003, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.006, steps, pct_start=0.05)
    for _ in range(steps):
        loss = errors(model, rows[torch.randint(len(rows), (BATCH,))]).square().mean().sqrt()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
    with torch.no_grad():
        error = errors(model, rows[::10]).square().mean().sqrt()
    print(f"{len(rows)} examples: off by {100 * error:.2f} points, root mean square", flush=True)


def errors(model: torch.nn.Sequential, rows: torch.Tensor) -> torch.Tensor:
    return (1 + torch.tanh(model(rows[:, :-1])[:, 0])) / 2 - rows[:, -1]


def rounded(model: torch.nn.Sequential) -> list[list[list[int]]]:
    layers = (torch.cat([layer.weight.T, layer.bias[None]]) for layer in model[::2])
    return [(rows * 2**WEIGHT_BITS).round().int().tolist() for rows in layers]


def save(layers: list[list[list[int]]], path: Path) -> None:
    text = json.dumps(layers, separators=(",", ":")).replace("],", "],\n")
    path.write_text(text + "\n", encoding="ascii")


if __name__ == "__main__":
    main()
