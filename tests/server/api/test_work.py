"""What an address whose budget is spent must wait for, and that nobody else does."""

import asyncio
from functools import partial
from itertools import count

import pytest

from tablee_server.features.history import reviews
from tablee_server.runtime.budget import OWN_PROCESS
from tests.harness.waiting import until
from tests.server.transport.test_listener import ask

GREEDY, OTHER = "198.51.100.1", "198.51.100.2"


@pytest.fixture
async def app(open_app):
    return await open_app(proxies="127.0.0.1")


def spend(app, address, seconds=5):
    """So that it has to wait for about this long."""
    app.application.budgets.of(address).charge(seconds * 64 * 1.6)
    assert seconds * 1.6 / OWN_PROCESS.part < OWN_PROCESS.saved_for


async def test_its_requests_wait_in_order_and_reconnecting_changes_nothing(app, gateway, visit):
    eve, anna = await visit(gateway, "Eve", GREEDY), await visit(gateway, "Anna", OTHER)
    spend(app, GREEDY)
    for label in range(3):
        await eve.send({"type": "ping", "id": f"n{label}"})
    first = asyncio.create_task(eve.receive())
    again = asyncio.create_task(visit(gateway, "Eve", GREEDY))
    for _ in range(20):
        await anna.do("ping")
    assert not (first.done() or again.done())
    await app.wait(6)
    assert [reply["re"] for reply in (await first, await eve.receive())] == ["n0", "n1"]
    await again


async def test_what_it_sent_before_closing_is_still_done(app, gateway, visit):
    eve, anna = await visit(gateway, "Eve", GREEDY), await visit(gateway, "Anna", OTHER)
    room = await anna.create("devine")
    await eve.do("join", room=room)
    await anna.next("room", lambda push: len(push["seats"]) == 2)
    anna.inbox.clear()
    spend(app, GREEDY)
    await eve.send({"type": "ping"})
    await eve.send({"type": "leave", "room": room})
    closing = asyncio.create_task(eve.socket.close())
    await anna.do("ping")
    await app.wait(6)
    await anna.next("room", lambda push: len(push["seats"]) == 1)
    await closing


async def test_its_pages_wait_too(app, gateway):
    async def fetch(address):
        reader, writer = await asyncio.open_connection("127.0.0.1", gateway.port)
        await ask(reader, writer, f"/about HTTP/1.1\r\nX-Forwarded-For: {address}\r\nX-Rest:")
        writer.close()

    spend(app, GREEDY)
    held = asyncio.create_task(fetch(GREEDY))
    for _ in range(5):
        await fetch(OTHER)
    assert not held.done()
    await app.wait(6)
    await held


async def test_each_push_is_charged_to_whoever_caused_it(app):
    budgets, code, eve = app.application.budgets, *await app.table("devine", "Eve", start=False)

    async def cost(ready):
        before = budgets.of(eve.address).recovered_at, budgets.of(OTHER).recovered_at
        await eve.do("ready", room=code, ready=ready)
        assert budgets.of(OTHER).recovered_at == before[1]
        return budgets.of(eve.address).recovered_at - before[0]

    alone = await cost(False)
    for _ in range(100):
        await (await app.guest("Watcher", address=OTHER)).do("join", room=code, watch=True)
    assert await cost(True) > 5 * alone


async def test_its_bots_wait_unless_someone_else_at_the_table_can_pay(app):
    alone, eve = await app.table("49.3", "Eve", bots=2)
    anna = await app.guest("Anna", address=OTHER)
    shared = (await eve.do("create", game="49.3"))["room"]
    await anna.do("join", room=shared)
    await eve.do("add_bot", room=shared, level="normal")
    await eve.do("start", room=shared)
    for player, room in (eve, alone), (eve, shared), (anna, shared):
        await player.do("stand_in", room=room, player=player.player)
    spend(app, eve.address)
    await app.wait(3.5)
    assert (len(app.movers(alone)), len(app.movers(shared))) == (0, 3)
    await app.wait(2)
    assert app.movers(alone)


async def test_matches_left_to_play_on_count_against_their_address(open_app, tmp_path):
    app = await open_app(public=True, rooms_per_player=1, data=tmp_path / "other")
    for _ in range(20):
        _, eve = await app.table("devine", "Eve", listed=True, turn_seconds=3600)
        await eve.vanish()
    await app.wait(10)
    assert len(app.live) == 20
    refusal = await (await app.guest("Eve")).ask("create", game="devine")
    assert "rooms in play from your address" in refusal["message"]
    await (await app.guest("Anna", address=OTHER)).do("create", game="devine")


async def long_match(app):
    code, anna = await app.table("devine", "Anna", options={"deck": [*range(40)]})
    while not anna.update["result"]:
        await anna.move(lambda update: update["legal"][update["seq"] % 2])
    return (await anna.do("record", room=code))["match_id"], anna


async def test_a_page_of_a_replay_costs_a_page_and_is_the_same_however_it_is_reached(
    app, monkeypatch
):
    match_id, anna = await long_match(app)
    pages = [await anna.do("replay", match_id=match_id, start=n) for n in range(0, 1201, 200)]
    positions = [position for page in pages for position in page["positions"]]
    assert (len(positions), positions[-1]["turn"]) == (1001, None)

    applied, game = [], app.games["devine"]
    apply = game.apply
    monkeypatch.setattr(game, "apply", lambda *given: applied.append(1) or apply(*given))
    for restart, start, most in (False, 800, 200), (False, 650, 250), (True, 799, 999):
        if restart:
            await app.restart()
        applied.clear()
        page = await anna.again().do("replay", match_id=match_id, start=start)
        assert (page["positions"], len(applied)) == (positions[start : start + 200], most)


async def test_an_address_that_is_slow_to_load_a_room_keeps_nobody_else_out(app, monkeypatch):
    _, anna = await long_match(app)
    code = anna.room["room"]
    await app.restart()
    monkeypatch.setattr(app.clock, "cpu", partial(next, count(0, 0.0001)))
    eve = await app.guest("Eve", address=GREEDY)
    spend(app, GREEDY)
    hers = eve.request("join", room=code, watch=True)
    await app.wait(1)
    assert not eve.replies(hers)
    label = (anna := anna.again()).request("join", room=code)
    await app.wait(0.5)
    assert anna.replies(label)[0]["type"] == eve.replies(hers)[0]["type"] == "joined"


async def test_quick_matches_that_nobody_comes_to_count_against_their_address(open_app, tmp_path):
    app = await open_app(public=True, rooms_per_player=1, data=tmp_path / "other")
    for _ in range(20):
        await (await app.guest("Eve")).do("quick_match", game="devine", bots=True)
    eve = await app.guest("Eve")
    assert await eve.refused("quick_match", game="devine", bots=True) == "rate_limited"


async def test_reviews_that_fill_the_server_keep_no_other_address_out(app, monkeypatch):
    monkeypatch.setattr(reviews, "AT_ONCE", 2)
    code, eve = await app.table("devine", "Eve", start=False)
    matches = []
    for _ in range(4):
        await eve.do("start", room=code)
        await eve.move()
        await eve.do("give_up", room=code)
        matches.append(eve.room["match_id"])
    app.application.budgets.of(eve.address).charge_pool(10**6)
    refusals = [await eve.refused("review", match_id=match_id) for match_id in matches[:3]]
    assert refusals == [None, None, "rate_limited"]

    anna = await app.guest("Anna", address=OTHER)

    async def reviewed(match_id):
        return (await anna.do("review", match_id=match_id))["done"]

    await until(lambda: reviewed(matches[3]))
    # Nor can the address that asked first keep a match's review from anyone else.
    await until(lambda: reviewed(matches[0]))
    assert not (await eve.do("review", match_id=matches[1]))["notes"]
