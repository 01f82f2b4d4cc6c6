"""A single server behind the committed Caddyfile."""

import asyncio
import contextlib
import urllib.error

import pytest

from tests.harness.caddy import Caddy


@pytest.fixture
def behind_caddy(tmp_path):
    with contextlib.ExitStack() as stack:

        def start(server, tls):
            caddy = Caddy(tmp_path, tls, UPSTREAMS=f"127.0.0.1:{server.port}")
            return stack.enter_context(caddy).wait_until_ready()

        yield start


async def test_a_match_is_played_over_tls_and_goes_on_after_a_restart(serve, behind_caddy, connect):
    server = serve("--public", proxies="127.0.0.1", metrics_port=0)
    caddy = behind_caddy(server, tls=True)
    browser = {"ssl": caddy.tls, "origin": caddy.url.rstrip("/")}
    assert caddy.get("") == server.get("").read()
    with pytest.raises(urllib.error.HTTPError, match="404"):
        caddy.get("metrics")

    anna, ben = await connect(caddy, "Anna", **browser), await connect(caddy, "Ben", **browser)
    room = await anna.create("devine")
    await ben.do("join", room=room)
    await anna.do("start", room=room)
    await asyncio.to_thread(server.stop)
    assert await anna.closed() == 1001

    await asyncio.to_thread(server.start)
    players = [await connect(caddy, token=player.token, **browser) for player in (anna, ben)]
    for player in players:
        await player.do("join", room=room)
    ends = await asyncio.gather(*(player.play(room) for player in players))
    assert [end["result"]["ended"] for end in ends] == ["played"] * 2

    foreign = await connect(caddy, ssl=caddy.tls, origin="https://elsewhere.example")
    assert await foreign.closed() == 4004


async def test_over_plain_http_each_visitor_has_their_own_limits(serve, behind_caddy, connect):
    server = serve("--public", proxies="127.0.0.1", new_players_per_hour=1)
    caddy = behind_caddy(server, tls=False)
    await connect(caddy, "Anna", local_addr=("127.0.0.2", 0))
    await connect(caddy, "Ben", local_addr=("127.0.0.3", 0))
    forged = {"X-Forwarded-For": "192.0.2.9"}
    again = await connect(caddy, local_addr=("127.0.0.2", 0), additional_headers=forged)
    assert await again.refused("hello", name="Anna") == "rate_limited"
