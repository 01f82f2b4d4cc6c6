"""Bots against bots: one match of a series, and the rates that many of them add up to."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from tablee_engine.arena.calling import BotError, ask
from tablee_engine.arena.loading import find_bot
from tablee_engine.catalog import installed_games
from tablee_engine.game import Bot
from tablee_engine.shuffle import SEED_BYTES, Shuffler

Z = 1.96
"""Standard errors on each side of a 95% interval."""


@dataclass
class Outing:
    """How one entrant did in one match."""

    entrant: int
    side: str | None
    share: float = 0.0
    """Of the win, which a tie divides."""
    score: int = 0
    rounds: int = 0
    rounds_won: int = 0
    thinking: list[float] = field(default_factory=list)
    """The seconds that each of its moves took."""

    def timed(self, bot: Bot, clock: Callable[[], float]) -> Bot:
        def choose(*arguments: Any) -> Any:
            began = clock()
            action = bot(*arguments)
            self.thinking.append(clock() - began)
            return action

        return choose


class Series(NamedTuple):
    """The entrants are `bots`: one for each seat or, with fewer bots than seats, for each side."""

    game: str
    bots: tuple[str, ...]
    options: Mapping[str, Any]
    seed: int
    paired: bool = False
    """Each deal is played once for each entrant, so that all of them have had every place."""

    def play(self, clock: Callable[[], float], number: int) -> list[Outing]:
        """Play this match of the series. Raises `BotError`, and what `seat` does."""
        game = installed_games()[self.game]
        state, entrants, sides = self.seat(number)
        outings = {e: Outing(e, side) for e, side in zip(entrants, sides, strict=True)}
        bots = [outings[e].timed(find_bot(game, self.bots[e]), clock) for e in entrants]
        # Each seat has dice of its own, so that partners share nothing.
        dice = [Random(f"bot:{self.seed}:{self._deal(number)}:{seat}") for seat in range(len(bots))]
        rounds: Counter[str | None] = Counter()
        while (seat := game.turn(state)) is not None:
            knowledge, legal = game.knowledge(state, seat), game.legal(state)
            try:
                action = legal[ask(game, bots[seat], knowledge, legal, dice[seat])]
            except BotError as error:
                where = f"match {number + 1} of seed {self.seed}, in seat {seat}"
                raise BotError(f"{self.bots[entrants[seat]]} failed in {where}. {error}") from None
            step = game.apply(state, action)
            state = step.state
            if side := game.round_winner(step):
                rounds[side] += 1
        winners, scores = game.winners(state), game.scores(state)
        sharing = len({sides[seat] or seat for seat in winners})
        for seat, entrant in enumerate(entrants):
            outing = outings[entrant]
            outing.share, outing.score = 1 / sharing if seat in winners else 0.0, scores[seat]
            outing.rounds, outing.rounds_won = rounds.total(), rounds[outing.side]
        return list(outings.values())

    def seat(self, number: int) -> tuple[Any, list[int], tuple[str | None, ...]]:
        """A match's first state, with each seat's entrant and side.

        Raises `ValueError` if the bots don't fill the table.
        """
        game, count = installed_games()[self.game], len(self.bots)
        seats = min(max(count, game.min_seats), game.max_seats)
        shuffler = Shuffler(Random(f"deal:{self.seed}:{self._deal(number)}").randbytes(SEED_BYTES))
        # Always a room's first match: the bots go round, so the roles must not.
        state = game.start(game.types.read_options(self.options), seats, 0, shuffler).state
        sides: tuple[str | None, ...] = game.sides(state) or (None,) * seats
        names = [side for side in dict.fromkeys(sides) if side]
        if count not in (seats, len(names)):
            least, most = game.min_seats, game.max_seats
            by_seat = f"{least}" if least == most else f"{least} to {most}"
            by_side = f", or one for each of its {len(names)} sides" if names else ""
            raise ValueError(f"{game.title} takes a bot for each of {by_seat} seats{by_side}.")
        places = range(seats) if count == seats else [names.index(s or "") for s in sides]
        return state, [(place + number) % count for place in places], sides

    def _deal(self, number: int) -> int:
        return number // len(self.bots) if self.paired else number


class Interval(NamedTuple):
    """A mean, with its 95% interval."""

    mean: float
    low: float
    high: float
    samples: int


def rate(won: float, count: int) -> Interval:
    """Wilson's interval, which stays honest near 0 and 1. Shared wins only make it cautious."""
    middle = (won + Z * Z / 2) / (count + Z * Z)
    reach = Z * math.sqrt(won * (count - won) / count + Z * Z / 4) / (count + Z * Z)
    return Interval(won / count, max(0.0, middle - reach), min(1.0, middle + reach), count)


@dataclass
class Standing:
    """The sum of an entrant's outings."""

    matches: int = 0
    shares: float = 0.0
    points: int = 0
    squared_points: int = 0
    rounds: int = 0
    rounds_won: int = 0
    moves: int = 0
    thinking: float = 0.0
    longest_thought: float = 0.0

    def add(self, outing: Outing) -> None:
        self.matches += 1
        self.shares += outing.share
        self.points += outing.score
        self.squared_points += outing.score**2
        self.rounds += outing.rounds
        self.rounds_won += outing.rounds_won
        self.moves += len(outing.thinking)
        self.thinking += sum(outing.thinking)
        self.longest_thought = max([self.longest_thought, *outing.thinking])

    def match_rate(self) -> Interval:
        return rate(self.shares, self.matches)

    def round_rate(self) -> Interval:
        return rate(self.rounds_won, self.rounds)

    def score(self) -> Interval:
        count, mean = self.matches, self.points / self.matches
        variance = (count * self.squared_points - self.points**2) / count / max(1, count - 1)
        reach = Z * math.sqrt(variance / count)
        return Interval(mean, mean - reach, mean + reach, count)


def standings(matches: Iterable[list[Outing]]) -> dict[tuple[int, str | None], Standing]:
    """By entrant and side, in that order; the side None holds all of an entrant's matches."""
    found: dict[tuple[int, str | None], Standing] = defaultdict(Standing)
    for outings in matches:
        for outing in outings:
            for side in {None, outing.side}:
                found[outing.entrant, side].add(outing)
    return in_order(found)


def in_order(
    found: Mapping[tuple[int, str | None], Standing],
) -> dict[tuple[int, str | None], Standing]:
    return dict(sorted(found.items(), key=lambda item: (item[0][0], item[0][1] or "")))
