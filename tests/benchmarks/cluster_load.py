"""Tables of three people who play 49.3 on chosen nodes, retry, and time their own waits."""

import asyncio
import time
from random import Random

from tests.harness.player import Player
from tests.harness.tables import Ledger, Seat, Tables

OPENED_AT_ONCE = 20


class TimedLedger(Ledger):
    def __init__(self):
        super().__init__()
        self.longest_pause = 0
        self.due = {}
        """When each room's next move would have been seen, had it taken no time."""

    def see(self, update):
        if update["seq"] > self.latest[room := update["room"]]:
            now = time.monotonic()
            self.longest_pause = max(self.longest_pause, now - self.due.get(room, now))
            self.due[room] = now
        super().see(update)


class PatientSeat(Seat):
    """It waits as long as `retry_ms` says, and never reconnects just because its room is quiet."""

    async def _converse(self, player):
        player.patience = None
        await super()._converse(player)

    async def _insist(self, player, request):
        while (reply := await player.ask(**request)).get("code") == "unavailable":
            await asyncio.sleep(reply["retry_ms"] / 1000)
        return reply


class Crowd(Tables):
    """Rooms go to each owner in turn. Players are `anywhere`, or `elsewhere` than their room."""

    def __init__(self, owners, nodes, count, where, think):
        super().__init__(None, count)
        self.ledger = TimedLedger()
        self._owners, self._nodes, self._where, self._think = owners, nodes, where, think

    async def __aenter__(self):
        for start in range(0, self.count, OPENED_AT_ONCE):
            numbers = range(start, min(start + OPENED_AT_ONCE, self.count))
            await asyncio.gather(
                *(self._seat(self._owners[n % len(self._owners)]) for n in numbers)
            )
        while not all(self.ledger.latest[room] for room in self.rooms):
            await asyncio.sleep(0.1)
        return self

    async def _ponder(self, seat):
        seconds = self._think * seat.rng.uniform(0.5, 1.5)
        self.ledger.due[seat.room] += seconds
        await asyncio.sleep(seconds)

    async def _seat(self, owner):
        nodes = [node for node in self._nodes if self._where == "anywhere" or node is not owner]
        players = [await Player.connect(owner.ws) for _ in range(3)]
        for player in players:
            await player.hello(name="Anna")
        self.rooms.append(room := await players[0].create("49.3"))
        for player in players[1:]:
            await player.do("join", room=room)
        for player in players:
            player.vanish()
            host, rng = player is players[0], Random(self.rng.random())
            seat = PatientSeat(
                lambda: self.rng.choice(nodes).ws,
                self.ledger,
                room,
                player.token,
                host,
                rng,
                self._ponder,
            )
            self.tasks.append(asyncio.create_task(seat.play()))
