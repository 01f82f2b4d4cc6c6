"""Seating, by its properties."""

import asyncio
from collections import Counter
from itertools import combinations, pairwise, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablee_server.features.tournaments.seating import seat, table_sizes
from tests.harness.seatings import repeats, seated_evening


@st.composite
def tables_wanted(draw):
    """A size, and the range of a game that allows it."""
    least, wanted, most = sorted(draw(st.lists(st.integers(1, 6), min_size=3, max_size=3)))
    return wanted, least, most


@given(st.integers(1, 200), tables_wanted())
def test_tables_are_equal_and_have_bots_only_if_the_game_cannot_do_without(people, wanted):
    size, least, most = wanted
    sizes = table_sizes(people, *wanted, duplicate=False)
    counts, fewest = [one.people for one in sizes], max(least, min(2, size))
    assert sum(counts) == people and max(counts) - min(counts) <= 1
    assert all(fewest <= one.seats <= most for one in sizes)
    if any(one.people < one.seats for one in sizes):
        assert not any(n * fewest <= people <= n * most for n in range(1, people + 1))
    elif people % size == 0:
        assert set(counts) == {size}


@given(st.integers(1, 200), tables_wanted())
def test_duplicate_has_two_tables_or_more_and_all_of_one_size(people, wanted):
    sizes = table_sizes(people, *wanted, duplicate=True)
    counts = [one.people for one in sizes]
    assert len(sizes) >= 2 and {one.seats for one in sizes} == {wanted[0]}
    assert sum(counts) == people and max(counts) - min(counts) <= 1
    assert len(sizes) == 2 or (len(sizes) - 1) * wanted[0] < people


@settings(max_examples=25)
@given(st.integers(2, 40), tables_wanted(), st.booleans(), st.integers())
def test_everyone_sits_once_and_bots_fall_on_people_in_turn(people, wanted, duplicate, seed):
    turns = Counter({f"p{number}": 0 for number in range(people)})
    for tables in (stages := seated_evening(people, wanted, 4, seed, duplicate)):
        assert sorted(player for table in tables for player in table.people) == sorted(turns)
        turns.update(player for table in tables if None in table.seats for player in table.people)
        assert max(turns.values()) - min(turns.values()) <= 1
    assert stages == seated_evening(people, wanted, 4, seed, duplicate)


@pytest.mark.parametrize(
    ("people", "size", "stages"),
    [(6, 2, 3), (9, 3, 4), (14, 2, 5), (15, 3, 4), (60, 4, 5), (200, 5, 8)],
)
def test_no_meeting_is_repeated_while_that_can_be_helped(people, size, stages):
    for seed in range(3):
        assert repeats(seated_evening(people, (size, 1, 5), stages, seed)) == 0


@settings(max_examples=10)
@given(st.sampled_from([2, 3]), st.integers(2, 6), st.integers())
def test_six_people_repeat_as_few_meetings_as_any_seating_would(size, stages, seed):
    *past, last = seated_evening(6, (size, 1, 5), stages, seed)
    met = Counter(
        pair
        for tables in past
        for table in tables
        for pair in combinations(sorted(table.people), 2)
    )

    def cost(order):
        groups = (sorted(order[start : start + size]) for start in range(0, 6, size))
        return sum(met[pair] for group in groups for pair in combinations(group, 2))

    chosen = [player for table in last for player in table.people]
    assert cost(chosen) == min(map(cost, permutations(chosen)))


@given(st.lists(st.integers(0, 30), min_size=2, max_size=40), st.integers(2, 5), st.text())
def test_with_no_meeting_to_avoid_people_sit_by_standing(scores, size, seed):
    points = {f"p{number}": score for number, score in enumerate(scores)}
    sizes = table_sizes(len(points), size, 1, 5, duplicate=False)
    tables = asyncio.run(seat(points, sizes, dict.fromkeys(range(1, 6), 0), [], seed))
    spans = sorted((min(map(points.get, t)), max(map(points.get, t))) for t in tables)
    assert all(low[1] <= high[0] for low, high in pairwise(spans))


@settings(max_examples=25)
@given(st.integers(2, 30), st.integers(2, 5), st.integers())
def test_at_each_table_whoever_has_started_least_starts(people, size, seed):
    starts = Counter()
    for tables in seated_evening(people, (size, 1, 5), 4, seed):
        for table in tables:
            assert starts[table.seats[table.first]] == min(starts[p] for p in table.people)
        starts.update(table.seats[table.first] for table in tables)
