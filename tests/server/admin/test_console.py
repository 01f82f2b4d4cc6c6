"""The server's side of the console: who gets in, and what it is shown."""

import json

import pytest
import websockets
from pydantic_core import to_json

from tablee_server.admin.endpoint import LOGIN_SECONDS, LOGINS_PER_ADDRESS
from tests.server.admin.test_admin import SECRET


@pytest.fixture
async def app(open_app):
    return await open_app(admin_secret=SECRET, origins="*")


@pytest.fixture
async def page(gateway):
    """Opens `/admin` as a page of this origin would."""
    sockets = []

    async def open_one(origin=f"http://127.0.0.1:{gateway.port}"):
        url = gateway.ws.removesuffix("ws") + "admin"
        sockets.append(await websockets.connect(url, origin=origin, proxy=None, close_timeout=0))
        return sockets[-1]

    yield open_one
    for socket in sockets:
        await socket.close()


async def answer(socket, message):
    await socket.send(message if isinstance(message, str) else json.dumps(message))
    return json.loads(await socket.recv())


async def test_a_page_gives_the_secret_first_and_then_any_number_of_commands(page):
    socket = await page()
    assert await answer(socket, SECRET) == {"result": None}
    for _ in range(20):
        await socket.send(json.dumps({"kind": "bans"}))
        await socket.send("nonsense")
    assert ["result" in json.loads(await socket.recv()) for _ in range(40)] == [True, False] * 20


async def test_another_origin_is_refused_even_if_its_pages_may_play(page):
    assert json.loads(await (await page("https://example.org")).recv())["code"] == "not_allowed"


async def test_sockets_that_were_opened_beforehand_give_no_more_guesses(app, page):
    early = await page()
    for _ in range(10):
        assert (await answer(await page(), {"kind": "bans"}))["code"] == "wrong_password"
    assert (await answer(early, SECRET))["code"] == "rate_limited"


async def test_sockets_that_give_no_secret_are_few_and_soon_closed(app, page):
    silent = [await page() for _ in range(LOGINS_PER_ADDRESS)]
    assert json.loads(await (await page()).recv())["code"] == "rate_limited"
    await app.wait(LOGIN_SECONDS + 2.5)
    for socket in silent:
        await socket.wait_closed()
    assert await answer(await page(), SECRET) == {"result": None}


async def test_the_charts_keep_an_hour_and_health_is_given_while_the_database_fails(app):
    await app.wait(3700)
    _, anna = await app.table("devine", "Anna")
    await anna.move()
    await app.wait(10)
    app.database.failing = "all"
    (node,) = (await app.order("status"))["nodes"]
    *_, before, latest = node["samples"]
    assert len(node["samples"]) == 360 and latest["at"] - before["at"] == 10_000
    assert (before["moves"], before["commit_ms"]) == (0, None)
    assert (latest["connections"], latest["moves"]) == (1, 0.1) and latest["commit_ms"] > 0
    assert (await app.order("status", since=before["at"]))["nodes"][0]["samples"] == [latest]


async def test_no_list_has_a_seed_a_hand_or_a_token(app):
    code, anna, ben, _ = await app.table("49.3", "Anna", "Ben", "Zoé")
    await anna.do("report", room=code, player=ben.player)
    await anna.do("daily", game="devine")
    kinds = "status online rooms reports queues tournaments pairs bans mutes blocked log"
    shown = to_json([await app.order(kind) for kind in kinds.split()]).decode()
    shown += to_json(await app.order("players", text="anna")).decode()
    stored = app.database.query("SELECT seed FROM matches UNION SELECT secret FROM daily_sets")
    secrets = [*(secret for (secret,) in stored), anna.welcome["token"], "hand", "seed"]
    assert code in shown and not [secret for secret in secrets if secret in shown]
