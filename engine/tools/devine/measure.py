"""Measures what a bot gives away against perfect play, and how well reviews judge.

    python -m engine.tools.devine.measure hard normal --deck 10 --deck 12 --deck 5+5+5

At each of its moves, a bot throws away the gap between the best action and its own. The sum over a
match is, on average, what it wins below 50%, without the luck that counting wins would add. A deck
that is too large to solve is refereed by a deeper search instead, which sees only part of the loss.
"""

import argparse
import statistics
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from engine.tools.devine import solver
from tablee_engine.devine import Devine
from tablee_engine.devine.two_player import lookahead
from tablee_engine.devine.view import Knowledge
from tablee_engine.game import Bot
from tablee_engine.review import note
from tablee_engine.shuffle import SEED_BYTES, Shuffler
from tablee_protocol.games.devine import Action, Options

GAME = Devine()
REFEREE_EFFORT = 8000
BLUNDER = 0.03
"""A review should point out a move that throws away this much."""


@dataclass
class Findings:
    losses: list[float] = field(default_factory=list)
    """For each match, in points of winning chance."""
    seconds: list[float] = field(default_factory=list)
    """For each of the bot's moves."""
    perfect_blamed: list[bool] = field(default_factory=list)
    """For each perfect move, whether a review calls it a mistake."""
    blunders_blamed: list[bool] = field(default_factory=list)


def measure(bot: Bot, deck: Sequence[int], matches: int, seed: int, reviews: bool) -> Findings:
    referee = solver.values if solver.can_solve(deck) else _deeper_search
    findings, rng = Findings(), Random(seed)
    for match in range(matches):
        shuffler = Shuffler(Random(f"{seed}:{match}").randbytes(SEED_BYTES))
        # The bot has seat 0, and the first move goes round.
        state = GAME.start(Options(deck=tuple(deck)), 2, match, shuffler).state
        findings.losses.append(0.0)
        while (seat := GAME.turn(state)) is not None:
            known, legal = GAME.knowledge(state, seat), GAME.legal(state)
            values = dict(zip(legal, referee(known, legal), strict=True))
            best = action = max(legal, key=values.__getitem__)
            if seat == 0:
                began = time.process_time()
                action = bot(known, legal, rng)
                findings.seconds.append(time.process_time() - began)
            lost = values[best] - values[action]
            findings.losses[-1] += 100 * lost
            if reviews and (seat == 1 or lost >= BLUNDER):
                blamed = note(GAME, known, legal, action, rng).thrown_away is not None
                (findings.perfect_blamed if seat else findings.blunders_blamed).append(blamed)
            state = GAME.apply(state, action).state
    return findings


def _deeper_search(known: Knowledge, legal: Sequence[Action]) -> list[float]:
    return [estimate.value for estimate in lookahead.estimates(known, legal, REFEREE_EFFORT)]


def _report(findings: Findings) -> str:
    losses, seconds = findings.losses, findings.seconds
    reach = 1.96 * statistics.stdev(losses) / len(losses) ** 0.5
    text = (
        f"gives away {statistics.mean(losses):.3f} ± {reach:.3f} points a match; a move takes "
        f"{1000 * statistics.mean(seconds):.1f} ms, and at most {1000 * max(seconds):.0f}"
    )
    if perfect := findings.perfect_blamed:
        blunders = findings.blunders_blamed
        text += f"; reviews blame {sum(perfect)} of {len(perfect)} perfect moves"
        text += f", and {sum(blunders)} of {len(blunders)} blunders"
    return text


def _deck(text: str) -> list[int]:
    numbers = [int(number) for number in text.split("+")]
    copies = numbers if len(numbers) > 1 else [1] * numbers[0]
    return [value for value, count in enumerate(copies, 1) for _ in range(count)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("bots", nargs="+", choices=GAME.bots)
    parser.add_argument("--deck", type=_deck, action="append", help="a size, or copies: 5+5+5")
    parser.add_argument("--matches", type=int, default=400)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--reviews", action="store_true", help="also check what reviews say")
    asked = parser.parse_args()
    for deck in asked.deck or [Options().deck]:
        for name in asked.bots:
            findings = measure(GAME.bots[name], deck, asked.matches, asked.seed, asked.reviews)
            print(
                f"{len(deck)} cards of {len(set(deck))} values: {name} {_report(findings)}",
                flush=True,
            )


if __name__ == "__main__":
    main()
