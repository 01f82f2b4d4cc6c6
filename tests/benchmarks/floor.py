"""What a move costs before it is played: the server's own sockets and commit, and nothing else.

It takes the place of the `tablee` command. Each move is read and stored, and then answered with
three updates that were encoded beforehand: there is no validation, no room, no rule and no view.
"""

import asyncio
import sys
from functools import partial
from itertools import count
from random import Random

import msgspec
import uvloop
from msgspec.structs import replace

from tablee_engine.catalog import installed_games
from tablee_protocol.codecs import JSON
from tablee_server.config.settings import Settings
from tablee_server.db.hooks import DataHooks
from tablee_server.db.sqlite import Sqlite
from tablee_server.rooms.model import hosting, match
from tablee_server.rooms.model.room import RoomConfig, Seat
from tablee_server.rooms.model.updates import updates
from tablee_server.rooms.store import RoomStore
from tablee_server.runtime.budget import Budgets
from tablee_server.runtime.clock import SteadyClock
from tablee_server.runtime.events import EventBus
from tablee_server.transport.addresses import Addresses
from tablee_server.transport.http_connection import HttpConnection
from tablee_server.transport.listener import Listener

COMMAND = [sys.executable, __file__]
CONFIG = RoomConfig(installed_games(), Random(0).randbytes)
CODES = (f"{number:06}" for number in count())


def half_a_round():
    """The last move of half a round of 49.3, which has about the mean size."""
    seats = tuple(Seat(f"{seat:022}", "Anna") for seat in range(3))
    room = hosting.new_room(CONFIG, "49.3", seats=seats)
    decision = match.deal(room)
    for _ in range(12):
        room = decision.room
        decision = match.move_for(room, room.turn, room.game.legal(room.match.state)[0], "bot", 0)
    return decision


SAMPLE = half_a_round()
ROOM, EVENTS, MOVE = SAMPLE.room, SAMPLE.events, SAMPLE.move
UPDATES = [
    frame.replace(b'"seq":-1', b'"seq":%d')
    for frame in updates(replace(ROOM, seq=-1), [(JSON, s) for s in range(3)], EVENTS, 0).values()
]


class Table:
    def __init__(self):
        self.room, self.connections = replace(ROOM, code=next(CODES), seq=1, revision=1), []

    def show(self):
        for connection, frame in zip(self.connections, UPDATES, strict=True):
            connection.send(frame % self.room.seq, False)


class Player:
    def __init__(self, connection, store, tables):
        self.connection, self.store, self.tables = connection, store, tables

    def received(self, message, binary):
        request = msgspec.json.decode(message)
        serve = self.move if request["type"] == "move" else self.prepare
        self.task = asyncio.create_task(serve(request))

    async def move(self, request):
        table = self.tables[request["room"]]
        before = table.room
        table.room = replace(before, seq=before.seq + 1, revision=before.revision + 1)
        await self.store.commit(before, table.room, MOVE)
        self.connection.send(b'{"type":"ok","re":%d}' % request["id"], False)
        table.show()

    async def prepare(self, request):
        code = request.get("room")
        if request["type"] == "create":
            table = Table()
            code = table.room.code
            self.tables[code] = table
            await self.store.create(replace(table.room, match=None))
        if request["type"] in ("create", "join"):
            self.tables[code].connections.append(self.connection)
        self.connection.send(JSON.encode({"re": request["id"], "room": code}), False)
        if request["type"] == "start":
            self.tables[code].show()

    def check_timeouts(self, now):
        """It has no deadline to keep."""

    def closed(self):
        """The load never leaves."""


async def serve(data):
    settings, clock, tables = Settings(data=data, rate_limits=False), SteadyClock(), {}
    store = RoomStore(Sqlite(settings.data), DataHooks(), EventBus(), CONFIG, clock)

    def on_request(http, request):
        connection = http.upgrade(request)
        connection.receiver = Player(connection, store, tables)

    listener = Listener(on_request, Addresses((), ()), Budgets(None, clock), settings, clock)
    server = await asyncio.get_running_loop().create_server(
        partial(HttpConnection, listener), "127.0.0.1", 0
    )
    print(f"ready at http://127.0.0.1:{server.sockets[0].getsockname()[1]}/", flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(serve(dict(flag.split("=")[1:] for flag in sys.argv if "=" in flag)["data"]))
