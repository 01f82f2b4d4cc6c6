"""Quick match, and the ratings that come of it."""

import asyncio

import pytest

from tablee_engine.forty_nine_three import FortyNineThree
from tablee_server.features.ratings.store import RatingStore
from tests.harness.application import quiet
from tests.harness.waiting import until
from tests.server.rooms.test_faults import Fragile


async def seeking(app, game, *names):
    guests = [await app.guest(name) for name in names]
    for guest in guests:
        await guest.do("quick_match", game=game)
    return guests


async def matched(app, game, *names):
    """The room's code, then its players by seat."""
    guests = await seeking(app, game, *names)
    (code,) = {guest.all("matched")[0]["room"] for guest in guests}
    for guest in guests:
        await guest.do("join", room=code)
    return code, *sorted(guests, key=lambda guest: guest.room["seat"])


async def ratings(guest):
    history = await guest.again().do("history")
    return [(rating["game"], rating["rating"], rating["matches"]) for rating in history["ratings"]]


async def test_strangers_are_seated_play_and_appear_on_the_leaderboard(serve, connect):
    server = serve("--public", leaderboard_opponents=1)
    players = [await connect(server, "Anna"), await connect(server, "Ben", codec="msgpack")]

    async def play(player):
        await player.do("quick_match", game="devine")
        room = (await player.next("matched"))["room"]
        await player.do("join", room=room)
        assert (await player.next("room"))["rated"]
        await player.play(room)

        async def rated():
            (last,) = (await player.do("history"))["matches"]
            return last["rating_change"] is not None and last

        return player.id, 1500 + (await until(rated))["rating_change"]

    points = dict(await asyncio.gather(*map(play, players)))
    standings = (await players[0].do("leaderboard", game="devine"))["standings"]
    assert {line["player"]: line["rating"] for line in standings} == points
    assert [line["rating"] for line in standings] in ([1524, 1476], [1500, 1500])


async def test_each_game_has_its_own_queue_and_seats_the_first_to_come(app):
    (other,) = await seeking(app, "devine", "Other")
    *three, fourth = await seeking(app, "49.3", "Anna", "Ben", "Chloé", "Dan")
    assert [(q["waiting"], q["needed"]) for q in three[0].all("queue")] == [(1, 3), (2, 3)]
    assert len({guest.all("matched")[0]["room"] for guest in three}) == 1
    assert fourth.all("matched") == other.all("matched") == []
    assert [message["type"] for message in fourth.inbox] == ["ok", "queue"]
    assert await other.refused("quick_match", game="chess") == "unknown_game"


async def test_bots_are_offered_after_ten_seconds_and_such_a_match_is_not_rated(app):
    anna, ben = await seeking(app, "49.3", "Anna", "Ben")
    await app.wait(9)
    assert not anna.all("queue")[-1]["offer_bots"]
    await app.wait(2)
    assert anna.all("queue")[-1]["offer_bots"]
    await anna.do("quick_match", game="49.3", bots=True)
    for guest in (anna, ben):
        await guest.do("join", room=guest.all("matched")[0]["room"])
    assert [bool(seat["bot"]) for seat in anna.room["seats"]].count(True) == 1
    await app.play_out(anna, ben)
    assert not anna.room["rated"] and await ratings(anna) == []


async def test_nobody_is_matched_with_themselves_or_with_someone_who_has_gone(app):
    (anna,) = await seeking(app, "devine", "Anna")
    other_tab = anna.again()
    await other_tab.do("quick_match", game="devine")
    await other_tab.vanish()
    await anna.vanish()
    ben = await app.guest("Ben")
    ben.request("quick_match", game="devine")
    ben.request("leave_queue")
    await quiet()
    (chloe,) = await seeking(app, "devine", "Chloé")
    await app.wait(5)
    assert [guest.all("matched") for guest in (anna, other_tab, ben, chloe)] == [[]] * 4


async def test_each_tab_that_waits_is_told_and_closing_one_leaves_the_other_waiting(app):
    (anna,) = await seeking(app, "devine", "Anna")
    second, third = anna.again(), anna.again()
    for tab in (second, third):
        await tab.do("quick_match", game="devine")
    await third.vanish()
    (ben,) = await seeking(app, "devine", "Ben")
    assert anna.all("matched") == second.all("matched") == ben.all("matched") != []


async def test_nobody_is_matched_with_someone_who_was_waiting_before_a_restart(app):
    await seeking(app, "devine", "Anna")
    await app.restart(down=1)
    (ben,) = await seeking(app, "devine", "Ben")
    await app.wait(10)
    assert (ben.all("matched"), ben.all("queue")[-1]["waiting"]) == ([], 1)


async def test_a_wait_outlasts_a_storage_fault(app):
    (anna,) = await seeking(app, "devine", "Anna")
    app.database.failing = "all"
    await app.wait(20)
    app.database.failing = None
    await app.wait(2)
    (ben,) = await seeking(app, "devine", "Ben")
    assert anna.all("matched") == ben.all("matched") != []


async def test_any_of_the_three_may_be_dealt_the_minority(app):
    minorities = set()
    for _ in range(60):
        _, *seats = await matched(app, "49.3", "First", "Second", "Third")
        minorities.add(seats[seats[0].update["view"]["minority"]].name)
        if len(minorities) == 3:
            break
    assert len(minorities) == 3


async def test_the_host_of_a_rated_match_has_no_power_over_it(app):
    code, *guests = await matched(app, "devine", "Anna", "Ben")
    host, other = sorted(guests, key=lambda guest: guest.player != guest.room["host"])
    await other.vanish()
    await app.wait(20)
    for kind, fields in {"remove": {"bar": True}, "stand_in": {}}.items():
        assert await host.refused(kind, room=code, player=other.player, **fields) == "not_allowed"
    assert await host.refused("configure", room=code, hints=True) == "not_allowed"


@pytest.mark.parametrize("seed", range(4))
async def test_a_seat_that_is_stood_in_for_at_the_end_has_lost_whatever_the_bot_did(open_app, seed):
    app = await open_app(seed=seed)
    code, stayer, leaver = await matched(app, "devine", "Anna", "Ben")
    await leaver.do("leave", room=code)
    await app.play_out(stayer)
    assert await ratings(stayer) == [("devine", 1524, 1)]
    assert await ratings(leaver) == [("devine", 1476, 1)]


async def test_those_who_never_come_both_lose(app):
    guests = await seeking(app, "devine", "Anna", "Ben")
    await app.wait(2000)
    assert [await ratings(guest) for guest in guests] == [[("devine", 1476, 1)]] * 2


async def test_a_match_that_is_given_up_counts_only_against_someone_who_had_left(app):
    code, first, second, leaver = await matched(app, "49.3", "Anna", "Ben", "Chloé")
    await leaver.do("leave", room=code)
    for guest in (first, second):
        await guest.do("give_up", room=code)
    assert await ratings(first) == await ratings(second) == []
    assert (await ratings(leaver))[0][1] < 1500


@pytest.mark.parametrize("crash", ["before", "during", "after"])
async def test_a_match_counts_once_across_a_crash(app, monkeypatch, crash):
    code, stayer, leaver = await matched(app, "devine", "Anna", "Ben")
    await leaver.do("leave", room=code)
    count = RatingStore.count

    async def failing(*arguments):
        app.database.failing = {"before": "all", "during": "answers"}.get(crash)
        await count(*arguments)

    monkeypatch.setattr(RatingStore, "count", failing)
    await app.play_out(stayer)
    assert len(app.database.query("SELECT * FROM ratings")) == (0 if crash == "before" else 2)
    monkeypatch.undo()
    for _ in range(2):
        await app.restart()
        await stayer.again().do("join", room=code)
        await app.wait(120)
        assert await ratings(stayer) == [("devine", 1524, 1)]


async def test_a_rematch_in_the_same_room_is_not_rated(app):
    code, *guests = await matched(app, "devine", "Anna", "Ben")
    await app.play_out(*guests)
    await next(g for g in guests if g.player == g.room["host"]).do("start", room=code)
    await app.play_out(*guests)
    assert (await ratings(guests[0]))[0][2] == 1


@pytest.mark.parametrize("part", ["start", "view", "sides"])
async def test_a_game_that_fails_is_refused_once_and_stops_no_other(open_app, part):
    app = await open_app(games={"devine": (game := Fragile()), "49.3": FortyNineThree()})
    game.broken = part
    early = await app.guest("Early")
    assert await early.refused("quick_match", game="devine", bots=True) == "broken_room"

    # It fails only once someone is waiting for it.
    game.broken = None
    label = early.request("quick_match", game="devine", bots=True)
    while not early.replies(label):
        await asyncio.sleep(0)
    game.broken = part
    await matched(app, "49.3", "Anna", "Ben", "Chloé")
    await app.wait(3)
    assert (early.all("matched"), len(early.replies(label))) == ([], 1)
    assert app.database.query("SELECT game FROM matches") == [("49.3",)]
    game.broken = None
    await app.wait(1)
    assert early.all("matched")


async def test_a_full_server_starts_no_match_until_it_has_room_for_it(open_app):
    app = await open_app(max_rooms=1)
    (anna,) = await seeking(app, "devine", "Anna")
    ben, chloe = await app.guest("Ben"), await app.guest("Chloé")
    ben.request("quick_match", game="devine")
    chloe.request("create", game="devine")
    await app.wait(600)
    assert anna.all("matched") == app.database.query("SELECT id FROM matches") == []
    assert await (await app.guest("Dan")).refused("quick_match", game="devine") == "rate_limited"

    await chloe.vanish()
    await app.wait(4)
    for guest in (anna, ben):
        await guest.do("join", room=guest.all("matched")[0]["room"])
    assert anna.room["rated"]


async def test_rooms_that_are_opened_together_take_no_more_places_than_there_are(open_app):
    app = await open_app(max_rooms=2)
    guests = [await app.guest("Anna") for _ in range(5)]
    for guest in guests:
        guest.request("create", game="devine")
    await quiet()
    assert sum(len(guest.all("joined")) for guest in guests) == 2
    assert len(app.database.query("SELECT code FROM rooms")) == 2


async def test_someone_who_reaches_their_limit_of_rooms_while_waiting_holds_nobody_up(open_app):
    app = await open_app(rooms_per_player=1)
    (anna,) = await seeking(app, "devine", "Anna")
    await anna.do("create", game="devine")
    await matched(app, "devine", "Ben", "Chloé")
    assert anna.all("matched") == []


async def test_a_connection_that_closes_as_it_asks_is_seated_with_nobody(app):
    (anna,) = await seeking(app, "devine", "Anna")
    ben = await app.guest("Ben")
    ben.request("quick_match", game="devine")
    await ben.vanish()
    await app.wait(10)
    assert (anna.all("matched"), anna.all("queue")[-1]["waiting"]) == ([], 1)


async def test_nobody_is_seated_in_a_room_that_their_connection_could_not_join(open_app):
    app = await open_app(rooms_per_player=1, wrong_guesses_per_minute=1)
    code, _ = await app.table("devine", "Host")
    await (watcher := await app.guest("Watcher")).do("join", room=code, watch=True)
    assert await watcher.refused("quick_match", game="devine") == "rate_limited"
    assert await watcher.refused("record", room="AAAAAA") == "no_such_room"
    await matched(app, "devine", "Anna", "Ben")
