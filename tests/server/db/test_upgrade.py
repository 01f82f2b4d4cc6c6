"""Migrating an embedded database: a private copy first, and the file unharmed if it can't be."""

import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tablee_server.db import folder
from tablee_server.db.schema import MIGRATIONS, VERSION, Migration
from tablee_server.runtime.errors import CannotStart
from tests.harness.paths import FIXTURES
from tests.harness.programs import unshare
from tests.harness.server import TABLEE
from tests.server.db.test_folder import is_private

FIXTURE = FIXTURES / "version-1-full.db"


@pytest.fixture
def data(tmp_path):
    (data := tmp_path / "données de Léa").mkdir()
    shutil.copy(FIXTURE, data / "tablee.db")
    return data


def contents(file):
    with closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as database:
        return database.execute("PRAGMA user_version").fetchone(), list(database.iterdump())


def test_a_copy_is_kept_once_and_the_log_says_where(serve, data):
    (data / "before-upgrade-from-format-1.db.77.part").write_text("left by a kill")
    server = serve(data=data)
    (copy,) = data.glob("before-upgrade*")
    assert repr(str(copy)) in server.log
    assert contents(copy) == contents(FIXTURE) and is_private(copy)
    assert contents(data / "tablee.db")[0] == (VERSION,)
    assert server.restart().log.count("kept a copy") == 1


def test_a_new_database_needs_no_copy(serve):
    assert not list(serve().data.glob("before-upgrade*"))


async def test_the_release_opens_the_copy_with_all_that_a_kill_left_in_the_log(
    release, serve, connect, tmp_path
):
    server = serve(env=release.env)
    anna = await connect(server, "Anna")
    room = await anna.create("devine")
    server.env = {}
    server.restart()
    (back := tmp_path / "back").mkdir()
    shutil.copy(server.data / "before-upgrade-from-format-1.db", back / "tablee.db")
    anna = await connect(serve(env=release.env, data=back), token=anna.token)
    assert anna.welcome["rooms"] == [room]


def test_a_disk_with_no_room_for_the_copy_is_refused_and_nothing_changes(data, tmp_path):
    (small := tmp_path / "small").mkdir()
    script = """
        mount -t tmpfs -o size=1m none "$SMALL" && cp "$DATA/tablee.db" "$SMALL" || exit
        "$@" serve --host 127.0.0.1 --port 0 --no-announce --data "$SMALL"
        echo $?; cmp "$DATA/tablee.db" "$SMALL/tablee.db" && ls "$SMALL"
    """
    variables = [f"SMALL={small}", f"DATA={data}"]
    command = [*unshare("-m"), "env", *variables, "sh", "-c", script, "sh", *TABLEE]
    run = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert run.stdout.split() == ["1", "tablee.db", "tablee.lock"], run.stderr
    (line,) = run.stderr.splitlines()
    assert "needs 33 MB free" in line and "has 0 MB" in line


def test_a_migration_that_fails_is_undone_with_those_before_it(data, monkeypatch):
    monkeypatch.setattr(folder, "MIGRATIONS", (*MIGRATIONS, Migration("DROP TABLE absent")))
    monkeypatch.setattr(folder, "VERSION", VERSION + 1)
    with pytest.raises(CannotStart, match=r"Can't upgrade .*no such table.* left as it was"):
        folder.DataFolder(data).open()
    assert contents(data / "tablee.db") == contents(FIXTURE)
