"""What the server remembers of a player, and how they make it forget."""

import sqlite3
from contextlib import closing

import pytest

from tests.server.features.matchmaking.test_quick_match import matched, ratings


async def test_a_player_finds_their_unfinished_rooms_and_recent_matches(app):
    first, anna, ben = await app.table("devine", "Anna", "Ben")
    result = await app.play_out(anna, ben)
    await app.wait(1)
    second = (await ben.do("create", game="49.3"))["room"]
    await app.restart()

    history = await ben.again().do("history")
    rooms = [(room["room"], room["status"], room["players"]) for room in history["rooms"]]
    assert rooms == [(second, "waiting", ["Ben"]), (first, "finished", ["Anna", "Ben"])]
    (past,) = history["matches"]
    assert (past["seat"], past["result"], past["rating_change"]) == (1, result, None)
    assert (await (await app.guest("Ben")).do("history"))["matches"] == []


async def test_a_token_on_another_device_is_the_same_player_until_they_are_deleted(server, connect):
    phone, ben = await connect(server, "Anna"), await connect(server, "Ben")
    room = await phone.create("devine")
    await ben.do("join", room=room)
    await phone.do("start", room=room)
    laptop = await connect(server, token=phone.token)
    assert (laptop.id, laptop.welcome["rooms"]) == (phone.id, [room])

    await laptop.do("forget")
    assert [await phone.closed(), await laptop.closed()] == [4001] * 2
    assert await (await connect(server)).refused("hello", token=phone.token) == "unknown_token"
    await ben.play(room)
    assert (await ben.do("record", room=room))["record"]["players"] == ["?", "Ben"]


async def test_nothing_in_the_database_names_a_deleted_player_or_their_address(open_app):
    app = await open_app(leaderboard_opponents=1)
    _, *guests = await matched(app, "devine", "Zéphyrine", "Ben")
    await app.play_out(*guests)
    ben, gone = sorted(guests, key=lambda guest: guest.name)
    await gone.again(address="203.0.113.7").do("ping")
    await gone.do("create", game="49.3", watch=True)
    await gone.do("start", room=(await gone.do("create", game="devine"))["room"])
    await gone.do("quick_match", game="devine")
    assert "Zéphyrine" in dump(app) and "203.0.113.7" in dump(app)

    await gone.do("forget")
    await app.wait(2)
    assert "Zéphyrine" not in dump(app) and "203.0.113.7" not in dump(app)
    standings = (await ben.do("leaderboard", game="devine"))["standings"]
    assert [line["name"] for line in standings] == ["Ben"]


@pytest.mark.parametrize("then", ["playing", "finished", "waiting"])
async def test_a_barred_players_name_is_erased_too(app, then):
    code, anna, gone = await app.table("devine", "Anna", "Zéphyrine")
    await anna.do("remove", room=code, player=gone.player, bar=True)
    if then != "playing":
        await app.play_out(anna)
    if then == "waiting":
        await anna.do("add_bot", room=code, level="easy")
    assert anna.room["status"] == then and "Zéphyrine" in str(anna.room)
    await gone.do("forget")
    assert "Zéphyrine" not in dump(app) + str(anna.room)


async def test_a_barred_players_name_goes_when_their_identity_expires(open_app):
    app = await open_app(keep_players_days=1)
    code, anna, gone = await app.table("devine", "Anna", "Zéphyrine")
    await anna.do("remove", room=code, player=gone.player, bar=True)
    await app.wait(5)
    assert "Zéphyrine" in str(anna.room)
    await app.restart(down=2 * 86_400)
    await app.wait(5)
    assert "Zéphyrine" not in dump(app) and "Anna" in dump(app)


async def test_a_deleted_players_name_leaves_the_chat_and_so_later_reports(app):
    code, anna, gone = await app.table("devine", "Anna", "Zéphyrine", start=False)
    for guest in (gone, anna):
        await guest.do("say", room=code, text="Hello")
    await gone.do("forget")
    await anna.do("report", room=code, player=gone.player)
    assert [line["name"] for line in (await anna.do("chat", room=code))["lines"]] == ["?", "Anna"]
    assert "Zéphyrine" not in dump(app)


async def test_deleting_oneself_in_a_rated_match_still_gives_the_other_their_win(app):
    _, stayer, gone = await matched(app, "devine", "Anna", "Ben")
    await gone.do("forget")
    await app.play_out(stayer)
    assert await ratings(stayer) == [("devine", 1524, 1)]
    assert app.database.query("SELECT player FROM ratings") == [(stayer.player,)]


async def test_a_token_is_not_stored(app):
    anna = await app.guest("Anna")
    assert anna.player in dump(app) and anna.welcome["token"] not in dump(app)


def dump(app):
    with closing(sqlite3.connect(app.settings.data / "tablee.db")) as file:
        return "\n".join(file.iterdump())
