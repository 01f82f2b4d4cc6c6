import os
import shutil

import pytest
from structlog.testing import capture_logs

from tests.harness.paths import FIXTURES

HOUR = 3600
DAY = 24 * HOUR


def count(app, table):
    return app.database.query(f"SELECT count(*) FROM {table}")[0][0]


async def days_later(app, days):
    await app.restart(down=days * DAY)
    await app.wait(5)


async def test_rooms_then_records_then_identities_expire_and_nothing_is_left(open_app):
    app = await open_app(keep_rooms_days=2, keep_records_days=4, keep_players_days=6)
    code, anna = await app.table("devine", "Anna")
    await app.play_out(anna)
    match_id = anna.room["match_id"]
    await anna.do("start", room=code)
    await anna.move()

    await days_later(app, 1.9)
    await anna.again().do("join", room=code)
    await days_later(app, 0.2)
    assert await anna.again().refused("join", room=code) == "no_such_room"
    await anna.again().do("replay", match_id=match_id)
    assert count(app, "matches") == 1

    await days_later(app, 2)
    assert await anna.again().refused("replay", match_id=match_id) == "no_such_match"
    assert count(app, "players") == 1

    await days_later(app, 6.1)
    tables = ("players", "rooms", "room_players", "matches", "match_seats", "moves")
    assert [count(app, table) for table in tables] == [0] * len(tables)


async def test_a_room_keeps_the_match_that_it_shows_and_the_players_seated_in_it(open_app):
    app = await open_app(keep_records_days=1, keep_players_days=1)
    code, anna = await app.table("devine", "Anna")
    await app.play_out(anna)
    await days_later(app, 2)
    await (back := anna.again()).do("join", room=code)
    assert (back.update["result"], count(app, "players")) == (anna.update["result"], 1)


@pytest.fixture
def logs():
    with capture_logs() as lines:
        yield lambda event: [line for line in lines if event in line["event"]]


async def a_little_of_everything(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben")
    await app.play_out(anna, ben)
    await anna.do("report", room=code, player=ben.player)
    await app.wait(5)
    return lambda: [count(app, table) for table in ("players", "rooms", "matches", "reports")]


@pytest.mark.parametrize("running", [False, True])
async def test_after_a_long_gap_nothing_expires_for_a_week_of_running(app, logs, running):
    stored = await a_little_of_everything(app)
    if running:
        app.clock.set_date(400 * DAY)
        await app.wait(HOUR)
    else:
        await days_later(app, 400)
    (line,) = logs("expiry is suspended")
    assert (line["log_level"], line["gap_days"], line["running_days_left"]) == ("warning", 400, 7)

    # Neither a restart nor the time spent stopped shortens it.
    await app.wait(3 * DAY)
    await days_later(app, 6)
    await app.wait(4 * DAY - 2 * HOUR)
    assert (stored(), logs("expired")) == ([2, 1, 1, 1], [])
    assert logs("still suspended")[-1]["running_days_left"] == 1

    await app.wait(3 * HOUR)
    assert stored() == [0, 0, 0, 0] and logs("has resumed")
    (line,) = logs("expired")
    assert [line[kind] for kind in ("players", "rooms", "records", "reports")] == [2, 1, 1, 1]


async def test_runs_of_under_an_hour_count_towards_that_week(app):
    await a_little_of_everything(app)
    await days_later(app, 400)
    await app.wait(HOUR / 2)
    ((left,),) = app.database.query("SELECT suspended FROM expiry")
    assert left / 1000 == pytest.approx(7 * DAY - HOUR / 2)


async def test_a_clock_that_is_set_right_in_time_costs_nothing(app):
    stored = await a_little_of_everything(app)
    app.clock.set_date(400 * DAY)
    await days_later(app, 0)
    app.clock.set_date(0)
    await app.wait(7 * DAY + 2 * HOUR)
    assert stored() == [2, 1, 1, 1]


async def test_nothing_expires_while_the_suspension_cannot_be_stored(app):
    stored = await a_little_of_everything(app)
    await app.restart(down=400 * DAY)
    app.database.failing = "writes"
    await app.wait(5)
    app.database.failing = None
    await app.wait(2 * HOUR)
    assert stored() == [2, 1, 1, 1]


async def test_a_gap_before_an_upgrade_is_seen_and_its_copy_expires_all_the_same(
    open_app, tmp_path, logs
):
    folder = tmp_path / "app"
    folder.mkdir()
    shutil.copy(FIXTURES / "version-1-full.db", folder / "tablee.db")
    (folder / "my-backup.db").touch()
    app = await open_app()
    app.clock.set_date(400 * DAY)
    (copy,) = folder.glob("before-upgrade-*")
    for file in (copy, folder / "my-backup.db"):
        os.utime(file, (app.clock.date() / 1000,) * 2)
    await app.wait(5)
    assert count(app, "players") == 7 and logs("expiry is suspended")

    for days, kept in (13.9, True), (0.2, False):
        await days_later(app, days)
        assert copy.exists() == kept
    assert logs("expired")[-1]["upgrade_copies"] == 1
    assert (folder / "my-backup.db").exists()
