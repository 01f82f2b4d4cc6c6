"""Tables that play on through any fault, as careful clients do, and a ledger of what they saw."""

import asyncio
import contextlib
import json
from collections import Counter
from random import Random

import websockets

from tests.harness.player import CODECS, Player
from tests.harness.waiting import until

LOST = (OSError, TimeoutError, websockets.WebSocketException)


class Ledger:
    """All that was acknowledged or shown. No position may ever look different the second time."""

    def __init__(self):
        self.acknowledged = {}
        self.shown = {}
        self.latest = Counter()
        self.refusals = Counter()

    def see(self, update):
        room, seq = update["room"], update["seq"]
        position = update["match"], update["turn"], update["view"], update["result"]
        assert self.shown.setdefault((room, seq, update["seat"]), position) == position
        self.latest[room] = max(self.latest[room], seq)

    def acknowledge(self, move):
        key = move["room"], move["seq"]
        assert self.acknowledged.setdefault(key, move["action"]) == move["action"]

    def check(self, moves, seqs):
        """`moves` are the stored rows `(room, seq, action)`; `seqs`, each `(room, seq)`."""
        stored = {(room, seq): json.loads(action) for room, seq, action in moves}
        assert len(stored) == len(moves)
        assert {key: stored.get(key) for key in self.acknowledged} == self.acknowledged
        seqs = dict(seqs)
        assert all(seqs[room] >= seq for room, seq in self.latest.items())
        for (room, seq, _), (_, turn, _, _) in self.shown.items():
            assert turn is None or seq == seqs[room] or (room, seq) in stored


class Seat:
    """One person. `address()` gives the URL to try each time; the host starts match after match."""

    def __init__(self, address, ledger, room, token, host, rng, think):
        self.address, self.ledger, self.room, self.token = address, ledger, room, token
        self.host, self.rng, self.think = host, rng, think
        self.pending = None
        self.seq = 0

    async def play(self):
        while True:
            with contextlib.suppress(*LOST):
                player = await Player.connect(
                    self.address(), self.rng.choice(CODECS), open_timeout=2
                )
                try:
                    await self._converse(player)
                finally:
                    player.vanish()
            await asyncio.sleep(0.05)

    async def _converse(self, player):
        if (await player.ask("hello", token=self.token))["type"] == "error":
            return
        await self._insist(player, {"type": "join", "room": self.room})
        await self._send_pending(player)
        while True:
            message = await player.next()
            if message["type"] == "update":
                assert message["seq"] >= self.seq, "a position that was shown has been lost"
                self.seq = message["seq"]
                self.ledger.see(message)
                if message["legal"] and (self.room, self.seq) not in self.ledger.acknowledged:
                    action = self.rng.choice(message["legal"])
                    self.pending = {"type": "move", "room": self.room, "seq": self.seq}
                    self.pending["action"] = action
                    await self.think(self)
                    await self._send_pending(player)
            elif message["type"] == "room" and self.host and message["status"] != "playing":
                await self._insist(player, {"type": "start", "room": self.room})

    async def _send_pending(self, player):
        if self.pending:
            reply = await self._insist(player, self.pending)
            if reply["type"] == "ok":
                self.ledger.acknowledge(self.pending)
            self.pending = None

    async def _insist(self, player, request):
        while (reply := await player.ask(**request))["type"] == "error":
            self.ledger.refusals[request["type"], reply["code"]] += 1
            if reply["code"] != "unavailable":
                break
            await asyncio.sleep(0.05)
        return reply


class Tables:
    """`async with Tables(address, 10) as tables`: both games, some seats taken by bots."""

    def __init__(self, address, count, seed=0, think=lambda seat: asyncio.sleep(0), **settings):
        self.think = think
        self.address, self.count, self.settings = address, count, settings
        self.ledger, self.rng = Ledger(), Random(seed)
        self.rooms, self.seats, self.tasks = [], [], []

    async def __aenter__(self):
        for index in range(len(self.rooms), self.count):
            await self._open(("49.3", "devine")[index % 2], people=index % 3 + 1)
        self.tasks = [asyncio.create_task(seat.play()) for seat in self.seats]
        return self

    def afresh(self):
        """The same people in the same rooms, who have forgotten what they saw."""
        self.ledger = Ledger()
        self.seats = [
            Seat(self.address, self.ledger, s.room, s.token, s.host, s.rng, s.think)
            for s in self.seats
        ]
        return self

    async def __aexit__(self, *_):
        for task in self.tasks:
            task.cancel()
        await asyncio.wait(self.tasks)
        self._raise_faults()

    async def all_move(self, moves=3):
        """Wait until every room has been seen to go this much further."""
        goals = {room: self.ledger.latest[room] + moves for room in self.rooms}

        def all_there():
            self._raise_faults()
            return all(self.ledger.latest[room] >= goal for room, goal in goals.items())

        await until(all_there)

    def _raise_faults(self):
        for task in self.tasks:
            if task.done() and not task.cancelled():
                task.result()

    async def _open(self, game, people):
        players = [await Player.connect(self.address()) for _ in range(people)]
        for player in players:
            await player.hello(name="Anna")
        self.rooms.append(room := await players[0].create(game, bots=3 - people, **self.settings))
        for player in players[1:]:
            await player.do("join", room=room)
        for player in players:
            player.vanish()
            rng, host = Random(self.rng.random()), player is players[0]
            self.seats.append(
                Seat(self.address, self.ledger, room, player.token, host, rng, self.think)
            )
