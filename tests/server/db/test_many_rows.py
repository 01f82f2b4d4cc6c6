"""Expiry, deletion and history, for more rows than one step of each takes."""

import asyncio
from collections import Counter

import pytest

from tablee_server.db import expiry
from tablee_server.db.database import Statement
from tablee_server.rooms import erasure, removal
from tablee_server.runtime.clock import gently
from tests.harness.application import FlakySqlite, ManualClock
from tests.harness.stores import Seeder


async def steps_to_expire(folder, rooms):
    """As SQLite counts its own. One room in three is too recent to go."""
    db, steps = Seeder(database := FlakySqlite(folder)), []
    await db.rooms.create(db.draft("Anna"))
    for number in range(rooms):
        database.execute(
            "INSERT INTO rooms (code, revision, seq, touched, status, never_pauses, setup)"
            " VALUES (?, 0, 0, ?, 'waiting', 0, '{}')",
            f"{number:06}",
            0 if number % 3 else db.clock.date(),
        )
    database._reader._connection.set_progress_handler(lambda: steps.append(1), 100)
    await expiry.expire(database, db.hooks.expiries, db.clock.date(), gone := Counter(), db.clock)
    assert (gone["room_codes"], await db.count("rooms")) == (rooms * 2 // 3, rooms // 3 + 1)
    await database.close()
    return len(steps)


async def test_four_times_as_many_rooms_take_four_times_as_many_steps_to_expire(tmp_path):
    few, many = [await steps_to_expire(tmp_path / str(rooms), rooms) for rooms in (1500, 6000)]
    assert 3.5 < many / few < 4.5


async def test_a_chore_rests_for_longer_than_it_worked():
    clock = ManualClock()

    async def chore():
        async with gently(clock):
            clock.time += 0.01

    task = asyncio.create_task(chore())
    await clock.advance(0.045)
    assert not task.done()
    await clock.advance(0.01)
    assert task.done()


@pytest.mark.parametrize("killed", [False, True])
async def test_a_player_of_many_matches_is_answered_first_and_erased_everywhere_after(
    app, monkeypatch, killed
):
    monkeypatch.setattr(erasure, "AT_ONCE", 2)
    monkeypatch.setattr(erasure, "READ", 3)
    monkeypatch.setattr(removal, "ROOMS_AT_ONCE", 2)
    anna, ben = await app.guest("Anna"), await app.guest("Ben")
    for _ in range(9):
        code = (await ben.do("create", game="devine"))["room"]
        await anna.do("join", room=code)
        await ben.do("start", room=code)
        for player in anna, ben:
            await player.do("give_up", room=code)
        await app.wait(1)

    def named():
        rooms = app.database.query("SELECT count(*) FROM rooms WHERE setup LIKE '%Anna%'")
        seats = app.database.query("SELECT count(*) FROM match_seats WHERE name = 'Anna'")
        return rooms[0][0], seats[0][0]

    await app.restart()
    anna = anna.again()
    await anna.do("ping")
    send, at_the_reply = anna.send, []

    def on_frame(frame, binary):
        if b'"ok"' in frame:
            at_the_reply.append(named())
            app.database.failing = "all" if killed else None
        send(frame, binary)

    anna.send = on_frame
    await anna.do("forget")
    assert at_the_reply == [(7, 7)]
    if killed:
        assert named() == (7, 7)
        await app.restart()
        await app.wait(5)
    assert (named(), app.database.query("SELECT * FROM erasures")) == ((0, 0), [])


async def test_history_has_the_latest_50_even_if_an_older_node_saw_some_end(app):
    code, anna = await app.table("devine", "Anna", start=False)
    ids = []
    for _ in range(60):
        await anna.do("start", room=code)
        await anna.do("give_up", room=code)
        ids.append(anna.room["match_id"])
        await app.wait(1)
    await anna.do("start", room=code)
    sql = "UPDATE match_seats SET finished = NULL WHERE match_id = $1"
    await app.database.write(*(Statement(sql, (match_id,)) for match_id in ids[::7]))
    assert [past["match_id"] for past in (await anna.do("history"))["matches"]] == ids[:9:-1]
