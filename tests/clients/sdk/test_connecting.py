import json
import socket
import ssl
import stat

import pytest

from tablee_clients.sdk import Disconnected, Refusal, connect
from tests.harness.certificates import certificate
from tests.harness.relay import relayed


@pytest.fixture
def deaf_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


async def player(url, name="Léa", **options):
    async with connect(url, name, **options) as client:
        return client.welcome.player


async def test_an_address_where_nobody_listens_is_named_at_once(deaf_port):
    with pytest.raises(Disconnected, match=f"No Tablée server answers at .*:{deaf_port}/"):
        await player(f"127.0.0.1:{deaf_port}")


async def test_a_socket_that_never_answers_hello_is_given_up(relay, monkeypatch):
    monkeypatch.setattr("tablee_clients.sdk.reconnecting.HELLO_SECONDS", 0.05)
    relay.tamper = lambda message, request: []
    with pytest.raises(Disconnected, match="did not answer hello"):
        await player(relay.url)


async def test_the_environments_proxy_is_not_used_for_a_lan(server, deaf_port, monkeypatch):
    for name in ("http_proxy", "https_proxy", "ws_proxy"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{deaf_port}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    assert await player(server.url)


async def test_tls_under_a_sub_path_is_checked_against_the_given_certificate(server, tmp_path):
    pem, key = certificate(tmp_path, "own", "IP:127.0.0.1")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem, key)
    async with relayed(server.url, ssl=context) as relay:
        url = f"https://127.0.0.1:{relay.port}/cards/"
        with pytest.raises(Disconnected, match="CERTIFICATE_VERIFY_FAILED"):
            await player(url)
        assert await player(url, ssl=ssl.create_default_context(cafile=pem))
        assert relay.paths == ["/cards/ws"]


async def test_a_password_is_asked_for_and_given_again_on_reconnecting(serve):
    server = serve("--no-rate-limits", password="sésame")
    with pytest.raises(Refusal, match="wrong_password"):
        await player(server.url)
    async with relayed(server.url) as relay, connect(relay.url, "Léa", password="sésame") as me:
        relay.lose_once(lambda message, _: message["type"] == "history")
        assert (await me.history()).rooms == ()


async def test_a_token_file_is_private_and_keeps_one_player_for_each_server(
    server, relay, tmp_path
):
    file = tmp_path / "new" / "tokens.json"
    here = await player(server.url, token_file=file)
    assert await player(relay.url, token_file=file) != here
    assert relay.sent("hello")[0]["token"] is None
    assert await player(server.url, None, token_file=file) == here
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


async def test_a_forgotten_token_is_replaced_if_kept_and_refused_if_given(server, tmp_path):
    file = tmp_path / "tokens.json"
    file.write_text(json.dumps({"format": 1, "tokens": {server.url: "old"}, "later": 1}))
    assert await player(server.url, token_file=file) == await player(server.url, token_file=file)
    assert json.loads(file.read_text())["later"] == 1
    with pytest.raises(Refusal, match="unknown_token"):
        await player(server.url, token="old")


@pytest.mark.parametrize(
    ("content", "cause"), [('{"format": 2}', "newer Tablée"), ("{", "damaged"), ("[]", "damaged")]
)
async def test_a_token_file_that_cannot_be_read_is_left_untouched(server, tmp_path, content, cause):
    file = tmp_path / "tokens.json"
    file.write_text(content)
    with pytest.raises(ValueError, match=cause):
        await player(server.url, token_file=file)
    assert file.read_text() == content
