"""The log is moved into the file beside the commits, stays short, and loses nothing."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from tablee_server.db import checkpoints
from tablee_server.db.database import Statement
from tablee_server.db.sqlite import Sqlite
from tests.harness.waiting import until


@pytest.fixture
async def database(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoints, "ROWS", 10)
    monkeypatch.setattr(checkpoints, "LOG_PAGES", 100)
    yield (database := Sqlite(tmp_path))
    await database.close()


def store(database, *names):
    """Each takes a page of its own."""
    sql = "INSERT INTO reviews VALUES ($1, $2)"
    return database.write(*(Statement(sql, (str(name), "x" * 3000)) for name in names))


def in_the_file_itself(folder):
    """SQLite opens it, so that closing it leaves this process its locks."""
    uri = f"{(folder / 'tablee.db').as_uri()}?immutable=1"
    with closing(sqlite3.connect(uri, uri=True)) as file:
        return file.execute("SELECT count(*) FROM reviews").fetchone()[0]


def traced(database, on_checkpoint):
    def trace(sql):
        if "wal_checkpoint" in sql:
            on_checkpoint()

    database._checkpointer._connection.set_trace_callback(trace)


async def at_rest(database):
    await until(lambda: database._checkpointer._task is None)


async def test_commits_go_on_during_a_checkpoint(database, tmp_path):
    began, may_end = threading.Event(), threading.Event()
    traced(database, lambda: (began.set(), may_end.wait(60)))
    await store(database, *range(10))
    await until(began.is_set)
    await store(database, "meanwhile")
    assert in_the_file_itself(tmp_path) == 0
    may_end.set()
    await at_rest(database)
    assert in_the_file_itself(tmp_path) == 11


async def test_a_few_rows_wait_for_a_while_and_no_longer(database, tmp_path):
    await store(database, "first")
    await at_rest(database)
    assert in_the_file_itself(tmp_path) == 0
    database._checkpointer._due_at -= checkpoints.SECONDS
    await store(database, "second")
    await at_rest(database)
    assert in_the_file_itself(tmp_path) == 2


async def test_the_log_begins_again_even_if_a_commit_falls_in_each_checkpoint(database, tmp_path):
    checkpointer, loop = database._checkpointer, asyncio.get_running_loop()
    checkpoint, others = checkpointer._checkpoint, iter(range(1000, 2000))

    async def another():
        await store(database, next(others))

    def overtaken(mode):
        if threading.current_thread().name != "sqlite-checkpointer":
            return checkpoint(mode)
        # While this reads, the commit can't begin the log again, as if it had come in the midst.
        with closing(sqlite3.connect(tmp_path / "tablee.db")) as reader:
            reader.executescript("BEGIN; SELECT count(*) FROM reviews")
            counts = checkpoint(mode)
            asyncio.run_coroutine_threadsafe(another(), loop).result()
        checkpointer._version = checkpointer._data_version()
        return counts

    checkpointer._checkpoint = overtaken
    for first in range(0, 600, 20):
        await store(database, *range(first, first + 20))
        await at_rest(database)
    assert (tmp_path / "tablee.db-wal").stat().st_size < 2 * checkpoints.LOG_PAGES * 4096
    assert await database.read("PRAGMA integrity_check") == [("ok",)]
    assert await database.read("SELECT count(*) FROM reviews") == [(next(others) - 400,)]


async def test_no_checkpoint_starts_on_a_log_that_is_wholly_in_the_file(database):
    """Older versions of SQLite could then damage the database."""
    made = []
    traced(database, lambda: made.append(True))
    await store(database, *range(10))
    await at_rest(database)
    await database.write(*[Statement("UPDATE probe SET writes = writes", ())] * 10)
    await at_rest(database)
    assert len(made) == 1


async def test_a_file_that_is_copied_over_the_database_is_left_as_it_is(database, tmp_path):
    await database.back_up(backup := tmp_path / "backup.db")
    (tmp_path / "tablee.db").write_bytes(backup.read_bytes())
    await store(database, *range(10))
    await at_rest(database)
    assert database.fault == "tablee.db was overwritten"
    assert (tmp_path / "tablee.db").read_bytes() == backup.read_bytes()


async def test_many_commits_of_few_rows_are_followed_by_a_checkpoint_too(
    database, tmp_path, monkeypatch
):
    monkeypatch.setattr(checkpoints, "COMMITS", 2)
    for letter in "ab":
        await database.write(Statement("UPDATE probe SET padding = $1", (letter * 500_000,)))
    await at_rest(database)
    assert (tmp_path / "tablee.db").stat().st_size > 500_000


async def test_a_long_reader_holds_up_no_commit_and_the_log_is_moved_after_it(database, tmp_path):
    with closing(sqlite3.connect(tmp_path / "tablee.db")) as reader:
        reader.executescript("BEGIN; SELECT count(*) FROM reviews")
        await store(database, *range(200))
        await at_rest(database)
        assert in_the_file_itself(tmp_path) == 0
    await store(database, *range(200, 210))
    await at_rest(database)
    assert in_the_file_itself(tmp_path) == 210
