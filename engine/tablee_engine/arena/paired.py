"""Adds up a paired series. The matches of one deal are not independent, so a deal is one sample.

Each interval reckons with two more deals than were played, one good and one bad, so that a few
deals which happen to agree don't pass for certainty.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from tablee_engine.arena.series import Interval, Outing, Standing, Z, in_order

Deals = Counter[tuple[float, float]]
"""How many deals gave each total, out of each count: wins of matches, say."""


def rate_over_deals(deals: Deals) -> Interval:
    """The normal interval of a ratio. One of the two added deals is all won, and one all lost."""
    samples = deals.total()
    won = sum(total * times for (total, _), times in deals.items())
    played = sum(count * times for (_, count), times in deals.items())
    size = played / samples
    middle = (won + size) / (played + 2 * size)
    squares = _squares(deals + Counter([(0, size), (size, size)]), middle)
    # Close to Student's t, since the spread is itself an estimate.
    errors = Z + (Z**3 + Z) / (4 * (samples + 1))
    reach = errors * math.sqrt(squares) / (played + 2 * size)
    return Interval(won / played, max(0.0, middle - reach), min(1.0, middle + reach), samples)


def _squares(deals: Deals, mean: float) -> float:
    return sum(times * (total - mean * count) ** 2 for (total, count), times in deals.items())


@dataclass
class PairedStanding(Standing):
    """The sum of an entrant's outings, deal by deal."""

    wins_by_deal: Deals = field(default_factory=Counter)
    rounds_by_deal: Deals = field(default_factory=Counter)
    points_by_deal: Deals = field(default_factory=Counter)

    def add_deal(self, outings: Sequence[Outing]) -> None:
        deal = Standing()
        for outing in outings:
            deal.add(outing)
            self.add(outing)
        self.wins_by_deal[deal.shares, deal.matches] += 1
        self.rounds_by_deal[deal.rounds_won, deal.rounds] += 1
        self.points_by_deal[deal.points, deal.matches] += 1

    def match_rate(self) -> Interval:
        return rate_over_deals(self.wins_by_deal) if self._shares_deals else super().match_rate()

    def round_rate(self) -> Interval:
        return rate_over_deals(self.rounds_by_deal) if self._shares_deals else super().round_rate()

    def score(self) -> Interval:
        """Scores have no known limits: the added deals vary as one match does, and by a point."""
        deals, mean = self.points_by_deal.total(), self.points / self.matches
        added = 2 * (self.squared_points / self.matches - mean**2 + 1) / deals**2
        reach = Z * math.sqrt(_squares(self.points_by_deal, mean) / self.matches**2 + added)
        return Interval(mean, mean - reach, mean + reach, deals)

    @property
    def _shares_deals(self) -> bool:
        """With one match in each deal, as on one side of 49.3, its matches are independent."""
        return self.matches > self.wins_by_deal.total()


def paired_standings(
    matches: Iterable[list[Outing]], entrants: int
) -> dict[tuple[int, str | None], Standing]:
    """As `standings`, for matches that come in order, with one for each entrant to a deal."""
    found: dict[tuple[int, str | None], PairedStanding] = defaultdict(PairedStanding)
    remaining = iter(matches)
    while deal := list(islice(remaining, entrants)):
        rows = defaultdict(list)
        for outing in (outing for outings in deal for outing in outings):
            for side in {None, outing.side}:
                rows[outing.entrant, side].append(outing)
        for row, outings in rows.items():
            found[row].add_deal(outings)
    return in_order(found)
