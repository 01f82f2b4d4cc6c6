"""The environment's proxy, for the SDK and the commands. Only the proxy knows the name here."""

import asyncio
import os
import socket
import ssl
import traceback
from contextlib import closing, suppress

import pytest

from tablee_clients.sdk import Disconnected, connect
from tests.clients.terminal.player import playing
from tests.harness.certificates import certificate
from tests.server.admin.test_admin import run

NAME = "cards.tablee.test"
URL = f"http://{NAME}/"
PASSWORD = "hunter2"


class Socks:
    """A SOCKS5 proxy that leads `NAME` to one port of this machine, and refuses all else."""

    def __init__(self, port):
        self.login, self.tls, self._port = None, None, port

    async def serve(self, reader, writer):
        async def counted():
            return await reader.readexactly((await reader.readexactly(1))[0])

        with closing(writer), suppress(OSError, EOFError):
            if await reader.readexactly(1) != b"\x05":
                return
            await counted()
            writer.write(b"\x05\x02" if self.login else b"\x05\x00")
            if self.login:
                await reader.readexactly(1)
                right = (await counted(), await counted()) == self.login
                writer.write(b"\x01\x00" if right else b"\x01\x01")
                if not right:
                    return
            by_name = await reader.readexactly(4) == b"\x05\x01\x00\x03"
            known = by_name and await counted() == NAME.encode()
            await reader.readexactly(2)
            writer.write(bytes([5, 0 if known else 4, 0, 1, 0, 0, 0, 0, 0, 0]))
            if known:
                if self.tls:
                    await writer.start_tls(self.tls)
                answers, requests = await asyncio.open_connection("127.0.0.1", self._port)
                await asyncio.gather(pipe(reader, requests), pipe(answers, writer))


async def pipe(reader, writer):
    with closing(writer):
        while data := await reader.read(65_536):
            writer.write(data)


@pytest.fixture
def setenv(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return monkeypatch.setenv


@pytest.fixture
async def socks(server):
    proxy = Socks(server.port)
    async with await asyncio.start_server(proxy.serve, "127.0.0.1", 0) as listening:
        proxy.place = f"127.0.0.1:{listening.sockets[0].getsockname()[1]}"
        yield proxy


async def failure(url=URL):
    """Its message, once all that a program would print of it is found free of the password."""
    with pytest.raises(Disconnected) as raised:
        async with connect(url, "Léa"):
            pass
    assert PASSWORD not in "".join(traceback.format_exception(raised.value))
    return str(raised.value)


@pytest.mark.parametrize(
    ("variable", "scheme"),
    [
        ("HTTP_PROXY", "socks5://"),
        ("socks_proxy", "socks://"),
        ("socks_proxy", "socks5://"),
        ("socks_proxy", ""),
        ("https_proxy", "socks5h://"),
    ],
)
async def test_a_socks_proxy_is_used_and_looks_the_name_up(socks, setenv, variable, scheme):
    socks.login = b"lea", b"p@ss/word"
    setenv(variable, f"{scheme}lea:p%40ss%2Fword@{socks.place}")
    async with connect(URL, "Léa") as client:
        assert (await client.history()).rooms == ()


@pytest.mark.parametrize(
    ("url", "setting", "cause"),
    [
        (URL, f"socks5://lea:not-{PASSWORD}@{{}}", "authentication"),
        (URL, f"socks5://lea:{PASSWORD}é@{{}}", "character is not allowed|authentication"),
        (URL, f"http://lea:{PASSWORD}@{{}}", "valid HTTP response"),
        ("http://other.tablee.test/", f"socks5://lea:{PASSWORD}@{{}}", "unreachable"),
    ],
)
async def test_a_proxy_that_refuses_is_named_with_its_reason(socks, setenv, url, setting, cause):
    socks.login = b"lea", PASSWORD.encode()
    setenv("https_proxy", setting.format(socks.place))
    message = await failure(url)
    assert f"through the proxy in https_proxy, at {socks.place}" in message
    assert any(words in message for words in cause.split("|")), message


@pytest.mark.parametrize("scheme", ["socks5", "socks4a", "http", "https"])
async def test_a_proxy_that_does_not_listen_is_named(setenv, scheme):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{deaf.getsockname()[1]}"
        setenv("socks_proxy", f"{scheme}://lea:{PASSWORD}@{place}")
        assert f"through the proxy in socks_proxy, at {place}" in await failure()


@pytest.mark.parametrize(
    "setting",
    [
        "ftp://lea:{}@127.0.0.1",
        "socks5://lea:{}@",
        "socks5://lea:{}",
        "socks5://{}@127.0.0.1",
        "socks5://lea:{}@127.0.0.1:99999",
        "socks5://lea:{}@[::1",
        "http://lea:{}/x@127.0.0.1",
        "http://lea:1#{}@127.0.0.1",
        "http://lea:{}%FF@127.0.0.1",
        "http://l%3Aa:{}@127.0.0.1",
    ],
)
async def test_a_malformed_proxy_is_named_and_never_quoted(setenv, setting):
    setenv("socks_proxy", setting.format(PASSWORD))
    assert (await failure()).startswith("The proxy in socks_proxy is malformed.")


async def test_a_server_on_the_lan_needs_no_proxy_even_if_that_is_malformed(server, setenv):
    setenv("socks_proxy", "socks5://")
    async with connect(server.url, "Léa") as client:
        assert client.welcome.name == "Léa"


async def test_the_admin_command_uses_the_proxy_or_names_it(socks, setenv, tmp_path):
    pem, key = certificate(tmp_path, "own", f"DNS:{NAME}")
    socks.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    socks.tls.load_cert_chain(pem, key)
    socks.login = b"lea", PASSWORD.encode()
    setenv("SSL_CERT_FILE", str(pem))
    for setting, said in {
        f"socks5://lea:{PASSWORD}@{socks.place}": f"Admin is off at https://{NAME}/",
        f"socks5://tom:{PASSWORD}@{socks.place}": "through the proxy in socks_proxy",
        f"socks5://lea:{PASSWORD}": "The proxy in socks_proxy is malformed.",
    }.items():
        setenv("socks_proxy", setting)
        result = await asyncio.to_thread(run, "rooms", "--server", NAME)
        assert said in result.output and PASSWORD not in result.output


async def test_the_terminal_blames_the_proxy_and_then_plays_through_it(socks, setenv, tmp_path):
    setenv("socks_proxy", f"socks5://lea:{PASSWORD}")
    async with playing(tmp_path, URL) as player:
        await player.sees("through your proxy")
        setenv("socks_proxy", f"socks5://{socks.place}")
        await player.type(URL)
        await player.sees("What shall we play?")
