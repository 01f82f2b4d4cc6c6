"""The committed Caddyfile, in the real Caddy, on loopback."""

import asyncio
import os
import socket
import ssl
import subprocess
import time
import urllib.error
import urllib.request
from pathlib import Path

import pytest

CADDYFILE = Path(__file__).parents[2] / "server/deploy/Caddyfile"


def free_ports(count):
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports


class Caddy:
    """Its certificates come from its own issuer, so it asks nothing of anyone."""

    def __init__(self, folder, upstreams, tls):
        http, https = free_ports(2)
        options = f"default_bind 127.0.0.1\nhttp_port {http}\nhttps_port {https}\nlocal_certs"
        self.url = f"https://localhost:{https}/" if tls else f"http://127.0.0.1:{http}/"
        self.ws = self.url.replace("http", "ws", 1) + "ws"
        self.tls = None
        self._root = folder / "caddy/pki/authorities/local/root.crt" if tls else None
        self._log = folder / "caddy.log"
        env = {"PATH": os.environ["PATH"], "UPSTREAMS": upstreams, "CADDY_OPTIONS": options}
        env |= {"DOMAIN": "localhost" if tls else f":{http}"}
        env |= dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                ["caddy", "run", "--config", CADDYFILE], env=env, stderr=log
            )

    def wait_until_ready(self):
        deadline = time.monotonic() + 60
        while True:
            try:
                self.tls = self._root and ssl.create_default_context(cafile=self._root)
                self.get("healthz")
                return self
            except OSError:
                assert self.process.poll() is None, self._log.read_text()
                assert time.monotonic() < deadline, self._log.read_text()
                time.sleep(0.05)

    def get(self, path):
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=self.tls)
        with urllib.request.build_opener(*handlers).open(self.url + path) as response:
            return response.read()


@pytest.fixture
def behind_caddy(tmp_path):
    started = []

    def start(server, tls):
        started.append(Caddy(tmp_path, f"127.0.0.1:{server.port}", tls))
        return started[-1].wait_until_ready()

    yield start
    for caddy in started:
        caddy.process.kill()
        caddy.process.wait()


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

    # They come back before the server does.
    server.launch()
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
