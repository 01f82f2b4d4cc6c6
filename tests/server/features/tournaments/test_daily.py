"""The deal of the day. The test's clock starts at 08:00 UTC on 15 January 2027."""

import math

import pytest

from tablee_server.admin import commands
from tablee_server.runtime.errors import Unavailable
from tablee_server.runtime.worker_pool import WorkerPool
from tests.harness.application import quiet
from tests.harness.choices import briskly

HOUR, DAY = 3600, 86_400


@pytest.fixture
async def app(open_app, monkeypatch):
    async def here(pool, priority, work, *arguments):
        if getattr(pool, "broken", False):
            raise Unavailable("the pool is broken")
        return work(*arguments)

    # The test's clock can't wait for another process. The tests with a real server do.
    monkeypatch.setattr(WorkerPool, "run", here)
    return await open_app(time_zone="Europe/Paris")


async def play(app, guest, game="devine", choose=briskly, matches=99):
    room = (await guest.do("daily", game=game))["room"]
    while not guest.room["schedule"]["finished"] and guest.room["played"] < matches:
        await (guest.move(choose) if guest.update["legal"] else app.wait(1))
    return room


async def skip_to(app, seconds):
    app.clock.set_date(seconds)
    await quiet()


def positions(guest):
    return [(update["match"], update["view"]) for update in guest.all("update")]


@pytest.mark.parametrize(("game", "matches"), [("devine", 4), ("49.3", 3)])
async def test_everyone_gets_the_same_cards_and_the_same_answers(app, game, matches):
    anna, ben = await app.guest("Anna"), await app.guest("Ben")
    await play(app, anna, game)
    await app.restart()
    await play(app, ben := ben.again(), game)
    assert positions(anna) == positions(ben)
    assert len({room["commitment"] for room in ben.all("room")}) == matches
    assert [seat["bot"] for seat in ben.room["seats"][1:]] == ["normal"] * (5 - matches)
    today = (await ben.do("daily_results", game=game))["today"]
    ranks = {line["name"]: line["rank"] for line in today["standings"]}
    assert ranks["Anna"] == ranks["Ben"] == today["attempt"]["rank"]
    assert (await ben.do("history"))["ratings"] == []

    await skip_to(app, DAY)
    await play(app, anna := anna.again(), game, matches=1)
    assert anna.room["commitment"] not in {room["commitment"] for room in ben.all("room")}


async def test_there_is_one_attempt_whatever_its_player_does(app):
    anna = await app.guest("Anna")
    room = await play(app, anna, matches=1)
    assert await anna.refused("give_up", room=room)
    await anna.do("leave", room=room)
    await app.wait(HOUR)
    tabs = [anna.again(), anna.again()]
    asked = [tab.request("daily", game="devine") for tab in tabs]
    await quiet()
    assert [tab.replies(one)[0]["room"] for tab, one in zip(tabs, asked, strict=True)] == [room] * 2
    assert "stand_in" not in app.movers(room)
    assert await play(app, anna) == room
    await anna.do("leave", room=room)
    assert (await anna.do("daily", game="devine"))["room"] == room
    assert (anna.room["schedule"]["finished"], anna.room["seat"]) == (True, 0)
    assert await anna.refused("start", room=room) == "not_host"
    assert await (await app.guest("Ben")).refused("join", room=room) == "wrong_status"


async def test_the_first_visitor_has_the_bots_to_beat(app):
    anna = await app.guest("Anna")
    app.application._pool.broken = True
    today = (await anna.do("daily_results", game="49.3"))["today"]
    assert {line["bot"] for line in today["standings"]} == {"easy", "normal"}
    assert app.database.query("SELECT bots LIKE '%easy%normal%' FROM daily_sets") == [(1,)]
    app.application._pool.broken = False
    results = await anna.do("daily_results", game="49.3")
    assert {line["bot"] for line in results["today"]["standings"]} == {"easy", "normal", "hard"}
    assert (results["today"]["attempt"], results["yesterday"], results["streak"]) == (None, None, 0)
    assert (results["today"]["day"], results["ends_ms"]) == ("2027-01-15", 15 * HOUR * 1000)
    assert not app.live


async def test_only_a_program_itself_sees_its_line_in_the_standings(app):
    anna, deep = await app.guest("Anna"), await app.program("Deep")
    await play(app, deep, "49.3")
    for reader, names in (anna, set()), (deep, {"Deep"}):
        today = (await reader.do("daily_results", game="49.3"))["today"]
        assert {line["name"] for line in today["standings"]} - {None} == names
        assert today["results"] == 3


async def test_a_bots_result_is_what_it_gets_in_the_visitors_seat(app):
    anna = await app.guest("Anna")
    room = (await anna.do("daily", game="49.3"))["room"]
    await anna.do("stand_in", room=room, player=anna.player)
    await app.wait(120)
    lines = (await anna.do("daily_results", game="49.3"))["today"]["standings"]
    scores = {line["bot"] or line["name"]: (line["wins"], line["margin"]) for line in lines}
    assert scores["Anna"] == scores["normal"]
    assert list(scores.values()) == sorted(scores.values(), reverse=True)


async def test_its_cards_are_held_back_until_midnight_in_the_operators_zone(app):
    anna, ben = await app.guest("Anna"), await app.guest("Ben")
    room = await play(app, anna)
    match_id = anna.room["match_id"]
    asked = [
        ("record", {"room": room, "match": 0}),
        ("replay", {"match_id": match_id}),
        ("review", {"match_id": match_id}),
        ("join", {"room": room, "watch": True}),
    ]
    await skip_to(app, 15 * HOUR - math.ceil(app.clock.now()) - 1)
    for request, fields in asked:
        assert await anna.refused(request, **fields) == "held_back"
        assert 1000 <= (await ben.ask(request, **fields))["retry_ms"] <= 2000
    await app.wait(2)
    for request, fields in asked:
        await ben.do(request, **fields)
    results = await anna.do("daily_results", game="devine")
    assert (results["today"]["day"], results["yesterday"]["day"]) == ("2027-01-16", "2027-01-15")
    assert results["yesterday"]["attempt"]["matches"][-1]["match_id"] == match_id


async def test_a_set_that_is_finished_once_its_cards_are_out_does_not_count(app):
    anna = await app.guest("Anna")
    room = await play(app, anna, matches=3)
    await skip_to(app, DAY)
    await anna.do("join", room=room)
    while not anna.room["schedule"]["finished"]:
        await (anna.move() if anna.update["legal"] else app.wait(1))
    results = await anna.do("daily_results", game="devine")
    assert (results["yesterday"]["attempt"]["rank"], results["streak"]) == (None, 0)


async def test_a_streak_lasts_until_a_day_is_missed(app):
    anna, streaks = await app.guest("Anna"), []
    for day, plays in enumerate([True, True, True, False, False, True]):
        await skip_to(app, day * DAY)
        if plays:
            await play(app, anna, "49.3")
        streaks.append((await anna.do("daily_results", game="49.3"))["streak"])
    assert streaks == [1, 2, 3, 3, 0, 1]


async def test_a_change_of_zone_never_brings_back_a_day_whose_cards_are_out(app):
    anna = await app.guest("Anna")
    await anna.do("daily", game="devine")
    app.settings = app.settings.model_copy(update={"time_zone": "America/Martinique"})
    await app.restart(down=16 * HOUR)
    assert (await anna.again().do("daily_results", game="devine"))["today"]["day"] == "2027-01-16"


async def test_a_change_of_zone_does_not_cut_a_day_short(app):
    anna = await app.guest("Anna")
    await anna.do("daily", game="devine")
    app.settings = app.settings.model_copy(update={"time_zone": "Asia/Tokyo"})
    await app.restart(down=10 * HOUR)
    results = await anna.again().do("daily_results", game="devine")
    assert (results["today"]["day"], results["ends_ms"]) == ("2027-01-15", 5 * HOUR * 1000)


async def test_a_new_version_of_the_game_does_not_change_a_day_that_has_begun(app, monkeypatch):
    await play(app, anna := await app.guest("Anna"), matches=1)
    monkeypatch.setattr(type(app.games["devine"]), "daily_matches", 6)
    await play(app, anna)
    await play(app, ben := await app.guest("Ben"))
    results = await anna.do("daily_results", game="devine")
    assert (results["matches"], ben.room["played"], results["streak"]) == (4, 4, 1)


async def test_an_attempt_that_the_operator_closed_says_so(app):
    room = await play(app, anna := await app.guest("Anna"), matches=1)
    await app.application.admin.execute(commands.Close(kind="close", room=room))
    assert await anna.refused("daily", game="devine") == "wrong_status"


async def test_a_result_that_a_crash_left_uncounted_is_found(app):
    anna, ben = await app.guest("Anna"), await app.guest("Ben")
    await play(app, anna, "49.3")
    app.database.execute("UPDATE daily_attempts SET wins = NULL, margin = NULL, streak = NULL")
    await app.restart()
    await app.wait(3)
    assert (await ben.again().do("daily_results", game="49.3"))["today"]["results"] == 4


@pytest.mark.parametrize("how", ["forget", "ban"])
async def test_someone_expelled_is_off_the_board(app, how):
    anna, ben = await app.guest("Anna"), await app.guest("Ben")
    await play(app, anna, "49.3")
    if how == "forget":
        await anna.do("forget")
        assert "Anna" not in str(app.database.query("SELECT setup FROM rooms"))
    else:
        await app.application.admin.execute(
            commands.Ban(kind="ban", target=anna.player, reason=None, with_address=False)
        )
    today = (await ben.do("daily_results", game="49.3"))["today"]
    assert today["results"] == len(today["standings"]) == 3
