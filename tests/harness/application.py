"""The real `Application`, with no sockets and a clock that moves only when it is told to."""

import asyncio
import heapq
import itertools
from random import Random

from pydantic import TypeAdapter

from tablee_clients.website import website
from tablee_engine.catalog import installed_games
from tablee_protocol.codecs import JSON
from tablee_server.admin.commands import Command
from tablee_server.app import Application
from tablee_server.config.settings import Settings
from tablee_server.db.sqlite import Sqlite
from tablee_server.rooms.topology import Topology
from tablee_server.runtime.errors import Unavailable
from tests.harness.choices import briskly

START_DATE = 1_800_000_000_000
COMMANDS = TypeAdapter(Command)

WEBSITE = website({name: game.types for name, game in installed_games().items()})


async def quiet():
    """Let everything happen that can happen without time passing."""
    await asyncio.sleep(0)
    while asyncio.get_running_loop()._ready:
        await asyncio.sleep(0)


class Timer:
    def __init__(self, callback):
        self.callback = callback

    def cancel(self):
        self.callback = None


class ManualClock:
    def __init__(self):
        self.time = 0.0
        self.cpu_time = 0.0
        """Work takes no time, unless a test adds some here."""
        self.timers = []
        self._start_date = START_DATE
        self._order = itertools.count()

    def now(self):
        return self.time

    def date(self):
        return self._start_date + int(self.time * 1000)

    def cpu(self):
        return self.cpu_time

    def set_date(self, seconds_ahead):
        """As someone who sets the system's clock does: no time passes."""
        self._start_date = START_DATE + seconds_ahead * 1000

    def call_later(self, delay, callback):
        heapq.heappush(
            self.timers, (self.time + delay, next(self._order), timer := Timer(callback))
        )
        return timer

    async def advance(self, seconds):
        end = self.time + seconds
        await quiet()
        while self.timers and self.timers[0][0] <= end:
            at, _, timer = heapq.heappop(self.timers)
            if timer.callback:
                self.time = max(self.time, at + 1e-9)
                timer.callback()
                await quiet()
        self.time = max(self.time, end)


class FlakySqlite(Sqlite):
    """The real database without its threads. `failing` is None, "writes", "answers" or "all"."""

    CROWDED_SECONDS = 0
    failing = None

    def __init__(self, folder):
        super().__init__(folder)
        self._writing.execute("PRAGMA synchronous = OFF")

    def query(self, sql, *arguments):
        return self._reader.fetch(sql, arguments)

    def execute(self, sql, *arguments):
        self._writing.execute(sql, arguments)

    async def read(self, sql, *arguments):
        await asyncio.sleep(0)
        if self.failing == "all":
            raise Unavailable("the disk is gone")
        return self._reader.fetch(sql, arguments)

    async def scan(self, sql, *arguments):
        return await self.read(sql, *arguments)

    async def expire_upgrade_copies(self, before):
        return self._folder.expire_upgrade_copies(before)

    async def _commit(self, writes):
        await asyncio.sleep(0)
        if self.failing in ("writes", "all"):
            raise Unavailable("the disk is full")
        held = self._transact(writes)
        if self.failing == "answers":
            raise Unavailable("the commit's answer was lost")
        return held


class LocalPlayer:
    """One connection of a player, in place of a socket. `inbox` has all that it was sent."""

    flooding = 0

    def __init__(self, app, hello, codec=JSON, address="192.0.2.1", local=False):
        self._app, self._hello = app, hello
        self.codec, self.address, self.local = codec, address, local
        self.inbox, self.frames, self.close_code = [], [], None
        self.turned_away = None
        """The refusal of its `hello`."""
        self._ids = itertools.count(1)
        self.receiver = app.application.sessions.open(self, codec, address, local)

    def request(self, type, **fields):
        """Make a request, after `hello` if that is needed, and don't wait. Gives its id."""
        label = next(self._ids)
        if self.receiver and not self.receiver.player:
            self.say_hello()
        self._write({"type": type, "id": label, **fields})
        return label

    def say_hello(self, **more):
        self._write({"type": "hello", "id": "hello", **self._hello, **more})

    def _write(self, message):
        if self.receiver:
            self.receiver.received(self.codec.encode(message), self.codec.binary)

    # What its session calls

    def send(self, frame, binary):
        message = self.codec.decode(frame)
        if not self.receiver:
            return
        if message["type"] == "welcome":
            self._become(message)
        elif message.get("re") == "hello":
            self.turned_away = message
        else:
            self.inbox.append(message)
            self.frames.append(frame)

    def close(self, code, reason=""):
        receiver, self.receiver = self.receiver, None
        if receiver:
            self.close_code = code
            receiver.closed()

    def share(self, throttle):
        """Nothing here is throttled."""

    def set_congested(self, congested):
        """There is no socket to stop reading."""

    def _become(self, welcome):
        self.welcome, self._hello = welcome, {"token": welcome["token"]}
        self.player, self.name = welcome["player"], welcome["name"]

    # What tests call

    def replies(self, label):
        return [message for message in self.inbox if message.get("re") == label]

    async def ask(self, type, **fields):
        label = self.request(type, **fields)
        await quiet()
        (reply,) = self.replies(label)
        return reply

    async def do(self, type, **fields):
        reply = await self.ask(type, **fields)
        assert reply["type"] != "error", reply
        return reply

    async def refused(self, type, **fields):
        return (await self.ask(type, **fields)).get("code")

    def all(self, type):
        return [message for message in self.inbox if message["type"] == type]

    @property
    def room(self):
        return self.all("room")[-1]

    @property
    def update(self):
        return self.all("update")[-1]

    async def move(self, choose=briskly):
        update = self.update
        await self.do("move", room=update["room"], seq=update["seq"], action=choose(update))

    async def invite(self, program, code):
        """The program accepts, if it is asked. Gives the reply to the invitation."""
        heard = len(program.all("invited"))
        label = self.request("invite", room=code, player=program.player)
        await quiet()
        for invited in program.all("invited")[heard:]:
            await program.ask("accept", room=invited["room"])
        (reply,) = self.replies(label)
        return reply

    async def vanish(self):
        self.close(1006)
        await quiet()

    def again(self, **options):
        """Another connection of the same player."""
        options = {"codec": self.codec, "address": self.address, "local": self.local} | options
        other = LocalPlayer(self._app, self._hello, **options)
        other._become(self.welcome)
        return other

    async def back(self, **hello):
        """The same, once it has said hello."""
        other = self.again()
        other.say_hello(**hello)
        await quiet()
        return other


def application(settings, database, clock, random_bytes, games=None, topology=None):
    games, topology = games or installed_games(), topology or Topology()
    return Application(settings, games, WEBSITE, database, topology, clock, random_bytes)


class LocalApp:
    """Use it with `async with`. Keyword arguments are settings."""

    def __init__(self, folder, games=None, seed=0, **settings):
        # No time passes between a test's requests, so the usual budget would soon be spent.
        usual = {"data": folder, "bot_delay": 1, "cpu_per_address": 64}
        self.settings = Settings(**usual | settings)
        self.games = games or installed_games()
        self.clock = ManualClock()
        self.rng = Random(seed)

    async def __aenter__(self):
        self.database = FlakySqlite(self.settings.data)
        self.application = application(
            self.settings, self.database, self.clock, self.rng.randbytes, self.games
        )
        await self.application.start()
        await quiet()
        return self

    async def __aexit__(self, *_):
        await self.application.stop()
        await self.database.close()

    async def restart(self, down=0):
        """Every guest's connection is gone after this: use `again`."""
        await self.__aexit__()
        self.clock.timers.clear()
        self.clock.time += down
        await self.__aenter__()

    async def wait(self, seconds):
        await self.clock.advance(seconds)

    async def order(self, kind, **fields):
        """An operator's command, with all that follows from it at once."""
        command = COMMANDS.validate_python({"kind": kind, **fields})
        result = await self.application.admin.execute(command, "192.0.2.200")
        await quiet()
        return result

    async def guest(self, name, **options):
        guest = LocalPlayer(self, {"name": name}, **options)
        guest.say_hello()
        await quiet()
        return guest

    async def program(self, name, *games, rooms=8, **options):
        """It takes invitations to these games, and answers none by itself."""
        program = LocalPlayer(self, {"name": name, "program": True}, **options)
        await program.do("take_invitations", games=games, rooms=rooms)
        return program

    async def table(self, game, *names, bots=0, start=True, **fields):
        """The room's code, then a guest for each name. The first is the host."""
        guests = [await self.guest(name) for name in names]
        code = (await guests[0].do("create", game=game, **fields))["room"]
        for guest in guests[1:]:
            await guest.do("join", room=code)
        for _ in range(bots):
            await guests[0].do("add_bot", room=code, level="normal")
        if start:
            await guests[0].do("start", room=code)
        return code, *guests

    async def play_out(self, *guests):
        """Play the match to its end: these guests move, and the rest is time."""
        for _ in range(10_000):
            if guests[0].update["result"]:
                return guests[0].update["result"]
            movers = [guest for guest in guests if guest.update["legal"]]
            await (movers[0].move() if movers else self.wait(1))
        raise AssertionError("The match does not end.")

    def movers(self, code):
        rows = self.database.query("SELECT mover FROM moves WHERE room = $1 ORDER BY seq", code)
        return [mover for (mover,) in rows]

    @property
    def live(self):
        return set(self.application.registry.runners)
