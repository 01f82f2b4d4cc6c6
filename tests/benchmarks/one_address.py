"""1,000 players at a human pace, beside what one address can do within the default limits."""

import asyncio
import contextlib
import itertools
import threading
import time

import websockets

from tests.benchmarks.client import Browser, Client
from tests.benchmarks.large_data import age, large_database
from tests.benchmarks.report import medians
from tests.benchmarks.rig import Meter, finish, lap, load_on, tablee, wait_until_idle

SPENDING_SECONDS = 20
"""For the address to spend what it had saved."""


class Stranger:
    def __init__(self, server, known, address):
        self.server, self.known, self.address = server, known, address
        self.opened, self.answered = [], 0

    async def connect(self, count=1, veteran=False):
        hello = {"token": self.known.token} if veteran else {}
        new = [await Client.connect(self.server, self.address, **hello) for _ in range(count)]
        self.opened += new
        return new

    async def repeat(self, client, type, fields, every=0.02):
        """`fields` is given the number of the request."""
        for number in itertools.count():
            began = time.monotonic()
            if await client.ask(type, **fields(number)):
                await asyncio.sleep(0.5)
            else:
                self.answered += 1
            await asyncio.sleep(max(0, began + every - time.monotonic()))

    async def from_each(self, clients, type, fields, every=0.02):
        await asyncio.gather(*(self.repeat(client, type, fields, every) for client in clients))


async def last_pages(stranger):
    ids = itertools.cycle([match_id for _, match_id in stranger.known.copies])
    clients = await stranger.connect(60)
    await stranger.from_each(clients, "replay", lambda _: {"match_id": next(ids), "start": 4200})


async def longest_record(stranger):
    room = {"room": stranger.known.long.code}
    await stranger.from_each(await stranger.connect(9), "record", lambda _: room)


async def stored_review(stranger):
    page = {"match_id": stranger.known.long.match.id, "start": 4200}
    await stranger.from_each(await stranger.connect(9), "review", lambda _: page)


async def ready_before_watchers(stranger):
    host, *others = await stranger.connect(200)
    room = (await host.do("create", game="devine"))["room"]
    for other in others[:4]:
        await other.do("join", room=room)
    for watcher in others[9:]:
        await watcher.do("join", room=room, watch=True)
        watcher.stop_listening()
    await stranger.from_each(
        [host, *others[:4]], "ready", lambda number: {"room": room, "ready": number % 2 == 1}
    )


async def long_reviews(stranger):
    (client,) = await stranger.connect()
    for _, match_id in stranger.known.copies[:20]:
        await client.do("review", match_id=match_id)
    client.vanish()


async def hard_bots(stranger):
    (client,) = await stranger.connect()
    for _ in range(45):
        room = (await client.do("create", game="49.3", watch=True))["room"]
        for _ in range(3):
            await client.do("add_bot", room=room, level="hard")
        await client.do("configure", room=room, pace="fast")
        await client.do("start", room=room)
        await asyncio.sleep(0.1)
    client.stop_listening()


async def history(stranger):
    await stranger.from_each(await stranger.connect(9, veteran=True), "history", lambda _: {})


async def loading_rooms(stranger):
    async def come_and_go(client, room):
        while True:
            await client.do("join", room=room, watch=True)
            stranger.answered += 1
            await client.do("leave", room=room)
            await asyncio.sleep(2.1)

    rooms = [code for code, _ in stranger.known.copies]
    await asyncio.gather(*map(come_and_go, await stranger.connect(len(rooms)), rooms))


async def pages(stranger):
    async def fetch(browser):
        while True:
            await browser.get("/schema.json")
            stranger.answered += 1

    stranger.opened += [Browser(stranger.server, stranger.address) for _ in range(100)]
    await asyncio.gather(*map(fetch, stranger.opened))


async def hellos(stranger):
    async def come_and_go():
        while True:
            with contextlib.suppress(AssertionError, websockets.WebSocketException):
                client = await Client.connect(stranger.server, stranger.address, token=token)
                await client.ask("qr", text="x" * 300)
                stranger.answered += 1
                client.vanish()
            await asyncio.sleep(3)

    token = stranger.known.token
    await asyncio.gather(*(come_and_go() for _ in range(50)))


async def forget(stranger):
    (client,) = await stranger.connect(veteran=True)
    await client.do("forget")


KINDS = {
    "last pages of 40 long replays, from 60 connections": last_pages,
    "the record of 4,400 moves, from 9": longest_record,
    "a stored review of 4,400 notes, from 9": stored_review,
    "ready, before 190 watchers": ready_before_watchers,
    "history, with 20,000 matches": history,
    "coming and going in 40 rooms of 4,400 moves": loading_rooms,
    "hello with 20,000 rooms and a QR code, 50 at once": hellos,
    "the schema, from 100 sockets": pages,
    "45 rooms of hard bots at the fast pace": hard_bots,
    "20 long reviews": long_reviews,
    "forget, with 20,000 matches and rooms": forget,
}


@contextlib.contextmanager
def beside(kind, stranger):
    """Run it in a thread of its own."""
    stop, failures = threading.Event(), []

    async def run():
        task = asyncio.create_task(kind(stranger))
        await asyncio.to_thread(stop.wait)
        failures.extend([task.exception()] if task.done() and task.exception() else [])
        task.cancel()
        for client in stranger.opened:
            client.vanish()

    (thread := threading.Thread(target=asyncio.run, args=[run()])).start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
    assert not failures, failures


async def _neighbour(server):
    """The longest waits of someone at another address, who is refused nothing."""
    hellos, hints = [], []
    for _ in range(10):
        began = time.monotonic()
        client = await Client.connect(server, "127.3.1.1")
        hellos.append(time.monotonic() - began)
        room = (await client.do("create", game="devine", hints=True))["room"]
        await client.do("start", room=room)
        began = time.monotonic()
        await client.do("hint", room=room)
        hints.append(time.monotonic() - began)
        await client.do("move", room=room, seq=1, action=client.latest("update")["legal"][0])
        await client.do("give_up", room=room)
        await client.do("review", match_id=(await client.do("record", room=room))["match_id"])
        client.vanish()
        await asyncio.sleep(0.2)
    return {"hello_ms": 1000 * max(hellos), "hint_ms": 1000 * max(hints)}


@contextlib.contextmanager
def _people(server):
    with load_on(server.port, turnSeconds=600) as load:
        load.ask("seat", 334)
        load.ask("play", 2000)
        time.sleep(3)
        yield load
        finish(load, server)


def _figures(server, load, runs, seconds):
    figures = medians([lap(Meter(server.process.pid), load, seconds) for _ in range(runs)])
    return {
        name: figures[name][0] for name in ("server_cpu_percent", "p50_ms", "p99_ms", "rss_mib")
    }


def _compared(alone, together):
    return {
        "extra_cpu_percent": together["server_cpu_percent"] - alone["server_cpu_percent"],
        "p99_alone_ms": alone["p99_ms"],
        "p99_ms": together["p99_ms"],
        "p50_ms": together["p50_ms"],
        "extra_mib": together["rss_mib"] - alone["rss_mib"],
    }


def strangers(runs, seconds, kinds=KINDS):
    table = {}
    with large_database() as (data, known):
        for name, kind in kinds.items():
            with tablee(data=data, bot_delay=1.2) as server:
                asyncio.run(_neighbour(server))
                wait_until_idle(server)
                with _people(server) as load:
                    alone = _figures(server, load, runs, seconds)
                    with beside(kind, stranger := Stranger(server, known, "127.3.0.1")):
                        time.sleep(SPENDING_SECONDS)
                        before = stranger.answered
                        table[name] = _compared(alone, _figures(server, load, runs, seconds))
                        answered = (stranger.answered - before) / (runs * seconds)
                        table[name] |= {"answers_per_s": answered} | asyncio.run(_neighbour(server))
    return {"one address": table}


def chores(runs, seconds):
    """The players are measured during the chore, and again once it is done."""
    table = {}
    with large_database() as (data, _):
        age(data / "tablee.db", 90_000)
        for name, settings, done in (
            ("expiring 90,000 rooms and matches", {}, "expired"),
            ("a scheduled backup", {"backup_hours": 24}, "backed up"),
        ):
            began = time.monotonic()
            with tablee(data=data, **settings) as server, _people(server) as load:
                laps = []
                while done not in server.log or not laps:
                    laps.append(_figures(server, load, 1, seconds))
                took, during = time.monotonic() - began, medians(laps)
                during = {figure: values[0] for figure, values in during.items()}
                row = _compared(_figures(server, load, runs, seconds), during)
                table[name] = row | {
                    "worst_p99_ms": max(one["p99_ms"] for one in laps),
                    "took_s": took,
                }
    return {"the server's own chores": table}
