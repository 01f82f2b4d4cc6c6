"""What each request, route and query costs, with the largest data that the limits allow."""

import asyncio
import re
import secrets
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from tablee_protocol.limits import MAX_ENTRANTS, MAX_STAGES
from tablee_protocol.messages import REQUESTS
from tablee_server.db.postgres import Postgres
from tablee_server.db.sqlite import Sqlite
from tablee_server.db.transfer import transfer
from tests.benchmarks.client import Browser, Client
from tests.benchmarks.large_data import large_database
from tests.benchmarks.rig import Meter, tablee, wait_until_idle
from tests.harness.application import WEBSITE
from tests.harness.queries import every_query
from tests.harness.server import with_grace
from tests.harness.services import PostgresServer

WATCHERS, LISTED, PROGRAMS = 500, 2000, 500
HERE = "127.0.0.1"


def requests(runs, seconds):
    with (
        large_database() as (data, known),
        tablee("--no-rate-limits", data=data, command=with_grace(0), bot_delay=60) as server,
    ):
        wait_until_idle(server)
        costs = Costs(server)
        asyncio.run(_every_request(costs, server, known, max(runs, 5)))
    missing = REQUESTS.keys() - {name.split(",")[0] for name in costs.taken}
    assert not missing, f"Give these requests a row: {missing}"
    table = {
        name: {"cpu_ms": median(c for c, _ in taken), "reply_ms": median(w for _, w in taken)}
        for name, taken in costs.taken.items()
    }
    return {"with no limits": dict(sorted(table.items(), key=lambda row: -row[1]["cpu_ms"]))}


class Costs:
    def __init__(self, server):
        self.taken, self._meter = defaultdict(list), Meter(server.process.pid)

    def _cpu(self):
        stats = (Path(f"/proc/{one.pid}/task").glob("*/schedstat") for one in self._meter.family())
        return sum(int(file.read_text().split()[0]) for files in stats for file in files) / 1e6

    async def of(self, name, work):
        cpu, began = self._cpu(), time.perf_counter()
        result = await work
        waited = time.perf_counter() - began
        await asyncio.sleep(0.04)
        self.taken[name].append((self._cpu() - cpu, 1000 * waited))
        return result

    def __call__(self, client, name, **fields):
        return self.of(name, client.do(name.split(",")[0], **fields))


async def _every_request(cost, server, known, times):
    veteran = await Client.connect(server, HERE, token=known.token)
    await _lookups(cost, server, veteran, known, times)
    for _ in range(times):
        await _at_a_crowded_table(cost, server)
        await _in_a_full_tournament(cost, server)
        await _among_many_programs(cost, server)
    browser, largest = Browser(server, HERE), max(WEBSITE.versioned, key=_size)
    for path in "/", "/about", "/healthz", "/schema.json", "/asyncapi.json", "/games/49.3.json":
        for _ in range(times):
            await cost.of(f"GET {path}", browser.get(path))
    for _ in range(times):
        await cost.of("GET the largest file", browser.get(f"/app/{WEBSITE.build}/{largest}"))
    await cost(veteran, "forget, 20,000 matches, until the reply")


def _size(name):
    return len(WEBSITE.versioned[name])


async def _lookups(cost, server, veteran, known, times):
    longest = known.long.match.id
    for _ in range(LISTED):
        await veteran.do("create", game="devine", listed=True, watch=True)
    for code, match_id in known.copies[:times]:
        again = await cost.of(
            "hello, 20,000 rooms, with its connection",
            Client.connect(server, HERE, token=known.token),
        )
        await cost(again, "resume, a room of 4,400 moves, not in memory", room=code)
        await cost(again, "record, 4,400 moves", room=code)
        await cost(
            again, "replay, last page of 4,400 moves, first time", match_id=match_id, start=4200
        )
        await cost(again, "replay, any later page", match_id=longest, start=4200)
        await cost(again, "replay, first page of 4,400 moves", match_id=longest)
        await cost(again, "review, a page of 4,400 notes", match_id=longest, start=4200)
        await cost(again, "history, 20,000 matches")
        await cost(again, "export, a page of 20,000 matches")
        await cost(again, "leaderboard, 100,000 players", game="devine")
        await cost(again, "create, 20,000 rooms", game="devine", listed=True)
        await cost(again, "lobby, 2,000 rooms", game="devine", page=50)
        await cost(again, "quick_match, 20,000 rooms", game="49.3", resume=True)
        await cost(again, "leave_queue")
        await cost(again, "qr, 300 characters", text="x" * 300)
        await cost(again, "ping")
        again.vanish()


async def _at_a_crowded_table(cost, server):
    anna, ben, other, *watchers = [await Client.connect(server, HERE) for _ in range(WATCHERS + 2)]
    options = {"deck": [*range(9960, 10_000)], "memory_aid": True}
    room = (await anna.do("create", game="devine", options=options, hints=True))["room"]
    for watcher in watchers:
        await watcher.do("join", room=room, watch=True)
        watcher.stop_listening()
    await other.do("join", room=room, watch=True)

    await cost(ben, "replace_token", token=ben.welcome["player"] + secrets.token_hex(16))

    def ask(client, type, **fields):
        return cost(client, f"{type}, {WATCHERS} watchers", room=room, **fields)

    await ask(anna, "add_bot", level="normal")
    await ask(anna, "start")
    await ask(anna, "hint")
    await ask(anna, "skip")
    await ask(anna, "move", seq=1, action={"kind": "pass"})
    await ask(anna, "give_up")
    await ask(ben, "join")
    await ask(ben, "ready", ready=False)
    await ask(anna, "configure", turn_seconds=600)
    for _ in range(50):
        await anna.do("say", room=room, text="🂡" * 300)
    await ask(anna, "say", text="🂡" * 300)
    await ask(anna, "chat")
    bens, others = ben.welcome["player"], other.welcome["player"]
    await ask(anna, "report", player=bens, reason="🂡" * 300)
    await anna.do("start", room=room)
    await ben.do("join", room=room, watch=True)
    await ask(anna, "stand_in", player=bens)
    await ask(other, "claim", player=bens)
    await ask(anna, "grant", player=others)
    await ask(ben, "reclaim")
    await ask(anna, "remove", player=bens, bar=True)
    await ask(anna, "leave")
    for client in anna, ben, other, *watchers:
        client.vanish()
    await asyncio.sleep(1)


async def _among_many_programs(cost, server):
    anna = await Client.connect(server, HERE)
    hello = {"name": "x" * 24, "program": True}
    deep, *others = [await Client.connect(server, HERE, **hello) for _ in range(PROGRAMS)]
    for other in others:
        await other.do("take_invitations", games=["devine"])
    await cost(deep, "take_invitations", games=["devine", "49.3"])
    await cost(anna, f"programs, {PROGRAMS} online", game="devine")
    room = (await anna.do("create", game="devine"))["room"]

    async def accept():
        while "invited" not in deep.last:
            await asyncio.sleep(0.001)
        await deep.do("accept", room=room)

    inviting = anna.do("invite", room=room, player=deep.welcome["player"])
    await cost.of("invite, with its accept", asyncio.gather(inviting, accept()))
    await cost(deep, "accept, once seated", room=room)
    for client in anna, deep, *others:
        client.vanish()
    await asyncio.sleep(1)


async def _in_a_full_tournament(cost, server):
    anna, *others = [await Client.connect(server, HERE) for _ in range(MAX_ENTRANTS)]
    created = await cost(anna, "create_tournament", game="49.3", stages=MAX_STAGES, duplicate=True)

    def ask(client, type, **fields):
        return cost(client, f"{type}, 200 people", tournament=created["tournament"], **fields)

    for other in others[1:]:
        await other.do("join_tournament", tournament=created["tournament"])
    await ask(others[0], "join_tournament")
    await ask(anna, "start_stage")
    await ask(others[0], "leave_tournament")
    await ask(anna, "remove_entrant", player=others[1].welcome["player"])
    await ask(anna, "configure_tournament", automatic=True)
    await ask(anna, "close_stage")
    while anna.latest("tournament")["status"] != "between_stages":
        await asyncio.sleep(0.2)
    await ask(anna, "stage_results", stage=1)
    await ask(anna, "standings_csv")
    await ask(anna, "end_tournament")
    await cost(anna, "daily", game="49.3")
    await cost(anna, "daily_results", game="49.3")
    for client in anna, *others:
        client.vanish()
    await asyncio.sleep(1)


def queries(runs, seconds):
    """Each query that the stores have, once, on both databases."""

    async def on_sqlite():
        made = await every_query(database := Sqlite(data), "veteran", expire_all=False)
        await database.close()
        return made

    async def on_postgres():
        await transfer(data, url)
        database = await Postgres.open(url, alone=True)
        made = await every_query(database, "veteran", expire_all=False)
        large = r"Seq Scan on (players|rooms|room_players|matches|match_seats|moves|ratings)\b"
        plans = {
            query.sql: str(await database.read(f"EXPLAIN {query.sql}", *query.arguments))
            for query in made
            if query.kind != "scan"
        }
        scanning = {sql: plan for sql, plan in plans.items() if re.search(large, plan)}
        assert not scanning, scanning
        await database.close()
        return made

    table = defaultdict(dict)
    with large_database() as (data, _), PostgresServer() as service, service.database() as url:
        for name, work in ("postgresql_ms", on_postgres), ("sqlite_ms", on_sqlite):
            for query in asyncio.run(work()):
                file, line = query.place
                row = table[f"{query.kind} at {file.split('tablee_server/')[-1]}:{line}"]
                row[name] = max(row.get(name, 0), 1000 * query.seconds)
    return {"the longest of each query": dict(sorted(table.items()))}
