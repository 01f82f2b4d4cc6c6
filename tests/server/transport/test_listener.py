"""Sockets that go quiet, over real connections and a clock moved by hand."""

import asyncio
import re

import pytest

from tablee_server.transport.listener import IDLE_SECONDS, IDLE_SOCKETS
from tests.harness.player import CODECS


async def test_a_sleeping_phone_is_noticed_and_never_blocks_its_owner(app, gateway, connect):
    anna, ben = await connect(gateway, "Anna"), await connect(gateway, "Ben")
    room = await anna.create("devine")
    await ben.do("join", room=room)
    ben.socket.transport.pause_reading()
    awake = await connect(gateway, token=ben.token)
    assert (await awake.do("join", room=room))["seat"] == 1
    awake.vanish()
    for _ in range(4):
        await anna.do("ping")
        assert all(seat["connected"] for push in anna.inbox for seat in push["seats"])
        await app.wait(10)
    await anna.next("room", lambda push: not push["seats"][-1]["connected"])


async def test_a_socket_that_sends_no_request_is_closed(app, gateway):
    reader, writer = await asyncio.open_connection("127.0.0.1", gateway.port)
    while not len(gateway.listener):
        await asyncio.sleep(0)
    await app.wait(13)
    assert await reader.read() == b""
    writer.close()


async def ask(reader, writer, path="/healthz"):
    writer.write(f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
    head = await reader.readuntil(b"\r\n\r\n")
    await reader.readexactly(int(re.search(rb"Content-Length: (\d+)", head)[1]))
    return head


async def test_a_socket_serves_many_requests_and_is_closed_once_idle(app, gateway):
    reader, writer = await asyncio.open_connection("127.0.0.1", gateway.port)
    for path in "/", "/absent", "/about":
        assert b"Connection" not in await ask(reader, writer, path)
        await app.wait(IDLE_SECONDS - 1)
    await app.wait(4)
    assert await reader.read() == b""
    writer.close()


async def test_a_second_request_that_trickles_is_cut_off_as_a_first_would_be(app, gateway):
    reader, writer = await asyncio.open_connection("127.0.0.1", gateway.port)
    other = await asyncio.open_connection("127.0.0.1", gateway.port)
    await ask(reader, writer)
    for part in b"GET", b" /", b" HTTP":
        writer.write(part)
        await ask(*other)
        await app.wait(4.5)
    assert await reader.read() == b""
    writer.close()
    other[1].close()


async def test_idle_sockets_make_way_and_never_crowd_a_player_out(gateway, connect):
    sockets = []
    for _ in range(IDLE_SOCKETS + 350):
        sockets.append(await asyncio.open_connection("127.0.0.1", gateway.port))
        await ask(*sockets[-1])
        if len(sockets) > IDLE_SOCKETS:
            reader, writer = sockets.pop(0)
            assert await reader.read() == b""
            writer.close()
    await connect(gateway, "Anna")
    for reader, writer in sockets:
        await ask(reader, writer)
        writer.close()


async def test_requests_sent_ahead_are_answered_only_as_fast_as_they_are_read(gateway):
    reader, writer = await asyncio.open_connection("127.0.0.1", gateway.port)
    writer.write(b"GET /schema.json HTTP/1.1\r\n\r\n" * 300)
    length = int(re.search(rb"Length: (\d+)", await reader.readuntil(b"\r\n\r\n"))[1])
    for _ in range(600):
        await asyncio.sleep(0)
    [connection] = gateway.listener
    assert 0 < connection._transport.get_write_buffer_size() <= 65_536 + length + 500
    for _ in range(299):
        await reader.readexactly(length)
        assert (await reader.readuntil(b"\r\n\r\n")).startswith(b"HTTP/1.1 200")
    writer.close()


async def test_many_connections_of_one_address_are_slowed_together(app, gateway, connect):
    crowd = [await connect(gateway) for _ in range(12)]
    for _ in range(91):
        for player in crowd[:11]:
            await player.do("ping")
    await crowd[11].do("ping")
    held = asyncio.create_task(crowd[11].do("ping"))
    await crowd[0].do("ping")
    await crowd[1].do("ping")
    assert not held.done()
    await app.wait(1)
    await held


async def test_the_connections_of_one_address_share_a_limit_on_rooms(serve, connect):
    server = serve(rooms_per_player=1)
    room = await (await connect(server, "Anna")).create("devine")
    *watchers, late = [await connect(server, "Ben") for _ in range(10)]
    for watcher in watchers:
        await watcher.do("join", room=room, watch=True)
    assert await late.refused("join", room=room, watch=True) == "rate_limited"
    await watchers[0].do("leave", room=room)
    await late.do("join", room=room, watch=True)


@pytest.mark.parametrize("codec", CODECS)
async def test_compression_is_for_the_operator_to_turn_on(server, serve, connect, codec):
    assert (await connect(server, codec=codec)).socket.protocol.extensions == []
    anna = await connect(serve(compression=True), "Anna", codec=codec)
    assert [e.name for e in anna.socket.protocol.extensions] == ["permessage-deflate"]
    room = await anna.create("devine")
    await anna.do("start", room=room)
    await anna.play(room)
    await anna.send({"type": "ping", "id": " " * 100_000})
    assert await anna.closed() == 1009


@pytest.mark.parametrize("early", [b"\x88\x80mask", b"\x89\x80mask", b"junk"])
async def test_what_comes_with_the_handshake_is_ignored(serve, early):
    server = serve()
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(
        b"GET /ws HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n" + early
    )
    assert (await reader.readuntil(b"\r\n\r\n")).startswith(b"HTTP/1.1 101")
    assert await asyncio.to_thread(server.stop) == 0
    assert b"Reconnect shortly" in await reader.read() and "Traceback" not in server.log
    writer.close()
