"""The core of the protocol, over real sockets and in both codecs."""

import asyncio
import hashlib
import json

import pytest

from tests.harness.player import CODECS

HIGHER = {"kind": "guess", "call": "higher"}
PASS = {"kind": "pass"}


@pytest.fixture(params=CODECS)
def enter(request, server, connect):
    return lambda name=None, **options: connect(server, name, codec=request.param, **options)


async def table_of_two(enter):
    anna, ben = await enter("Anna"), await enter("Ben")
    room = await anna.create("devine")
    await ben.do("join", room=room)
    await anna.do("start", room=room)
    return anna, ben, room


async def test_three_players_play_a_match_of_49_3_and_check_its_record(enter):
    players = [await enter(name) for name in ("Anna", "Ben", "Chloé")]
    room = await players[0].create("49.3")
    for seat, player in enumerate(players[1:], 1):
        assert (await player.do("join", room=room))["seat"] == seat
    await players[0].do("start", room=room)
    commitment = (await players[1].next("room", status="playing"))["commitment"]
    ends = await asyncio.gather(*(p.play(room, lambda u: u["legal"][-1]) for p in players))
    record = (await players[2].do("record", room=room))["record"]
    assert [end["result"] for end in ends] == [record["result"]] * 3
    assert record["players"] == ["Anna", "Ben", "Chloé"]
    assert hashlib.sha256(bytes.fromhex(record["seed"])).hexdigest() == commitment
    assert ends[0]["seq"] == len(record["moves"]) + 1


async def test_a_reply_comes_before_the_pushes_that_it_causes(enter):
    anna = await enter()
    await anna.send({"type": "hello", "name": "Anna"})
    await anna.send({"type": "create", "game": "devine"})
    opening = [await anna.receive() for _ in range(3)]
    room = opening[1]["room"]
    await anna.send({"type": "start", "room": room})
    await anna.send({"type": "move", "room": room, "seq": 1, "action": HIGHER})
    types = [message["type"] for message in opening + [await anna.receive() for _ in range(5)]]
    assert types == ["welcome", "joined", "room", "ok", "room", "update", "ok", "update"]


async def test_every_core_error_code(enter):
    stranger = await enter()
    assert await stranger.refused("create", game="devine") == "hello_first"
    assert await stranger.refused("hello", token="nope") == "unknown_token"
    assert await stranger.refused("hello") == "bad_request"
    await stranger.hello(name="Zoé")
    assert await stranger.refused("hello", name="Zoé") == "bad_request"
    assert await stranger.refused("create", game="chess") == "unknown_game"
    assert await stranger.refused("join", room="AAAAAA") == "no_such_room"
    assert await stranger.refused("join", room="\0?") == "no_such_room"
    full = await stranger.create("49.3")
    assert await stranger.refused("start", room=full) == "too_few_players"
    assert await stranger.refused("record", room=full) == "wrong_status"
    await stranger.do("add_bot", room=full, level="easy")
    await stranger.do("add_bot", room=full, level="hard")

    anna, ben, room = await table_of_two(enter)
    assert await anna.refused("join", room=full) == "room_full"
    assert await stranger.refused("join", room=room) == "wrong_status"
    assert await ben.refused("add_bot", room=room, level="easy") == "not_host"
    assert await stranger.refused("move", room=room, seq=9, action=PASS) == "not_seated"
    assert await ben.refused("move", room=room, seq=9, action=PASS) == "stale_move"
    assert await ben.refused("move", room=room, seq=1, action={"kind": "bank"}) == "not_your_turn"
    assert await anna.refused("move", room=room, seq=1, action={"kind": "bank"}) == "illegal_move"
    assert await anna.refused("move", room=room, seq=1, action={"kind": "fly"}) == "bad_request"


@pytest.mark.parametrize("codec", CODECS)
async def test_rate_limited_says_when_to_try_again(serve, connect, codec):
    anna = await connect(serve(new_rooms_per_minute=1), "Anna", codec=codec)
    await anna.create("devine")
    refusal = await anna.ask("create", game="devine")
    assert refusal["code"] == "rate_limited"
    assert 0 < refusal["retry_ms"] <= 60_001


async def test_a_refusal_has_every_field_and_names_the_one_at_fault(enter):
    anna = await enter("Anna")
    assert await anna.ask("create", game="devine", options={"revolver": True}) == {
        "type": "error",
        "re": 2,
        "code": "bad_request",
        "message": "options.revolver: needs the lives variant",
        "field": "options.revolver",
        "retry_ms": None,
    }
    assert (await anna.ask("ping", colour="red"))["field"] == "colour"
    anna, _, room = await table_of_two(enter)
    for action, field in [({"call": "up"}, "action.call"), ({"cal": "higher"}, "action.cal")]:
        reply = await anna.ask("move", room=room, seq=1, action={"kind": "guess"} | action)
        assert reply["field"] == field


async def test_the_wrong_kind_of_frame_is_refused_and_only_a_huge_one_closes(enter):
    anna = await enter("Anna")
    await anna.socket.send(b"\x80" if anna.codec == "json" else "{}")
    assert (await anna.next("error"))["code"] == "bad_request"
    await anna.send({"type": "ping", "id": True})
    assert (await anna.next("error"))["re"] is None
    await anna.do("ping")
    await anna.send({"type": "ping", "id": "x" * 100_000})
    assert await anna.closed() == 1009


async def test_a_client_that_offers_no_subprotocol_gets_json_and_may_send_fragments(
    server, connect
):
    anna = await connect(server, subprotocols=None)
    await anna.socket.send(['{"type": "pi', 'ng", ', '"id": "a"}'])
    assert json.loads(await anna.socket.recv()) == {"type": "ok", "re": "a"}


async def test_a_token_alone_brings_a_player_back_to_their_seat(enter):
    anna, _, room = await table_of_two(enter)
    await anna.do("move", room=room, seq=1, action=PASS)
    again = await enter(token=anna.token)
    assert (again.welcome["name"], again.welcome["rooms"]) == ("Anna", [room])
    typed = f" {room[:3].lower()}-{room[3:]} "
    assert await again.do("join", room=typed) == {
        "type": "joined",
        "re": 2,
        "room": room,
        "seat": 0,
    }
    assert (await again.next())["type"] == "room"
    update = await again.next()
    assert (update["seq"], update["events"], update["view"]["passes"]) == (2, [], 1)


async def test_a_double_click_plays_one_move_and_is_ok_twice(enter):
    anna, ben, room = await table_of_two(enter)
    for label in "ab":
        await anna.send({"type": "move", "id": label, "room": room, "seq": 1, "action": PASS})
    assert [(await anna.next(re=label))["type"] for label in "ab"] == ["ok", "ok"]
    assert await anna.refused("move", room=room, seq=1, action=HIGHER) == "stale_move"
    assert await ben.refused("move", room=room, seq=1, action=PASS) == "stale_move"
    await ben.do("move", room=room, seq=2, action=PASS)


async def test_two_joins_at_once_never_overfill_a_table(enter):
    anna, ben, chloe = await enter("Anna"), await enter("Ben"), await enter("Chloé")
    room = await anna.create("49.3", bots=1)
    replies = await asyncio.gather(ben.ask("join", room=room), chloe.ask("join", room=room))
    assert sorted(reply.get("code", "joined") for reply in replies) == ["joined", "room_full"]
    refused = ben if "code" in replies[0] else chloe
    await anna.do("start", room=room)
    await refused.do("ping")
    assert refused.inbox == []


async def test_a_restarted_server_carries_on_and_stores_no_token(serve, connect):
    server = serve()
    anna = await connect(server, "Anna")
    room = await anna.create("devine", bots=1)
    await anna.do("start", room=room)
    await anna.do("move", room=room, seq=1, action=HIGHER)
    seen = await anna.next("update", seq=3)
    server.restart()
    anna = await connect(server, token=anna.token)
    await anna.do("move", room=room, seq=1, action=HIGHER)
    await anna.do("join", room=room)
    assert await anna.next("update") == seen | {"events": []}
    await anna.do("move", room=room, seq=3, action=HIGHER)
    assert (await anna.play(room))["result"]["ended"] == "played"
    assert not any(anna.token.encode() in file.read_bytes() for file in server.data.iterdir())
