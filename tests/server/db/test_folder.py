"""The embedded database's folder, as an operator meets it."""

import shutil
import socket
import sqlite3
import stat
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from tablee_server.db.schema import VERSION
from tests.harness.paths import FIXTURES
from tests.harness.server import TABLEE, WINDOWS, Server
from tests.harness.tables import Tables


def refusal(folder, **settings):
    """The one line with which a server refuses to start."""
    server = Server(folder, **settings).launch()
    assert server.process.wait(60) == 1
    (line,) = server.log.splitlines()
    return line


def is_private(file):
    """On Windows a file has no mode, and is as private as its folder."""
    return WINDOWS or stat.S_IMODE(file.stat().st_mode) == 0o600


def backup(*arguments):
    return subprocess.run([*TABLEE, "backup", *arguments], capture_output=True, text=True)


def test_a_port_in_use_gets_one_line_that_says_what_to_do(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in refusal(tmp_path, port=taken.getsockname()[1])


def test_a_folder_that_cannot_be_written_gets_one_line_that_says_what_to_do(tmp_path):
    (tmp_path / "file").touch()
    assert "--data" in refusal(tmp_path, data=tmp_path / "file" / "data")


async def test_a_second_server_on_the_same_folder_is_refused(serve, connect, tmp_path):
    first = serve()
    assert "Another server" in refusal(tmp_path, data=first.data)
    await connect(first, "Anna")


def overwritten(file):
    file.write_bytes(b"not a database" * 1000)


def cut_short(file):
    file.write_bytes(file.read_bytes()[:10_000])


def scribbled_on(file):
    content = file.read_bytes()
    file.write_bytes(content[:8192] + b"\xff" * 8192 + content[16_384:])


def newer(file):
    with closing(sqlite3.connect(file)) as database:
        database.execute(f"PRAGMA user_version = {VERSION + 1}")


def foreign(file):
    file.unlink()
    with closing(sqlite3.connect(file)) as database:
        database.execute("CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (overwritten, "is damaged"),
        (cut_short, "is damaged"),
        (scribbled_on, "is damaged"),
        (newer, "newer Tablée"),
        (foreign, "is not Tablée's"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_and_left_untouched(tmp_path, spoil, said):
    file = Path(shutil.copy(FIXTURES / "version-1.db", tmp_path / "tablee.db"))
    spoil(file)
    before = file.read_bytes()
    assert said in refusal(tmp_path, data=tmp_path)
    assert file.read_bytes() == before


async def test_a_database_of_version_1_opens_whole(serve, connect, tmp_path):
    shutil.copy(FIXTURES / "version-1.db", tmp_path / "tablee.db")
    forever = {f"keep_{what}_days": 36500 for what in ("rooms", "records", "players")}
    anna = await connect(serve(data=tmp_path, **forever), token="the token of Anna")
    history = await anna.do("history")
    assert sorted(room["status"] for room in history["rooms"]) == ["finished", "playing", "waiting"]
    assert [(rating["game"], rating["matches"]) for rating in history["ratings"]] == [("devine", 1)]
    (match,) = history["matches"]
    replay = await anna.do("replay", match_id=match["match_id"])
    assert replay["positions"][-1]["scores"] == match["result"]["scores"]
    room = next(room["room"] for room in history["rooms"] if room["status"] == "playing")
    await anna.do("join", room=room)
    update = await anna.next("update")
    assert (update["game"], update["seq"], len(update["view"]["plays"])) == ("49.3", 7, 6)
    await anna.do("move", room=room, seq=7, action=update["legal"][0])


async def test_a_backup_made_during_play_restores_to_a_server_that_plays_on(serve, tmp_path):
    server = serve("--no-rate-limits")
    restored = tmp_path / "restored"
    restored.mkdir()
    async with Tables(lambda: server.ws, 4) as tables:
        await tables.all_move()
        saved = dict(tables.ledger.acknowledged)
        assert backup(tmp_path / "copy.db", "--data", server.data).returncode == 0
        await tables.all_move()
    assert "exists already" in backup(tmp_path / "copy.db", "--data", server.data).stderr
    assert "no database" in backup(tmp_path / "other.db", "--data", restored).stderr
    shutil.copy(tmp_path / "copy.db", restored / "tablee.db")
    with closing(sqlite3.connect(restored / "tablee.db")) as copy:
        assert saved.keys() <= set(copy.execute("SELECT room, seq FROM moves"))
    server = serve("--no-rate-limits", data=restored)
    async with tables.afresh() as resumed:
        await resumed.all_move()
