"""Makes repeated matches between the same two players count for less and less.

Two players start with some credit. A match counts in proportion to what is left, and uses up as
much as it counts. Time gives it back, but only to those who also play other people.
"""

from collections.abc import Mapping
from itertools import permutations

from tablee_server.db.expiry import DAY_MS
from tablee_server.features.ratings.store import RatedMatch

CREDIT = 8.0
"""In matches. All the matches of two people who meet nobody else add up to this."""
FULL_WEIGHT_FROM = 5.0
DAYS_FOR_A_CREDIT = 2

BySeats = Mapping[tuple[int, int], float]
"""For each two seats that play against each other, in both orders."""


def credits(match: RatedMatch, opponents_needed: int) -> BySeats:
    """What they have before this match."""
    # On a very small server, to have met everyone is enough.
    found, needed = {}, min(opponents_needed, match.population - 1)
    for (a, one), (b, other) in permutations(enumerate(match.seats), 2):
        if one.side and one.side == other.side:
            continue
        credit, met = match.rivals.get((one.player, other.player), (CREDIT, match.ended))
        if min(one.rating.opponents, other.rating.opponents) >= needed:
            credit += max(0, match.ended - met) / (DAYS_FOR_A_CREDIT * DAY_MS)
        found[a, b] = min(CREDIT, credit)
    return found


def weights(before: BySeats) -> BySeats:
    return {seats: min(1, credit / FULL_WEIGHT_FROM) for seats, credit in before.items()}


def left(before: BySeats) -> BySeats:
    return {seats: before[seats] - weight for seats, weight in weights(before).items()}
