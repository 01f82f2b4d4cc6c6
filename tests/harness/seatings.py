"""Evenings that are only seated: each table's winner is drawn by lot."""

import asyncio
from collections import Counter
from itertools import combinations
from random import Random

from tablee_server.features.tournaments.model import Table
from tablee_server.features.tournaments.seating import seat, table_sizes


def seated_evening(people, wanted, stages, seed, duplicate=False):
    """Each stage's tables. `wanted` is their size, then the game's fewest and most seats."""
    rng, evening = Random(seed), []
    points = {f"p{number}": 0.0 for number in range(people)}
    sizes = table_sizes(people, *wanted, duplicate)
    first = {size.seats: size.seats - 1 for size in sizes}
    for stage in range(stages):
        past = [table for tables in evening for table in tables]
        seated = asyncio.run(seat(points, sizes, first, past, f"{seed} {stage}"))
        evening.append([Table("", seats, first[len(seats)]) for seats in seated])
        for seats in seated:
            if winner := rng.choice(seats):
                points[winner] += len(seats)
    return evening


def repeats(evening):
    """The meetings of two people who had met before."""
    tables = (sorted(table.people) for stage in evening for table in stage)
    met = Counter(pair for people in tables for pair in combinations(people, 2))
    return met.total() - len(met)
