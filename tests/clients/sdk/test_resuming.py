import asyncio
import time

import pytest

from tablee_clients.sdk import DEVINE, Connection, Refusal, connect
from tablee_protocol.messages.seating import Removed
from tests.harness.relay import Cut, against_bots, first


async def test_a_bot_plays_through_two_crashes_in_two_rooms(serve):
    server = serve("--no-rate-limits")
    chosen = []

    async def choose(update):
        chosen.append((update.room, update.seq))
        if len(chosen) in (3, 9):
            server.restart()
        return update.legal[0]

    async with connect(server.url, "Léa") as client:
        rooms = [await against_bots(client), await against_bots(client)]
        pushes = client.pushes()
        await asyncio.gather(*(room.play(choose) for room in rooms))
        moves = [move for room in rooms for move in (await room.record()).moves]
        assert len(set(chosen)) == len(chosen) == sum(move.by == "player" for move in moves)
        changes = (push.online async for push in pushes if isinstance(push, Connection))
        assert [await anext(changes), await anext(changes)] == [False, True]


@pytest.mark.parametrize(("lost", "times_sent"), [("add_bot", 1), ("start", 1), ("move", 2)])
async def test_a_request_whose_reply_is_lost_takes_effect_once(relay, lost, times_sent):
    relay.lose_once(lambda _, request: request.get("type") == lost)
    async with connect(relay.url, "Léa") as client:
        room = await against_bots(client)
        await room.play(first)
        assert (len(room.state.seats), room.state.match, len(relay.paths)) == (2, 0, 2)
    assert sum(request.get("seq", 1) == 1 for request in relay.sent(lost)) == times_sent


@pytest.mark.parametrize("kind", ["add_bot", "start", "move"])
async def test_a_request_that_the_server_could_not_store_is_sent_again(relay, kind):
    relay.refuse_once(kind, "unavailable", 10)
    async with connect(relay.url, "Léa") as client:
        room = await against_bots(client)
        assert len((await room.play(first)).scores) == 2


async def test_a_request_that_cannot_be_repeated_says_that_its_outcome_is_unknown(relay):
    relay.lose_once(lambda message, _: message["type"] == "joined")
    async with connect(relay.url, "Léa") as client:
        with pytest.raises(Refusal, match="unavailable"):
            await client.create("devine")
        assert len((await client.history()).rooms) == 1


async def test_a_match_that_ended_while_offline_still_gives_its_result(server, relay):
    async with connect(server.url, "Léa") as host, connect(relay.url, "Tom") as watcher:
        room = await against_bots(host, bots=0)
        watched = await watcher.join(room.code, watch=True)
        relay.tamper = lambda message, _: []
        result = await room.play(first)
        await room.add_bot()
        relay.lose_once(lambda message, _: message["type"] == "said")
        await room.say("Back?")
        assert await watched.play(first) == result


@pytest.mark.parametrize("kind", ["hello", "create"])
async def test_a_short_rate_limit_is_waited_for(relay, kind):
    relay.refuse_once(kind, "rate_limited", 300)
    began = time.monotonic()
    async with connect(relay.url, "Léa") as client:
        await client.create("devine")
    assert time.monotonic() - began >= 0.29
    assert len(relay.sent(kind)) == 2


async def test_a_long_rate_limit_is_raised(relay):
    relay.refuse_once("create", "rate_limited", 3_600_000)
    async with connect(relay.url, "Léa") as client:
        with pytest.raises(Refusal) as refusal:
            await client.create("devine")
    assert refusal.value.retry_ms == 3_600_000


async def test_a_server_that_has_forgotten_the_player_ends_the_client(relay):
    async with connect(relay.url, "Léa") as client:
        room = await against_bots(client)
        relay.refuse_once("hello", "unknown_token", None)
        relay.lose_once(lambda message, _: message["type"] == "ok")
        with pytest.raises(Refusal, match="unknown_token"):
            await room.play(first)


async def test_a_newer_server_is_understood(relay):
    def newer(message, _):
        message["novelty"] = 1
        if message["type"] == "update":
            message["view"]["seats"][0]["hat"] = "top"
            message["events"].insert(0, {"kind": "juggled"})
            message["legal"] = [{"kind": "juggle"}] + [{**a, "hat": 1} for a in message["legal"]]
        return [{"type": "weather", "room": 7}, message]

    def refuse_moves(request):
        hats.append(request.get("action", {}).get("hat"))
        if request["type"] == "move":
            error = {"code": "new_code", "message": "No.", "field": None, "retry_ms": None}
            return {"type": "error", "re": request["id"], **error}
        return None

    hats, relay.tamper, relay.intercept = [], newer, refuse_moves
    async with connect(relay.url, "Léa") as client:
        room = await against_bots(client, bots=0)
        update = await anext(room.updates(DEVINE))
        assert [event.kind for event in update.events] == ["started"]
        assert [action.kind for action in update.legal] == ["guess", "guess"]
        with pytest.raises(Refusal, match="new_code"):
            await room.move(update, update.legal[0])
    assert hats[-1] == 1


@pytest.mark.parametrize("offered", [True, False])
async def test_a_seat_that_went_while_offline_is_taken_again_only_from_an_older_server(
    server, relay, offered
):
    def as_an_older_server(message, _):
        return [message | {"features": []} if message["type"] == "welcome" else message]

    async with connect(server.url, "Léa") as host, connect(relay.url, "Tom") as tom:
        room = await host.create("devine")
        toms, pushes = await tom.join(room.code), tom.pushes()

        def cut(message, _):
            if message["type"] == "removed":
                relay.tamper = (lambda message, _: [message]) if offered else as_an_older_server
                raise Cut
            return [message]

        relay.tamper = cut
        await room.request("remove", player=tom.welcome.player)
        heard = []
        while (push := await anext(pushes)) != Connection(online=True):
            heard.append(push)
        assert len((await tom.history()).rooms) == (not offered)
        if offered:
            assert heard[-1] == Removed(room=room.code, reason="removed")
            with pytest.raises(Refusal, match="removed: You no longer have a seat"):
                await toms.play(first)


async def test_a_leave_whose_reply_is_lost_is_not_taken_for_a_removal(server, relay):
    async with connect(server.url, "Léa") as host, connect(relay.url, "Tom") as tom:
        toms = await tom.join((await host.create("devine")).code)
        relay.lose_once(lambda _, request: request.get("type") == "leave")
        await toms.leave()
        with pytest.raises(Refusal, match="You have left"):
            await toms.play(first)
        assert len(relay.sent("join")) == 1


async def test_a_room_that_closed_while_it_was_being_left_ends_its_loops(relay):
    async with connect(relay.url, "Léa") as client:
        room = await client.create("devine")

        def closed(request):
            error = {"code": "no_such_room", "message": "No.", "field": None, "retry_ms": None}
            gone = len(relay.paths) > 1 and "room" in request
            return {"type": "error", "re": request["id"], **error} if gone else None

        relay.intercept = closed
        relay.lose_once(lambda _, request: request.get("type") == "leave")
        for call in (room.leave(), room.play(first)):
            with pytest.raises(Refusal, match="no_such_room"):
                await call


async def test_it_knows_what_it_may_do_its_new_name_and_its_running_match(server):
    async with connect(server.url, "Léa") as client:
        room = await client.quick_match("49.3", bots=True)
        assert (room.may("give_up"), room.may("start")) == (True, False)
        pushes = client.pushes()
        async with connect(server.url, "Léonie", token=client.welcome.token) as other:
            await anext(push async for push in pushes if push.type == "renamed")
            assert client.welcome.name == "Léonie"
            assert (await other.quick_match("49.3", bots=True, resume=True)).code == room.code
