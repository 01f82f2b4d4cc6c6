"""Who sits with whom at a stage. The same past and the same seed give the same tables.

In order: bots fall on people in turn, meetings are not repeated, and people meet their equals.
Within a table, whoever has started least starts.
"""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import NamedTuple

from tablee_server.features.tournaments.model import Table

NEIGHBOURS = 20
"""How far up and down the standings someone looks for another seat, and one more for each
person whom they have met."""
EFFORT = 12_000
"""The exchanges that are weighed before the best tables so far are taken."""
_BOT_TURN, _REPEAT = 10**18, 10**12


class Size(NamedTuple):
    people: int
    seats: int


def table_sizes(people: int, wanted: int, least: int, most: int, duplicate: bool) -> list[Size]:
    """As equal as they can be, the fullest first. `least` and `most` are the game's."""
    count, fewest = -(-people // wanted), max(least, min(2, wanted))
    if duplicate:
        count = max(2, count)
    elif people // count < fewest and count > 1 and -(-people // (count - 1)) <= most:
        # Larger tables than were wanted are better than bots.
        count -= 1
    shares = [people // count + (table < people % count) for table in range(count)]
    return [Size(share, wanted if duplicate else max(share, fewest)) for share in shares]


async def seat(
    points: Mapping[str, float],
    sizes: Sequence[Size],
    first: Mapping[int, int],
    past: Sequence[Table],
    seed: str,
) -> list[tuple[str | None, ...]]:
    """Each table's players by seat, with None for a bot. The best table comes first.

    `points` has everyone to seat, and `first` the seat that starts, by a table's number of seats.
    It waits for nothing, but lets other tasks run during its search.
    """
    rng = Random(seed)
    people = sorted(rng.sample(sorted(points), len(points)), key=points.__getitem__, reverse=True)
    starts = Counter(table.seats[table.first] for table in past)
    seated = []
    groups = await _Grouping(people, points, sizes, past).best(rng)
    for size, group in zip(sizes, groups, strict=True):
        seats: list[str | None] = [*(people[one] for one in group)]
        seats += [None] * (size.seats - size.people)
        rng.shuffle(seats)
        starter = min(seats, key=lambda player: (player is None, starts[player]))
        seats.remove(starter)
        seats.insert(first[size.seats], starter)
        seated.append(tuple(seats))
    return sorted(seated, key=lambda seats: -max((points[p] for p in seats if p), default=-1))


class _Grouping:
    """A local search that exchanges two people at a time. Each is known by their standing."""

    def __init__(
        self,
        people: Sequence[str],
        points: Mapping[str, float],
        sizes: Sequence[Size],
        past: Sequence[Table],
    ) -> None:
        place = {player: index for index, player in enumerate(people)}
        self._levels = [round(10 * points[player]) for player in people]
        self._with_bots = [size.people < size.seats for size in sizes]
        self._bot_turns = [0] * len(people)
        self._met: list[dict[int, int]] = [defaultdict(int) for _ in people]
        for table in past:
            for one in (group := [place[player] for player in table.people if player in place]):
                self._bot_turns[one] += None in table.seats
                for other in group:
                    self._met[one][other] += 1
        in_turn = sorted(range(len(people)), key=lambda one: (-self._bot_turns[one], one))
        cut = sum(size.people for size in sizes if size.people == size.seats)
        waiting = iter(sorted(in_turn[:cut]) + sorted(in_turn[cut:]))
        self._groups = [[next(waiting) for _ in range(size.people)] for size in sizes]
        self._table = {one: table for table, group in enumerate(self._groups) for one in group}
        self._effort = 0

    async def best(self, rng: Random) -> list[list[int]]:
        await self._improve(self._repeating())
        while self._effort < EFFORT and len(self._groups) > 1 and (stuck := self._repeating()):
            # No one exchange helps, so make a bad one and see where that leads.
            one, self._effort = rng.choice(stuck), self._effort + len(self._table)
            if not (others := self._others(one)):
                continue
            kept = [list(group) for group in self._groups], dict(self._table)
            change = self._change(one, other := rng.choice(others))
            moved = self._exchange(one, other)
            if change + await self._improve(p for p in moved if p not in (one, other)) > 0:
                self._groups, self._table = kept
        return self._groups

    async def _improve(self, unsettled: Iterable[int]) -> int:
        """Make each one's best exchange until none helps. Gives the change in cost."""
        total, waiting = 0, dict.fromkeys(unsettled)
        while waiting and self._effort < 2 * EFFORT:
            await asyncio.sleep(0)
            one, _ = waiting.popitem()
            self._effort += len(others := self._others(one))
            change, other = min(((self._change(one, o), o) for o in others), default=(0, one))
            if change < 0:
                total += change
                waiting |= dict.fromkeys(self._exchange(one, other))
        return total

    def _repeating(self) -> list[int]:
        pairs = ((one, other) for group in self._groups for one in group for other in group)
        return sorted({one for one, other in pairs if one != other and other in self._met[one]})

    def _others(self, one: int) -> list[int]:
        reach = NEIGHBOURS + len(self._met[one])
        near = range(max(0, one - reach), min(len(self._table), one + reach + 1))
        return [other for other in near if self._table[other] != self._table[one]]

    def _change(self, one: int, other: int) -> int:
        here, there = self._table[one], self._table[other]
        after = self._cost(one, there, other) + self._cost(other, here, one)
        return after - self._cost(one, here, one) - self._cost(other, there, other)

    def _cost(self, one: int, table: int, in_place_of: int) -> int:
        met, levels = self._met[one], self._levels
        cost = _BOT_TURN * self._bot_turns[one] * self._with_bots[table]
        for other in self._groups[table]:
            if other != in_place_of:
                cost += _REPEAT * met.get(other, 0) + (levels[one] - levels[other]) ** 2
        return cost

    def _exchange(self, one: int, other: int) -> list[int]:
        """Gives the people of both tables."""
        here, there = self._groups[self._table[one]], self._groups[self._table[other]]
        here[here.index(one)], there[there.index(other)] = other, one
        self._table[one], self._table[other] = self._table[other], self._table[one]
        return here + there
