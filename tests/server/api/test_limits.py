"""Each limit, met over real sockets: the answer is clear, and others notice nothing."""

import asyncio
import contextlib
import json
import re

import pytest
import websockets

from tablee_protocol import limits
from tests.harness.paths import ROOT
from tests.harness.player import CODECS
from tests.harness.server import Server

SMALL = {
    "says_per_minute": 2,
    "hints_per_minute": 1,
    "reports_per_hour": 2,
    "wrong_guesses_per_minute": 2,
    "new_players_per_hour": 4,
    "new_rooms_per_minute": 6,
    "lookups_per_minute": 2,
    "qr_codes_per_minute": 2,
    "reviews_per_hour": 1,
    "connections_per_address": 5,
    "rooms_per_player": 2,
    "watchers_per_room": 1,
}


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("strict"), proxies="127.0.0.1", **SMALL) as server:
        yield server


def assert_too_many(reply, what):
    assert reply["code"] == "rate_limited", reply
    assert what in reply["message"] and "Try again in" in reply["message"]
    assert reply["retry_ms"] > 0


async def all_at_once(player, count, /, **request):
    for label in range(count):
        await player.send({"id": f"n{label}", **request})
    return [await player.next(re=f"n{label}") for label in range(count)]


@pytest.mark.parametrize("codec", CODECS)
async def test_a_frame_past_the_size_limit_closes_the_connection(strict, visit, codec):
    player = await visit(strict, codec=codec)
    await player.socket.send("x" * limits.FRAME_BYTES)
    assert (await player.next("error"))["code"] == "bad_request"
    await player.socket.send(["x" * limits.FRAME_BYTES, "x"])
    assert await player.closed() == 1009


async def test_messages_are_limited_for_each_player(strict, visit):
    anna, ben = await visit(strict, "Anna"), await visit(strict, "Ben")
    room = await anna.create("devine")
    await ben.do("join", room=room)
    await anna.do("say", room=room, text="one")
    await anna.do("say", room=room, reaction="wow")
    assert_too_many(await anna.ask("say", room=room, text="three"), "messages")
    await ben.do("say", room=room, text="mine")
    lines = (await ben.do("chat", room=room))["lines"]
    assert [line["text"] for line in lines] == ["one", None, "mine"]


@pytest.mark.parametrize(
    ("what", "fields"),
    [
        ("lookups", {"type": "history"}),
        ("lookups", {"type": "leaderboard", "game": "devine"}),
        ("QR codes", {"type": "qr", "text": "x" * 300}),
    ],
)
async def test_look_ups_are_limited_for_each_address(strict, visit, what, fields):
    anna, ben = await visit(strict, "Anna"), await visit(strict, "Ben")
    await anna.do(**fields)
    await ben.do(**fields)
    assert_too_many(await anna.ask(**fields), what)


async def test_reports_are_limited(strict, visit):
    anna = await visit(strict, "Anna")
    room = await anna.create("devine")
    *filed, third = await all_at_once(anna, 3, type="report", room=room, player=anna.id)
    assert [reply["type"] for reply in filed] == ["ok"] * 2
    assert_too_many(third, "reports")


async def test_hints_and_new_reviews_are_limited(strict, visit):
    anna = await visit(strict, "Anna")
    room, matches = await anna.create("devine", hints=True), []
    for number in range(2):
        await anna.do("start", room=room)
        if number == 0:
            hint, second = await all_at_once(anna, 2, type="hint", room=room)
        await anna.do("give_up", room=room)
        matches.append((await anna.next("room", status="finished"))["match_id"])
    assert hint["type"] == "hint"
    assert_too_many(second, "hints")
    await anna.do("review", match_id=matches[0])
    assert_too_many(await anna.ask("review", match_id=matches[1]), "reviews")
    await anna.do("review", match_id=matches[0])


async def test_guessing_stops_but_keeps_nobody_from_their_own_seat(strict, visit):
    anna, guesser = await visit(strict, "Anna"), await visit(strict, "Guesser")
    room = await anna.create("devine")
    assert await guesser.refused("join", room="AAAAAA") == "no_such_room"
    assert await (await visit(strict)).refused("hello", token="guess") == "unknown_token"
    # A right guess gets the same answer as a wrong one, or the limit would hide nothing.
    for kind in ("join", "record", "leave", "start"):
        assert_too_many(await guesser.ask(kind, room=room), "wrong guesses")
    assert_too_many(await (await visit(strict)).ask("hello", token="guess"), "wrong guesses")
    await (await visit(strict, token=anna.token)).do("join", room=room)


async def test_new_identities_are_counted_by_the_ipv6_64(strict, visit):
    players = [await visit(strict, "New", address=f"2001:db8:1:1:{n}::1") for n in range(4)]
    fifth = await visit(strict, address="2001:db8:1:1:ffff::2")
    assert_too_many(await fifth.ask("hello", name="New"), "new players")
    await fifth.hello(token=players[0].token)
    await visit(strict, "New", address="2001:db8:1:2::1")


async def test_one_connection_too_many_is_told_why_and_a_closed_one_frees_its_place(strict, visit):
    first, *_ = [await visit(strict) for _ in range(5)]
    sixth = await visit(strict)
    assert await sixth.closed() == 4029
    assert_too_many(sixth.inbox[0], "connections from your address")
    await first.socket.close()
    await visit(strict, "Anna")


async def test_reconnecting_without_end_is_stopped(strict, visit):
    answers = []
    while len(answers) < 100 and (not answers or answers[-1]["type"] == "ok"):
        player = await visit(strict)
        with contextlib.suppress(websockets.ConnectionClosed):
            await player.send({"type": "ping"})
        answers.append(await player.next())
        await player.socket.close()
    assert len(answers) > 25
    assert_too_many(answers[-1], "new connections")


async def test_a_player_gets_no_more_rooms_by_asking_at_once_or_on_another_connection(
    strict, visit
):
    anna, ben = await visit(strict, "Anna"), await visit(strict, "Ben")
    replies = await all_at_once(anna, 3, type="create", game="devine")
    assert [reply["type"] for reply in replies] == ["joined", "joined", "error"]
    again, bens = await visit(strict, token=anna.token), await ben.create("devine")
    assert_too_many(await again.ask("join", room=bens), "unfinished rooms")
    assert_too_many(await again.ask("quick_match", game="devine"), "unfinished rooms")
    await anna.do("leave", room=replies[0]["room"])
    await again.do("join", room=bens)


async def test_new_rooms_are_limited_even_for_someone_who_leaves_each(strict, visit):
    anna = await visit(strict, "Anna")
    for _ in range(6):
        await anna.do("leave", room=await anna.create("devine"))
    assert_too_many(await anna.ask("create", game="devine"), "new rooms")


async def test_watchers_are_limited_and_take_no_players_place(strict, visit):
    anna, ben, chloe = [await visit(strict, name) for name in ("Anna", "Ben", "Chloé")]
    room = await anna.create("devine")
    await ben.do("join", room=room, watch=True)
    reply = await chloe.ask("join", room=room, watch=True)
    assert reply["code"] == "room_full" and reply["retry_ms"] > 0
    await chloe.do("join", room=room)


async def test_a_full_server_says_so_and_a_silent_connection_gives_up_its_place(serve, connect):
    server = serve(max_connections=2, max_rooms=1, hello_seconds=2)
    anna, silent, third = [await connect(server, name) for name in ("Anna", None, None)]
    assert await third.closed() == 4029
    assert_too_many(third.inbox[0], "connections to this server")
    room = await anna.create("devine")
    assert_too_many(await anna.ask("create", game="devine"), "rooms on this server")
    assert [own["room"] for own in (await anna.do("history"))["rooms"]] == [room]

    assert await silent.closed() == 4008
    assert silent.inbox[0]["code"] == "hello_first"
    await connect(server, "Ben")


async def test_a_flood_is_refused_and_a_player_at_the_same_address_plays_on(strict, visit):
    flooder, anna = await visit(strict), await visit(strict, "Anna")
    for _ in range(200):
        await flooder.socket.send(json.dumps({"type": "ping"}))
    assert_too_many(await flooder.next("error"), "requests")
    room = await anna.create("devine", bots=1)
    await anna.do("start", room=room)
    assert (await anna.play(room))["result"]["ended"] == "played"


async def test_a_bot_that_plays_flat_out_is_slowed_and_never_refused(strict, visit):
    bot, began = await visit(strict, "Bot"), asyncio.get_running_loop().time()
    room, requests = await bot.create("devine"), 0
    while requests < 150:
        await bot.do("start", room=room)
        requests = (await bot.play(room))["seq"]
    # 50 a second, after a burst of 100. A slow machine only makes it longer.
    assert asyncio.get_running_loop().time() - began > (requests - 100) / 50 - 0.1


async def test_the_defaults_let_in_a_class_of_35_behind_one_address(serve, connect):
    server = serve("--public", password="classe")

    async def pupil(number):
        await asyncio.to_thread(server.get_json, "about")
        player = await connect(server)
        assert await player.refused("hello", name="Élève", password="class") == "wrong_password"
        await player.hello(name=f"Élève {number}", password="classe")
        await connect(server, token=player.token, password="classe")
        assert await player.refused("join", room="AAAAAA") == "no_such_room"
        await player.do("lobby", follow=True)
        room = await player.create("devine", bots=1)
        await player.do("qr", text=f"{server.url}#{room}")
        await player.do("start", room=room)
        await player.do("say", room=room, text="Bonjour")
        await player.play(room)
        await player.do("replay", match_id=(await player.do("record", room=room))["match_id"])
        await player.do("history")
        await player.do("quick_match", game="49.3", bots=True)
        return await player.next("matched")

    assert len(await asyncio.gather(*map(pupil, range(35)))) == 35


async def test_lifting_the_limits_lifts_counts_and_rates_but_not_sizes(server, connect):
    bot = await connect(server, "Bot")
    replies = await all_at_once(bot, 300, type="join", room="AAAAAA")
    assert {reply["code"] for reply in replies} == {"no_such_room"}
    await bot.socket.send("x" * (limits.FRAME_BYTES + 1))
    assert await bot.closed() == 1009


def test_the_docs_state_the_protocols_fixed_limits():
    page = (ROOT / "docs/settings.md").read_text("utf-8")
    for what, value in {
        "Size of a frame": limits.FRAME_BYTES,
        "Nesting": limits.NESTING,
        "Length of a name": limits.NAME_LENGTH,
        "Length of a chat line": limits.CHAT_LENGTH,
    }.items():
        assert re.search(rf"^\| {what}.*\| fixed \| {value:,}\b", page, re.MULTILINE), what
