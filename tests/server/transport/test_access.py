"""Who may come in, and by which way: passwords, proxies, origins, TLS and sub-paths."""

import socket
import ssl
import urllib.request
from ipaddress import ip_network

import pytest
from typer.testing import CliRunner
from websockets.datastructures import Headers

from tablee.command import app
from tablee_server.config.settings import Settings
from tablee_server.runtime.errors import CannotStart
from tablee_server.transport.addresses import Addresses
from tablee_server.transport.sockets import bind, tls_context
from tests.harness.certificates import certificate
from tests.harness.server import Server

PASSWORD = "crème brûlée"


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    flags = ["--proxy=127.0.0.1", "--origin=https://friend.example"]
    settings = {"password": PASSWORD, "wrong_guesses_per_minute": 3, "base_path": "games/cards/"}
    with Server(tmp_path_factory.mktemp("private"), *flags, **settings) as server:
        yield server


async def test_without_the_password_nothing_can_be_done_even_with_a_token(private, visit):
    anna = await visit(private, "Anna", password="cre\u0300me brûlée ")
    room, stranger = await anna.create("devine", listed=True), await visit(private)
    assert await stranger.refused("hello", name="Eve") == "wrong_password"
    assert await stranger.refused("hello", token=anna.token, password="crème") == "wrong_password"
    assert await stranger.refused("lobby") == "hello_first"
    assert await stranger.refused("record", room=room) == "hello_first"
    assert private.get_json("about")["password"] is True


async def test_a_password_cannot_be_guessed_at_for_long(private, visit):
    guesser = await visit(private)
    guesses = ["a", "b", "c", PASSWORD]
    codes = [await guesser.refused("hello", name="Eve", password=guess) for guess in guesses]
    assert codes == ["wrong_password"] * 3 + ["rate_limited"]


async def test_only_a_named_proxy_is_believed(private, visit):
    stranger = {"local_addr": ("127.0.0.2", 0)}
    for number in range(4):
        forger = await visit(private, address=f"192.0.2.{number}", **stranger)
        code = await forger.refused("hello", name="Eve")
    assert code == "rate_limited"
    await visit(private, "Anna", address="192.0.2.3", password=PASSWORD)


@pytest.mark.parametrize(
    ("peer", "forwarded", "counted"),
    [
        ("192.0.2.1", ["203.0.113.9"], "192.0.2.1"),
        ("10.0.0.1", [], "10.0.0.1"),
        ("10.0.0.1", ["192.0.2.1"], "192.0.2.1"),
        ("::ffff:10.0.0.1", ["::ffff:192.0.2.1"], "192.0.2.1"),
        ("10.0.0.1", ["203.0.113.9, 192.0.2.1"], "192.0.2.1"),
        ("10.0.0.1", ["203.0.113.9", "192.0.2.1,10.0.0.2"], "192.0.2.1"),
        ("10.0.0.1", ["192.0.2.1:5000"], "192.0.2.1"),
        ("10.0.0.1", ["[2001:db8::5]:5000"], "2001:db8::/64"),
        ("10.0.0.1", ["203.0.113.9, unknown"], "10.0.0.1"),
        ("fe80::1%eth0", [], "fe80::/64"),
    ],
)
def test_a_visitor_is_the_last_address_that_a_named_proxy_saw(peer, forwarded, counted):
    headers = Headers([("X-Forwarded-For", line) for line in forwarded])
    assert Addresses([ip_network("10.0.0.0/8")], ()).client(peer, headers) == counted


async def test_a_browser_gets_in_from_the_servers_own_page_or_an_allowed_one(private, visit):
    for origin in (f"http://127.0.0.1:{private.port}", "https://friend.example", None):
        await (await visit(private, origin=origin)).do("ping")


@pytest.mark.parametrize(
    "origin",
    ["null", "http://127.0.0.1:1", "http://friend.example", "https://friend.example.org", "://"],
)
async def test_a_page_of_another_origin_is_told_why_it_is_refused(private, visit, origin):
    browser = await visit(private, origin=origin)
    assert await browser.closed() == 4004
    assert "--origin" in browser.inbox[0]["message"]


@pytest.mark.parametrize(("peer", "allowed"), [("10.0.0.1", True), ("192.0.2.1", False)])
def test_a_forwarded_host_counts_only_from_a_named_proxy(peer, allowed):
    headers = {"Origin": "https://cards.example", "X-Forwarded-Host": "cards.example:443"}
    addresses = Addresses([ip_network("10.0.0.0/8")], ())
    assert addresses.allows_origin(peer, Headers(headers, Host="tablee:4930")) == allowed


def test_under_a_sub_path_the_page_gets_its_slash_and_health_is_at_both_places(private):
    assert private.url.endswith("/games/cards/")
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    assert opener.open(private.url.rstrip("/")).url == private.url
    assert opener.open(f"http://127.0.0.1:{private.port}/healthz").status == 200
    assert private.get_json("healthz")["status"] == "ok"


async def test_the_server_speaks_tls_itself_to_players_and_to_its_operator(
    serve, connect, tmp_path
):
    cert, key = certificate(tmp_path, "own")
    env = {"TABLEE_TLS_CERT": str(cert), "TABLEE_TLS_KEY": str(key)}
    env |= {"TABLEE_ADMIN_SECRET": "a-long-enough-secret"}
    server = serve(env=env)
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as plain:
        plain.sendall(b"GET / HTTP/1.1\r\n\r\n")
        assert b"HTTP" not in plain.recv(100)

    tls = {"ssl": ssl.create_default_context(cafile=cert), "server_hostname": "cards.example"}
    anna = await connect(server, "Anna", **tls)
    room = await anna.create("devine", bots=1)
    await anna.do("start", room=room)
    await anna.play(room)
    # Longer than the server reads at once, so that TLS has to hold back the rest.
    assert await anna.refused("say", room=room, text="x" * 10_000) == "bad_request"
    here = env | {"TABLEE_PORT": str(server.port)}
    assert room in CliRunner().invoke(app, ["admin", "rooms"], env=here).output
    await anna.socket.send("x" * 20_000)
    assert await anna.closed() == 1009
    assert server.url.startswith("https://") and "Traceback" not in server.log


def test_a_certificate_that_cannot_be_used_is_named(tmp_path):
    (cert, _), (_, other_key) = certificate(tmp_path, "own"), certificate(tmp_path, "other")
    for key in (None, other_key, tmp_path / "absent"):
        with pytest.raises(CannotStart, match=r"own\.pem for TLS.*tls_key"):
            tls_context(Settings(tls_cert=cert, tls_key=key))


def test_a_port_in_use_is_named():
    with bind("127.0.0.1", 0) as first, pytest.raises(CannotStart, match=r"in use.*--port"):
        bind("127.0.0.1", first.getsockname()[1])


@pytest.mark.parametrize(
    ("peer", "headers", "local"),
    [
        ("127.0.0.1", {"Host": "localhost:4930", "Origin": "http://localhost:4930"}, True),
        ("::1", {"Host": "[::1]:4930"}, True),
        ("::ffff:127.0.0.1", {"Host": "127.0.0.1"}, True),
        ("192.168.1.20", {"Host": "localhost:4930"}, False),
        ("127.0.0.1", {"Host": "cards.example.org"}, False),
        ("127.0.0.1", {"Host": "localhost.example.org"}, False),
        ("127.0.0.1", {"Host": "127.0.0.1:4930", "Origin": "https://example.org"}, False),
        ("127.0.0.1", {"Host": "localhost", "Origin": "null"}, False),
        ("127.0.0.1", {"Host": "localhost", "X-Forwarded-For": "127.0.0.1"}, False),
        ("127.0.0.1", {"Host": "localhost", "Forwarded": "for=192.0.2.1"}, False),
        ("127.0.0.2", {"Host": "localhost"}, False),
    ],
)
def test_the_servers_own_machine_is_loopback_with_no_proxy(peer, headers, local):
    addresses = Addresses([ip_network("127.0.0.2/32")], [])
    assert addresses.is_local(peer, Headers(headers)) == local
