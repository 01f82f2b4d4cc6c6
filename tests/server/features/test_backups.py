"""Backups on a schedule."""

import shutil
from types import SimpleNamespace

from structlog.testing import capture_logs

from tests.harness.waiting import until
from tests.server.db.test_folder import is_private
from tests.server.db.test_mishaps import names

HOUR = 3600


async def at_rest(app):
    """Backups work in a thread, and then set a timer of this clock."""
    await until(
        lambda: any(
            task.get_coro().__qualname__ == "ScheduledBackups.run"
            and task.get_coro().cr_await.__qualname__ == "sleep"
            for task in app.application.tasks._running
        )
    )


async def later(app, hours):
    await app.restart(down=hours * HOUR)
    await app.wait(1.5)
    await at_rest(app)


async def test_one_is_made_each_period_whatever_the_restarts_and_only_the_oldest_go(
    open_app, tmp_path
):
    (folder := tmp_path / "sauvegardes de Léa").mkdir()
    for name in (
        "mine.db",
        "scheduled-2099-01-01-000000.db",
        "scheduled-2020-01-01-000000.db.7.part",
    ):
        (folder / name).touch()
    app = await open_app(backup_hours=24, backups_kept=2, backup_folder=folder)
    for name, hours in ("A", 0), ("B", 23), ("C", 2), ("D", 1), ("E", 24):
        await app.guest(name)
        await later(app, hours)
    mine, *kept = sorted(folder.iterdir())
    assert (mine.name, ["".join(names(file)) for file in kept]) == ("mine.db", ["ABC", "ABCDE"])
    assert all(map(is_private, kept))


async def test_without_space_none_is_made_and_none_deleted_until_there_is(open_app, monkeypatch):
    app = await open_app(backup_hours=1, backups_kept=1)
    await later(app, 0)
    (first,) = (app.settings.data / "backups").iterdir()
    with monkeypatch.context() as patch, capture_logs() as logs:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=10**9, free=10**7))
        await later(app, 2)
    assert "needs 33 MB free, and its disk has 10 MB" in str(logs)
    assert list(first.parent.iterdir()) == [first]
    await app.wait(60)
    await at_rest(app)
    (second,) = first.parent.iterdir()
    assert second != first


async def test_health_says_when_they_fail(serve, tmp_path):
    server = serve(backup_hours=0.0003, backup_folder=tmp_path / "unplugged" / "backups")
    await until(lambda: server.get_json("healthz")["backups"].startswith("failing"))
    assert "unplugged" in server.log and "unplugged" not in str(server.get_json("healthz"))
    (tmp_path / "unplugged").mkdir()
    await until(lambda: server.get_json("healthz")["status"] == "ok")
