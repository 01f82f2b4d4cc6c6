import pytest

from tablee_clients.sdk.address import Address


@pytest.mark.parametrize(
    ("typed", "socket", "room", "local"),
    [
        ("192.168.1.20", "ws://192.168.1.20:4930/ws", None, True),
        (" salon.local ", "ws://salon.local:4930/ws", None, True),
        ("localhost:8000", "ws://localhost:8000/ws", None, True),
        ("::1", "ws://[::1]:4930/ws", None, True),
        ("[fd00::2]:81/#k7m-2qx", "ws://[fd00::2]:81/ws", "K7M2QX", True),
        ("cards.example.org", "wss://cards.example.org/ws", None, False),
        ("cards.example.org:4930", "ws://cards.example.org:4930/ws", None, False),
        ("http://example.org", "ws://example.org/ws", None, False),
        ("https://example.org/cards/?x=1#K7M2QX", "wss://example.org/cards/ws", "K7M2QX", False),
        ("https://example.org/cards/index.html#/replay", "wss://example.org/cards/ws", None, False),
        ("wss://example.org:8443/news/ws", "wss://example.org:8443/news/ws", None, False),
    ],
)
def test_an_address_is_read_as_a_person_means_it(typed, socket, room, local):
    address = Address.parse(typed)
    assert (address.socket, address.room, address.local) == (socket, room, local)
    assert Address.parse(address.page).socket == socket


@pytest.mark.parametrize("typed", ["", "ftp://a", "a b", "a:port", "a:99999", "[::1", "a..b"])
def test_what_is_no_address_is_refused_with_an_example(typed):
    with pytest.raises(ValueError, match="not a server's address, such as"):
        Address.parse(typed)
