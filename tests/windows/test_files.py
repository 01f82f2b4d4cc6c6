"""Windows' own paths, and its rule that an open file can't be moved or deleted."""

import shutil
import uuid
from pathlib import Path

import pytest

from tests.harness.paths import FIXTURES
from tests.harness.waiting import until
from tests.server.db.test_folder import refusal
from tests.server.db.test_mishaps import names, restore, tablee

SHARE = Path(r"\\nas\share")
"""A folder of Wine's, which `.ci/windows` makes."""


@pytest.fixture(params=["accents and spaces", "network share"])
def place(request, tmp_path):
    parent = SHARE / uuid.uuid4().hex if request.param == "network share" else tmp_path
    (folder := parent / "Jeux de Léa et Łucja #1, 100%").mkdir(parents=True)
    yield folder
    shutil.rmtree(parent, ignore_errors=True)


async def test_a_folder_is_locked_backed_up_and_restored_whatever_its_path(
    place, serve, connect, tmp_path
):
    server = serve(data=place / "données", backup_hours=24)
    anna = await connect(server, "Anna")
    assert "Another server" in refusal(tmp_path, data=server.data)
    tablee("backup", place / "été.db", "--data", server.data)
    await connect(server, "Ben")
    await until(lambda: list(server.data.glob("backups/scheduled-*.db")))
    await connect(server.restart(), token=anna.token)
    server.kill()

    restore(place / "été.db", server.data)
    assert names(server.data / "tablee.db") == ["Anna"]
    (replaced,) = server.data.glob("before-restore-*/tablee.db")
    assert names(replaced) == ["Anna", "Ben"]


async def test_deleting_all_that_can_be_deleted_under_a_server_loses_nothing(serve, connect):
    server = serve()
    anna = await connect(server, "Anna")
    shutil.rmtree(server.data, ignore_errors=True)
    assert not (server.data / "tablee.db-mark").exists()
    room = await anna.create("devine")
    anna = await connect(server.restart(), token=anna.token)
    assert anna.welcome["rooms"] == [room]


def test_a_restore_over_a_file_that_another_program_has_open_changes_nothing(serve):
    (server := serve()).kill()
    before = set(server.data.glob("*.db*"))
    with (server.data / "tablee.db-wal").open("rb"):
        run = tablee("restore", FIXTURES / "version-1.db", "--data", server.data)
    assert run.returncode == 1 and b"Close any program that has it open" in run.stderr
    assert set(server.data.iterdir()) - {server.data / "tablee.lock"} == before
    assert server.start().get_json("healthz")["status"] == "ok"
