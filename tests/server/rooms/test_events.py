"""Features hear of each change to a room, whatever caused it."""

import pytest

from tablee_server.rooms.events import MatchFinished, RoomChanged, RoomUnloaded


@pytest.fixture
def heard(app):
    events = []
    for kind in (RoomChanged, MatchFinished, RoomUnloaded):
        app.application.events.subscribe(kind, events.append)
    return lambda kind: [event for event in events if type(event) is kind]


@pytest.mark.parametrize("how", ["player", "clock", "given up", "answer lost"])
async def test_the_end_of_a_match_is_published_once(app, heard, how):
    code, anna = await app.table("devine", "Anna", turn_seconds=5)
    if how == "player":
        await app.play_out(anna)
    elif how == "given up":
        await anna.do("give_up", room=code)
    elif how == "answer lost":
        app.database.failing = "answers"
        assert await anna.refused("give_up", room=code) == "unavailable"
        app.database.failing = None
    await app.wait(600)
    await anna.do("ready", room=code)
    await anna.vanish()
    await app.wait(3)
    assert heard(RoomUnloaded) == [(code,)]
    await anna.again().do("join", room=code)
    (event,) = heard(MatchFinished)
    assert event.match.result.model_dump(mode="json") == anna.update["result"]


async def test_a_move_alone_publishes_nothing_and_a_lost_connection_does(app, heard):
    _, anna, ben = await app.table("49.3", "Anna", "Ben", bots=1)
    before = len(heard(RoomChanged))
    await anna.move()
    assert len(heard(RoomChanged)) == before
    await ben.vanish()
    assert heard(RoomChanged)[before].room.presence.away.keys() == {ben.player}


async def test_a_subscriber_that_raises_harms_neither_the_room_nor_another(app):
    app.application.events.subscribe(RoomChanged, lambda event: 1 / 0)
    app.application.events.subscribe(RoomChanged, (heard := []).append)
    _, anna = await app.table("devine", "Anna")
    assert (await app.play_out(anna))["ended"] == "played" and heard
