"""The connections of one address, for benchmarks: cheap enough to leave the machine to others."""

import asyncio
import contextlib
import itertools
import json
import re

import msgspec
import websockets


class _Head(msgspec.Struct):
    type: str
    re: int | None = None
    code: str | None = None


class Client:
    """It reads only as much of a message as it must."""

    def __init__(self, socket):
        self.socket, self._ids, self._waiting = socket, itertools.count(1), {}
        self.last = {}
        """The latest frame of each type."""
        self._heard = asyncio.Event()
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def connect(cls, server, address, **hello):
        socket = await websockets.connect(
            server.ws, proxy=None, max_size=None, local_addr=(address, 0), ping_interval=None
        )
        client = cls(socket)
        client.welcome = await client.do("hello", **(hello or {"name": "x" * 24}))
        return client

    async def ask(self, type, **fields):
        """The refusal's code, or None."""
        return (await self._request(type, fields))[0]

    async def do(self, type, **fields):
        code, frame = await self._request(type, fields)
        assert not code, frame
        return json.loads(frame)

    def latest(self, type):
        return json.loads(self.last[type])

    async def hears(self, type, *marks):
        """The latest frame of this type, once it holds all these texts."""
        while not all(mark.encode() in self.last.get(type, b"") for mark in marks):
            self._heard.clear()
            await self._heard.wait()
        return self.latest(type)

    def stop_listening(self):
        """From now on, what comes is thrown away unread."""
        transport = self.socket.transport
        transport.set_protocol(asyncio.Protocol())

        def stay_alive():
            if not transport.is_closing():
                transport.write(b"\x8a\x80mask")
                asyncio.get_running_loop().call_later(10, stay_alive)

        stay_alive()

    def vanish(self):
        self._reading.cancel()
        self.socket.transport.abort()

    async def _request(self, type, fields):
        self._waiting[label := next(self._ids)] = reply = asyncio.Future()
        await self.socket.send(json.dumps({"type": type, "id": label, **fields}))
        return await reply

    async def _read(self):
        with contextlib.suppress(websockets.ConnectionClosed):
            while True:
                frame = await self.socket.recv(decode=False)
                head = msgspec.json.decode(frame, type=_Head)
                self.last[head.type] = frame
                self._heard.set()
                if (reply := self._waiting.pop(head.re, None)) and not reply.done():
                    reply.set_result((head.code, frame))


class Browser:
    """One HTTP connection, opened again whenever the server closes it."""

    def __init__(self, server, address):
        self._where, self._streams = ("127.0.0.1", server.port, address), None

    async def get(self, path):
        host, port, address = self._where
        self._streams = self._streams or await asyncio.open_connection(
            host, port, local_addr=(address, 0)
        )
        reader, writer = self._streams
        writer.write(f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        await reader.readexactly(int(re.search(rb"Length: (\d+)", head)[1]))
        assert head.startswith(b"HTTP/1.1 200"), head
        if b"Connection: close" in head:
            self.vanish()

    def vanish(self):
        if self._streams:
            self._streams[1].transport.abort()
        self._streams = None
