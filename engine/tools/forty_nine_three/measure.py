"""Prints the share of rounds that `hard` wins, and its gain over `normal` on the same deals.

python -m engine.tools.forty_nine_three.measure
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from statistics import fmean, stdev

from engine.tools.forty_nine_three.counter import counter
from engine.tools.forty_nine_three.luck import minority_wins
from engine.tools.forty_nine_three.majority_reply import signalling
from engine.tools.forty_nine_three.minority_reply import planning, pretending
from tablee_engine.forty_nine_three import FortyNineThree
from tablee_engine.game import Bot, at_random

BOTS: dict[str, Bot] = {
    **FortyNineThree.bots,
    "random": at_random,
    "counter": counter,
    "planning": planning,
    "pretending": pretending,
    "signalling": signalling,
}
DEALS = {
    "counter": 1200,
    "random": 1000,
    "easy": 1200,
    "beginner": 500,
    "normal": 800,
    "hard": 1500,
}
"""By opponent: most where the gains are small."""
BUILT_IN = ("random", "easy", "beginner", "normal", "hard")

Row = Sequence[str]


class Series:
    """A line-up names the bots in the order of play, with `*` for the one that is measured."""

    def __init__(self, seed: int, scale: float) -> None:
        self._seed, self._scale = seed, scale
        self._minority_wins = cache(self._play)

    def alone(self, line_up: str, deals: int) -> str:
        return interval(self._wins(line_up, "hard", deals, False))

    def compared(self, line_up: str, deals: int, mixed_signs: bool = False) -> Row:
        """What `hard` wins, and how much more that is than `normal` in its place."""
        if {"random", "beginner"} & set(line_up.split()[:2]):
            # Averaging over a blind seat's last card leaves far less noise.
            deals = deals * 2 // 5
        hard, normal = (self._wins(line_up, bot, deals, mixed_signs) for bot in ("hard", "normal"))
        return interval(hard), interval([a - b for a, b in zip(hard, normal, strict=True)], "+")

    def _wins(self, line_up: str, bot: str, deals: int, mixed_signs: bool) -> list[float]:
        numbers = range(max(2, round(deals * self._scale)))
        wins = [self._minority_wins(line_up.replace("*", bot), n, mixed_signs) for n in numbers]
        return wins if line_up.endswith("*") else [1 - won for won in wins]

    def _play(self, line_up: str, deal: int, mixed_signs: bool) -> float:
        bots = [BOTS[name] for name in line_up.split()]
        return minority_wins(bots, f"{self._seed}/{deal}", mixed_signs)


def replies(series: Series) -> Iterator[Row]:
    yield "best reply", "`hard` as", "it wins"
    yield "`signalling`", "minority", series.alone("signalling signalling *", 500)
    for reply in ("planning", "pretending"):
        yield f"`{reply}`", "majority", series.alone(f"* * {reply}", 500)


def sides(series: Series, mixed_signs: bool = False) -> Iterator[Row]:
    yield "opponent", "as minority", "gain", "as majority", "gain"
    for other, deals in ({"normal": 400, "beginner": 400} if mixed_signs else DEALS).items():
        minority = series.compared(f"{other} {other} *", deals, mixed_signs)
        yield f"`{other}`", *minority, *series.compared(f"* * {other}", deals, mixed_signs)


def partners(series: Series) -> Iterator[Row]:
    columns = {
        f"{order} `{partner}`": majority
        for partner in ("hard", "normal", "beginner")
        for order, majority in (("before", f"* {partner}"), ("after", f"{partner} *"))
    }
    yield "minority", *columns
    for other in BUILT_IN:
        line_ups = (f"{majority} {other}" for majority in columns.values())
        yield f"`{other}`", *(series.compared(line_up, DEALS[other])[1] for line_up in line_ups)


def interval(samples: Sequence[float], sign: str = "") -> str:
    """The mean in points, with its 95% interval."""
    return f"{100 * fmean(samples):{sign}.1f} ± {196 * stdev(samples) / len(samples) ** 0.5:.1f}"


TABLES: dict[str, Callable[[Series], Iterator[Row]]] = {
    "replies": replies,
    "sides": sides,
    "partners": partners,
    "mixed": partial(sides, mixed_signs=True),
}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--table", action="append", choices=TABLES, help="by default, all")
    parser.add_argument("--seed", type=int, default=493)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of deals")
    given = parser.parse_args(arguments)
    series = Series(given.seed, given.scale)
    for name in given.table or TABLES:
        print(f"\n{name}\n")
        for number, row in enumerate(TABLES[name](series)):
            print("|", " | ".join(row), "|", flush=True)
            if number == 0:
                print("| --- " * len(row) + "|")


if __name__ == "__main__":
    main()
