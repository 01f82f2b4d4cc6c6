"""A relay that stands between a client and the real server, and makes it misbehave."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress

import pytest
import websockets


class Cut(Exception):
    """Raised by a relay's `tamper`, to lose the message together with the connection."""


class Relay:
    """Stands between clients and a server. `tamper(message, request)` gives what is passed on."""

    def __init__(self, upstream):
        self.upstream = upstream.replace("http", "ws", 1) + "ws"
        self.tamper = lambda message, request: [message]
        self.intercept = lambda request: None
        self.requests, self.answers, self.paths = [], [], []

    def lose_once(self, wanted):
        """Cut the connection in place of the first message for which `wanted` holds."""

        def tamper(message, request):
            if wanted(message, request):
                self.tamper = lambda message, request: [message]
                raise Cut
            return [message]

        self.tamper = tamper

    def refuse_once(self, kind, code, retry_ms):
        def intercept(request):
            if request["type"] != kind:
                return None
            self.intercept = lambda request: None
            error = {"code": code, "message": "No.", "field": None, "retry_ms": retry_ms}
            return {"type": "error", "re": request["id"], **error}

        self.intercept = intercept

    def sent(self, kind):
        return [request for request in self.requests if request["type"] == kind]

    async def serve(self, client):
        self.paths.append(client.request.path)
        asked = {}

        async def up():
            with suppress(websockets.ConnectionClosed):
                async for frame in client:
                    request = json.loads(frame)
                    asked[request["id"]] = request
                    self.requests.append(request)
                    reply = self.intercept(request)
                    await (client.send(json.dumps(reply)) if reply else server.send(frame))
            await server.close()

        async with websockets.connect(self.upstream, proxy=None) as server:
            upward = asyncio.create_task(up())
            with suppress(Cut, websockets.ConnectionClosed):
                async for frame in server:
                    self.answers.append(json.loads(frame))
                    message = json.loads(frame)
                    for passed in self.tamper(message, asked.get(message.get("re"), {})):
                        await client.send(json.dumps(passed))
            upward.cancel()


@asynccontextmanager
async def relayed(upstream, **options):
    relay = Relay(upstream)
    options = {"select_subprotocol": lambda _, offered: next(iter(offered), None)} | options
    async with websockets.serve(relay.serve, "127.0.0.1", 0, **options) as listening:
        relay.port = listening.sockets[0].getsockname()[1]
        relay.url = f"http://127.0.0.1:{relay.port}/"
        yield relay


@pytest.fixture
async def relay(server):
    async with relayed(server.url) as relay:
        yield relay


def first(update):
    return update.legal[0]


async def against_bots(client, game="devine", options=None, bots=1):
    room = await client.create(game, options)
    for _ in range(bots):
        await room.add_bot("easy")
    await room.start()
    return room


def always_stood_in(turn_seconds):
    """A `tamper`. With a clock of 0 seconds, every choice is too slow for it."""

    def tamper(message, request):
        if message["type"] == "room":
            seats = [seat | {"state": "stood_in"} for seat in message["seats"]]
            message |= {"seats": seats, "turn_seconds": turn_seconds}
        return [message]

    return tamper
