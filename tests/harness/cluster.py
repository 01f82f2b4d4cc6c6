"""Real nodes, each in a process of its own, on one database and one bus."""

import asyncio
import json
from itertools import count, takewhile
from random import Random

from tablee_engine.catalog import installed_games
from tablee_engine.records.replay import steps
from tests.harness.server import Server
from tests.harness.services import query
from tests.harness.tables import Tables


class Cluster:
    """Use it with `with`. Keyword arguments are every node's settings."""

    def __init__(self, folder, database, bus, **settings):
        self.folder, self.database = folder, database
        self.settings = {"database": database, "bus": bus, "rate_limits": False} | settings
        self.nodes = []
        self._rng = Random(0)

    def add(self, *each):
        """Start nodes together, one for each mapping of settings."""
        new = []
        for settings in each:
            new.append(Server(self.folder / f"node-{len(self.nodes)}", **self.settings | settings))
            self.nodes.append(new[-1].launch())
        for node in new:
            node.wait_until_ready()
        return new

    def anywhere(self):
        """As a plain load balancer would choose, knowing nothing of who is well."""
        return self._rng.choice([node for node in self.nodes if hasattr(node, "ws")]).ws

    def tables(self, count=6, address=None):
        """They think a little, so as to leave the machine to other tests while a fault lasts."""
        return Tables(address or self.anywhere, count, think=lambda _: asyncio.sleep(0.02))

    async def query(self, sql, *arguments):
        return await query(self.database, sql, *arguments)

    async def counts(self, **tables):
        """Whether these tables have these numbers of rows."""
        found = [await self.query(f"SELECT count(*) FROM {table}") for table in tables]
        return found == [[(rows,)] for rows in tables.values()]

    async def owner_of(self, room):
        sql = "SELECT id FROM rooms JOIN nodes USING (lease) WHERE code = $1"
        ((owner,),) = await self.query(sql, room)
        return next(node for node in self.nodes if owner in node_ids(node))

    async def check(self, ledger):
        """That the store holds all that was acknowledged or shown, and that no node raised."""
        seqs = await self.query("SELECT code, seq FROM rooms")
        moves = await self.query("SELECT room, seq, action FROM moves ORDER BY seq")
        ledger.check(moves, seqs)
        stored = {position: (game, state) async for position, game, state in self._replay(moves)}
        for (room, seq, seat), (_, _, view, _) in ledger.shown.items():
            game, state = stored[room, seq]
            assert game.view(state, seat).model_dump(mode="json") == view, "a second history"
        self.check_logs()

    async def _replay(self, moves):
        actions = {(room, seq): json.loads(action) for room, seq, action in moves}
        for room, name, options, seats, number, seed, first in await self.query(
            "SELECT room, game, options, (SELECT count(*) FROM match_seats WHERE match_id = id),"
            " number, seed, first_seq FROM matches"
        ):
            game = installed_games()[name]
            played = takewhile(bool, (actions.get((room, seq)) for seq in count(first)))
            replay = steps(game, json.loads(options), seats, number, bytes.fromhex(seed), played)
            for seq, step in enumerate(replay, first):
                yield (room, seq), game, step.state

    def check_logs(self):
        for node in self.nodes:
            assert "Traceback" not in node.log, node.log

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for node in self.nodes:
            node.kill()


def node_ids(node):
    """One for each time that it has been started."""
    joined = (line for line in node.log.splitlines() if "joined the cluster" in line)
    return [line.rpartition("node=")[2].strip("'") for line in joined]


async def lobby_shows(player, *rooms):
    return [listing["room"] for listing in (await player.do("lobby"))["rooms"]] == list(rooms)
