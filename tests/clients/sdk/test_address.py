import json
from pathlib import Path

import pytest

from tablee_clients.sdk import connect
from tablee_clients.sdk.address import Address

# The JavaScript SDK, and so the page, are held to the same.
LINKS = json.loads(Path(__file__).with_name("links.json").read_text("utf-8"))


@pytest.mark.parametrize(("typed", "socket", "screen", "argument"), LINKS)
def test_a_link_is_read_as_a_person_means_it(typed, socket, screen, argument):
    address = Address.parse(typed)
    assert address.socket == Address.parse(f"{address.page}#").socket == socket
    assert (address.target.screen, address.target.argument) == (screen, argument)


def test_only_the_addresses_of_a_lan_are_local():
    assert all(Address.parse(near).local for near in ("192.168.1.20", "a.local", "::1", "salon"))
    assert not any(Address.parse(far).local for far in ("example.org", "8.8.8.8"))


@pytest.mark.parametrize("typed", ["", "ftp://a", "a b", "a:port", "a:99999", "[::1", "a..b"])
def test_what_is_no_address_is_refused_with_an_example(typed):
    with pytest.raises(ValueError, match="not a server's address, such as"):
        Address.parse(typed)


@pytest.mark.parametrize(("prefix", "seat"), [("", 1), ("watch/", None), ("screen/", None)])
async def test_a_link_keeps_its_room_and_says_whether_to_sit(server, prefix, seat):
    async with connect(server.url, "Léa") as host:
        code = (await host.create("devine")).code
        link = f"{server.url}#{prefix}{code}/"
        async with connect(link, "Tom") as tom:
            for room in await tom.join(), await tom.join(link):
                assert (room.code, room.state.seat) == (code, seat)


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [("replay/abc", "to a replay"), ("quick/49.3", "quick_match"), ("K7M2", "'K7M2' is not")],
)
async def test_a_link_with_no_room_says_where_it_leads(server, fragment, cause):
    async with connect(f"{server.url}#{fragment}", "Léa") as client:
        with pytest.raises(ValueError, match=cause):
            await client.join()


async def test_a_secret_link_is_its_player_unless_a_name_is_given(server):
    async with connect(server.url, "Léa") as lea:
        link = f"{server.url}#me/{lea.welcome.token}"
        async with connect(link) as same, connect(link, "Robot") as other:
            assert same.welcome.player == lea.welcome.player != other.welcome.player


async def test_a_secret_link_fills_a_token_file_but_never_overwrites_it(
    server, tmp_path, monkeypatch
):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    async with connect(server.url, "Léa") as lea, connect(server.url, "Max") as other:
        for player in lea, other:
            link = f"{server.url}#me/{player.welcome.token}"
            async with connect(link, token_file="~/tokens.json") as same:
                assert same.welcome.player == lea.welcome.player
    assert (tmp_path / "tokens.json").exists() and not (tmp_path / "~").exists()
