"""Text frames that are not UTF-8."""

import json

import pytest
from websockets.frames import Frame, Opcode

from tests.harness.player import Player

SECRET = "a-long-enough-secret"
GARBLED = {
    "Latin-1": [b'{"type":"ping","id":"\xe9"}'],
    "a surrogate": [b'"\xed\xa0\x80"'],
    "an overlong form": [b'"\xc0\xaf"'],
    "past the last character": [b'"\xf4\x90\x80\x80"'],
    "cut short": [b'"\xc3'],
    "across fragments": [b'"\xc3', b"", b'("'],
}


@pytest.fixture(params=["plain", "compressed"])
async def app(open_app, request):
    return await open_app(compression=request.param == "compressed", admin_secret=SECRET)


def send_together(player, *messages):
    """In one write, so that the server has them all before it answers any."""
    frames = []
    for message in messages:
        parts = message if isinstance(message, list) else [json.dumps(message).encode()]
        for index, part in enumerate(parts):
            frames.append(
                Frame(Opcode.CONT if index else Opcode.TEXT, part, index == len(parts) - 1)
            )
    extensions = player.socket.protocol.extensions
    player.socket.transport.write(
        b"".join(frame.serialize(mask=True, extensions=extensions) for frame in frames)
    )


async def test_they_close_the_connection_once_earlier_requests_are_answered(app, gateway, connect):
    before = [{"type": "hello", "name": "Anna"}, {"type": "ping"}, {"type": "history"}]
    for kind, garbled in GARBLED.items():
        player = await connect(gateway)
        assert bool(player.socket.protocol.extensions) == app.settings.compression
        send_together(player, *before, garbled, {"type": "forget"})
        assert await player.closed() == 1007, kind
        assert [message["type"] for message in player.inbox] == ["welcome", "ok", "history"]
    assert len(app.database.query("SELECT id FROM players")) == len(GARBLED)


async def test_they_close_a_msgpack_connection_too_whose_binary_frames_are_not_text(
    gateway, connect
):
    player = await connect(gateway, "Léa", codec="msgpack")
    send_together(player, GARBLED["Latin-1"])
    assert (await player.closed(), player.inbox) == (1007, [])


async def test_a_character_may_be_split_between_fragments(gateway, connect):
    player = await connect(gateway)
    send_together(player, [b'{"type":"ping","id":"\xf0\x9f', b"\x83", b'\x8f"}'])
    assert (await player.next("ok"))["re"] == "🃏"


async def test_the_reason_for_closing_must_be_utf8_too(gateway, connect):
    player = await connect(gateway)
    player.socket.transport.write(Frame(Opcode.CLOSE, b"\x03\xe8\xff").serialize(mask=True))
    assert await player.closed() == 1007


@pytest.mark.parametrize("before", [[], [{"kind": "bans", "limit": 1}]])
async def test_an_operators_connection_is_closed_likewise(gateway, before):
    headers = {"Authorization": f"Bearer {SECRET}"}
    operator = await Player.connect(
        gateway.ws.removesuffix("ws") + "admin", additional_headers=headers
    )
    send_together(operator, *before, GARBLED["Latin-1"])
    assert (await operator.closed(), operator.inbox) == (1007, [{"result": []} for _ in before])
