"""An operator's ordinary accidents: none of them loses data in silence."""

import gzip
import os
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.harness.paths import FIXTURES
from tests.harness.programs import program, unshare
from tests.harness.server import TABLEE, Server
from tests.harness.waiting import until
from tests.server.db.test_folder import (
    cut_short,
    foreign,
    is_private,
    newer,
    overwritten,
    refusal,
    scribbled_on,
)


def tablee(*arguments, **options):
    env = os.environ | {"PYTHONIOENCODING": "utf-8"}
    return subprocess.run([*TABLEE, *map(str, arguments)], capture_output=True, env=env, **options)


def restore(file, data, **options):
    run = tablee("restore", file, "--data", data, **options)
    assert run.returncode == 0, run.stderr
    return run.stdout.decode()


def names(file):
    with closing(sqlite3.connect(file)) as database:
        return sorted(name for (name,) in database.execute("SELECT name FROM players"))


def failing(server):
    return until(lambda: (storage := server.get_json("healthz")["storage"]) != "ok" and storage)


def folder_deleted(data):
    shutil.rmtree(data)


def folder_emptied(data):
    for file in data.iterdir():
        file.unlink()


def folder_replaced(data):
    shutil.rmtree(data)
    data.mkdir()
    shutil.copy(FIXTURES / "version-1.db", data / "tablee.db")


def file_deleted(data):
    (data / "tablee.db").unlink()


def log_deleted(data):
    (data / "tablee.db-wal").unlink()


@pytest.mark.parametrize(
    "mishap", [folder_deleted, folder_emptied, folder_replaced, file_deleted, log_deleted]
)
async def test_a_database_that_goes_is_noticed_and_saved_with_all_that_was_acknowledged(
    serve, connect, mishap
):
    server = serve()
    anna = await connect(server, "Anna")
    room = await anna.create("devine")
    mishap(server.data)
    seconds = 100
    while (reply := await anna.ask("configure", room=room, turn_seconds=seconds + 1))[
        "type"
    ] == "ok":
        seconds += 1
    assert reply["code"] == "unavailable" and "tablee.db" in await failing(server)
    rescued = (await until(lambda: re.search(r"is rescued .* file='(.*?)'", server.log)))[1]
    server.kill()
    if (server.data / "tablee.db").exists():
        with Server(server.folder / "again", data=server.data) as stale:
            assert "has not been restored" in stale.log
    else:
        assert rescued in refusal(server.folder / "again", data=server.data)

    restore(rescued, server.data)
    anna = await connect(server.start(), token=anna.token)
    await anna.do("join", room=room)
    assert ((await anna.next("room"))["turn_seconds"] or 100) == seconds
    assert "has not been restored" not in server.log


async def test_a_folder_that_is_moved_back_plays_on_and_leaves_no_stale_copy(serve, connect):
    server = serve()
    anna = await connect(server, "Anna")
    moved = server.data.rename(server.folder / "moved")
    await until(lambda: "is rescued" in server.log)
    moved.rename(server.data)
    await until(lambda: server.get_json("healthz")["status"] == "ok")
    await anna.create("devine")
    assert not list(server.folder.rglob("*rescued*"))


async def test_another_programs_vacuum_raises_no_alarm(serve, connect):
    server = serve()
    anna = await connect(server, "Anna")
    noted = (note := server.data / "tablee.db-mark").read_bytes()
    with closing(sqlite3.connect(server.data / "tablee.db")) as database:
        database.executescript("VACUUM; PRAGMA wal_checkpoint(FULL)")
    await until(lambda: note.read_bytes() not in (noted, b""))
    await anna.create("devine")
    assert server.restart().get_json("healthz")["status"] == "ok"


def test_a_database_that_went_while_the_server_was_stopped_is_missed(serve, tmp_path):
    (server := serve()).stop()
    (server.data / "tablee.db").unlink()
    assert "delete tablee.db-mark to start with no data" in refusal(tmp_path, data=server.data)
    (server.data / "tablee.db-mark").unlink()
    assert "new, empty database" in server.start().log


async def test_a_rescued_copy_that_goes_too_is_made_again_as_far_away_as_need_be(
    serve, connect, tmp_path
):
    (temporary := tmp_path / "temporary").mkdir()
    env, data = {"TMPDIR": str(temporary)}, tmp_path / "srv" / "data"
    server = serve(data=data, env=env)
    await connect(server, "Anna")
    shutil.rmtree(data)
    await until(lambda: "is rescued" in server.log)
    shutil.rmtree(data.parent)
    await until(lambda: "First copy it out" in server.log)
    server.kill()
    (copy,) = temporary.iterdir()
    assert str(copy) in refusal(tmp_path, data=data, env=env) and names(copy) == ["Anna"]


def test_a_log_that_was_deleted_after_a_crash_is_missed(serve):
    (server := serve()).stop()
    assert "wal is gone" not in server.start().restart().log
    server.kill()
    log_deleted(server.data)
    assert "wal is gone" in server.start().log


def test_an_empty_server_does_not_take_over_a_lost_ones_backups(tmp_path):
    (backup := tmp_path / "scheduled-2026-01-01-000000.db").touch()
    assert str(backup) in refusal(tmp_path, backup_hours=24, backup_folder=tmp_path)


async def test_a_stop_just_after_the_folder_went_still_saves_it(serve, connect):
    server = serve()
    await connect(server, "Anna")
    shutil.rmtree(server.data)
    assert server.stop() == 0
    assert [names(file) for file in server.folder.glob("*rescued*")] == [["Anna"]]


@pytest.mark.parametrize("running", [False, True])
@pytest.mark.parametrize("made_by", ["backup", "copying a stopped server's file"])
async def test_a_file_copied_over_the_database_is_never_mixed_with_its_log(
    serve, connect, tmp_path, made_by, running
):
    server, saved = serve(), tmp_path / "saved.db"
    file = server.data / "tablee.db"
    await connect(server, "Anna")
    if made_by == "backup":
        assert tablee("backup", saved, "--data", server.data).returncode == 0
    else:
        server.stop()
        shutil.copy(file, saved)
        server.start()
    ben = await connect(server, "Ben")
    if not running:
        server.kill()
    shutil.copy(saved, file)
    if running:
        assert "overwritten" in await failing(server)
        assert await ben.refused("create", game="devine") == "unavailable"
        server.stop()

    assert "tablee restore" in refusal(tmp_path, data=server.data)
    assert b"tablee restore" in tablee("backup", tmp_path / "b.db", "--data", server.data).stderr
    assert file.read_bytes() == saved.read_bytes()
    assert "were not applied" in restore(file, server.data)
    server.start().stop()
    assert names(file) == ["Anna"]


async def test_a_restore_keeps_what_it_replaces_and_that_can_be_restored_in_turn(serve, connect):
    server = serve()
    await connect(server, "Anna")
    backup = (FIXTURES / "version-1.db").read_bytes()
    assert b"Stop it first" in tablee("restore", "-", "--data", server.data, input=backup).stderr
    server.kill()
    said = restore("-", server.data, input=backup)
    (kept,) = server.data.glob("before-restore-*")
    assert str(kept) in said and "rooms: 3" in said
    assert is_private(server.data / "tablee.db")
    assert "upgraded the database" in server.start().log
    server.kill()
    assert "players: 1, rooms: 0" in restore(kept / "tablee.db", server.data)


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (overwritten, "not a backup"),
        (cut_short, "cut short"),
        (scribbled_on, "is damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:-1]), "cut short"),
        (lambda file: file.write_bytes(gzip.compress(file.read_bytes())), "Unpack it"),
        (newer, "newer Tablée"),
        (foreign, "is not Tablée's"),
        (lambda file: file.write_bytes(b""), "is empty"),
        (lambda file: file.unlink(), "No such file"),
    ],
)
def test_a_file_that_is_no_sound_backup_replaces_nothing(tmp_path, spoil, said):
    (data := tmp_path / "data").mkdir()
    for copy in data / "tablee.db", tmp_path / "bad.db":
        shutil.copy(FIXTURES / "version-1.db", copy)
    spoil(tmp_path / "bad.db")
    run = tablee("restore", tmp_path / "bad.db", "--data", data)
    (line,) = run.stderr.decode().splitlines()
    assert run.returncode == 1 and said in line
    assert {file.name for file in data.iterdir()} <= {"tablee.db", "tablee.lock"}
    assert (data / "tablee.db").read_bytes() == (FIXTURES / "version-1.db").read_bytes()


def test_a_restore_that_was_cut_short_does_not_start_an_empty_server(tmp_path):
    shutil.copy(FIXTURES / "version-1.db", tmp_path / "restoring.db")
    assert "cut short" in refusal(tmp_path, data=tmp_path)
    assert "rooms: 3" in restore(FIXTURES / "version-1.db", tmp_path)


def test_a_backup_and_its_restore_give_back_the_space_of_what_was_deleted(tmp_path):
    file = shutil.copy(FIXTURES / "version-1.db", tmp_path / "tablee.db")
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("INSERT INTO reviews VALUES ('gone', zeroblob(5000000))")
        database.execute("DELETE FROM reviews")
    assert file.stat().st_size > 5_000_000
    restore(file, tmp_path)
    assert file.stat().st_size < 500_000


@pytest.fixture
def small_disk(tmp_path):
    """Its folder, and `tablee` and a shell in the one namespace that has it."""
    (folder := tmp_path / "small").mkdir()
    script = 'mount -t tmpfs -o size=4m none "$0" && echo up && exec cat'
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*unshare("-m"), "sh", "-c", script, folder], **pipes) as holder:
        assert holder.stdout.readline() == b"up\n"
        there = [program("nsenter"), f"--target={holder.pid}", "-U", "-m", "--preserve-credentials"]
        yield folder, there


@pytest.mark.parametrize("ended_by", ["stop", "kill"])
async def test_a_full_disk_is_named_by_health_serve_and_backup(
    serve, connect, small_disk, tmp_path, ended_by
):
    folder, there = small_disk

    def run(*command):
        return subprocess.run([*there, *map(str, command)], capture_output=True, text=True)

    def fill():
        assert "No space" in run("sh", "-c", f"cat /dev/zero >> {folder}/filler").stderr

    server = serve(data=folder, command=[*there, *TABLEE])
    await connect(server, "Anna")
    fill()
    assert "disk is full" in await failing(server)
    getattr(server, ended_by)()
    run("rm", "-f", folder / "tablee.db-shm")
    fill()

    line = refusal(tmp_path / "again", data=folder, command=[*there, *TABLEE])
    assert "disk is full" in line and "--data" not in line
    assert "needs 33 MB" in run(*TABLEE, "backup", folder / "b.db", "--data", folder).stderr
    assert not run(*TABLEE, "backup", tmp_path / "b.db", "--data", folder).stderr
    assert names(tmp_path / "b.db") == ["Anna"]

    run("truncate", "--size=-500K", folder / "filler")
    assert "disk is full" in server.start().get_json("healthz")["storage"]
    run("rm", folder / "filler")
    await until(lambda: server.get_json("healthz")["status"] == "ok")


async def test_a_write_that_changes_nothing_does_not_pass_for_health(app):
    app.database.failing = "writes"
    await app.guest("Anna")
    app.database.failing = None
    await app.database.write()
    assert app.database.fault == "the disk is full"
    await until(lambda: app.database.fault is None)
