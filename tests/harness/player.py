"""A player on a bare WebSocket, who shares no code with the product."""

import asyncio
import itertools
import json

import msgpack
import websockets

from tests.harness.choices import briskly

CODECS = ("json", "msgpack")
PATIENCE = 60


class Player:
    patience = PATIENCE

    def __init__(self, socket, codec):
        self.socket, self.codec = socket, codec
        self.inbox = []
        """What has come and has not yet been looked at, in order."""
        self._ids = itertools.count(1)

    @classmethod
    async def connect(cls, url, codec="json", **options):
        options = {"subprotocols": [f"tablee.v1.{codec}"], "max_size": None} | options
        return cls(await websockets.connect(url, proxy=None, max_queue=None, **options), codec)

    async def send(self, message):
        await self.socket.send((json.dumps if self.codec == "json" else msgpack.packb)(message))

    async def receive(self):
        async with asyncio.timeout(self.patience):
            frame = await self.socket.recv()
        return (json.loads if self.codec == "json" else msgpack.unpackb)(frame)

    async def next(self, type=None, where=None, **fields):
        """The first message not yet looked at that has this type and these fields."""
        fields |= {"type": type} if type else {}
        index = 0
        while True:
            if index == len(self.inbox):
                self.inbox.append(await self.receive())
            message = self.inbox[index]
            if fields.items() <= message.items() and (where is None or where(message)):
                return self.inbox.pop(index)
            index += 1

    async def ask(self, type, **fields):
        """The reply, even if it is a refusal."""
        label = next(self._ids)
        await self.send({"type": type, "id": label, **fields})
        return await self.next(re=label)

    async def do(self, type, **fields):
        reply = await self.ask(type, **fields)
        assert reply["type"] != "error", reply
        return reply

    async def persist(self, type, **fields):
        """The first reply that is not `unavailable`."""
        async with asyncio.timeout(PATIENCE):
            while (reply := await self.ask(type, **fields)).get("code") == "unavailable":
                await asyncio.sleep(0.05)
        return reply

    async def insist(self, type, **fields):
        reply = await self.persist(type, **fields)
        assert reply["type"] != "error", reply
        return reply

    async def refused(self, type, **fields):
        """The refusal's code."""
        reply = await self.ask(type, **fields)
        assert reply["type"] == "error", reply
        return reply["code"]

    async def hello(self, **fields):
        self.welcome = await self.do("hello", **{k: v for k, v in fields.items() if v})
        self.id, self.token = self.welcome["player"], self.welcome["token"]

    async def create(self, game, bots=0, level="normal", **fields):
        code = (await self.do("create", game=game, **fields))["room"]
        for _ in range(bots):
            await self.do("add_bot", room=code, level=level)
        return code

    async def play(self, room, choose=briskly):
        """Play to the end of the match, and give its last update."""
        while (update := await self.next("update", room=room))["result"] is None:
            if update["legal"]:
                await self.do("move", room=room, seq=update["seq"], action=choose(update))
        return update

    async def closed(self):
        """Read to the connection's end, and give its close code."""
        try:
            while True:
                self.inbox.append(await self.receive())
        except websockets.ConnectionClosed:
            return self.socket.close_code

    def vanish(self):
        self.socket.transport.abort()
