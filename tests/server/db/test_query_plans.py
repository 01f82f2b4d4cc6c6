"""No query that a request waits for grows with the data, and neither does a step of expiry."""

import ast
import re

import pytest

from tablee_server.db import expiry
from tests.harness.application import FlakySqlite
from tests.harness.paths import ROOT
from tests.harness.queries import every_query

SMALL = {
    "tickets",
    "probe",
    "expiry",
    "rooms_that_never_pause",
    "running_tournaments",
    "open_reports",
}
"""Tables and partial indexes that hold only what is going on now."""
SUBQUERIES = {"latest", "own_seats", "a", "b", "more", "next", "CONSTANT"}


@pytest.fixture
async def database(tmp_path):
    yield (database := FlakySqlite(tmp_path))
    await database.close()


def plan(database, query):
    rows = database.query(f"EXPLAIN QUERY PLAN {query.sql}", *query.arguments)
    return [row[-1] for row in rows]


async def test_every_query_of_the_stores_is_among_those_checked(database):
    made = {query.place for query in await every_query(database)}
    server = ROOT / "server/tablee_server"
    files = [
        *server.glob("rooms/*.py"),
        *server.glob("features/*/**/*.py"),
        server / "db/expiry.py",
    ]
    calls = [
        (str(file), call.lineno, call.end_lineno)
        for file in files
        for call in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(call, ast.Call)
        and re.search(r"database\.(read|scan)$", ast.unparse(call.func))
    ]
    assert len(calls) > 30
    for file, first, last in calls:
        assert any((file, line) in made for line in range(first, last + 1)), (file, first)


async def test_only_a_scan_goes_through_a_whole_table(database):
    for query in await every_query(database):
        for step in plan(database, query) if query.kind != "scan" else ():
            assert "AUTOMATIC" not in step, query.sql
            if step.startswith("SCAN"):
                assert set(step.split()) & (SMALL | SUBQUERIES), (step, query.sql)


async def test_a_players_rooms_and_matches_are_read_from_the_latest_and_never_all(database):
    theirs = [
        query
        for query in await every_query(database)
        if query.kind != "scan" and any("_by_player" in step for step in plan(database, query))
    ]
    assert len({query.sql for query in theirs}) >= 6
    for query in theirs:
        if "NOT EXISTS" not in query.sql:
            innermost = re.findall(r"\(([^()]*player = \$1[^()]*)\)", query.sql)
            assert innermost and all("LIMIT" in part for part in innermost), query.sql


async def test_each_step_of_expiry_keeps_to_a_window_of_its_table(database):
    steps = [q for q in await every_query(database) if q.place[0] == expiry.__file__]
    due = [q for q in steps if q.kind == "scan" and not q.sql.startswith("SELECT max")]
    assert len({query.sql for query in due}) == 14
    for query in due:
        assert re.search(r"\((\w+)>\? AND \1<\?\)", plan(database, query)[0]), query.sql
