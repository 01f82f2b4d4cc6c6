"""One server's part in a cluster: joining it, staying in it, mending faults, and leaving."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Self

import structlog

from tablee_protocol.errors import Refusal
from tablee_server.clock import Clock
from tablee_server.cluster import letters
from tablee_server.cluster.bus import EVERYONE, Bus
from tablee_server.cluster.guests import Guests
from tablee_server.cluster.lease import Lease
from tablee_server.cluster.ownership import OwnedStore, Ownership
from tablee_server.cluster.routes import Routes
from tablee_server.cluster.shared_news import SharedNews
from tablee_server.faults import CannotStart, Unavailable
from tablee_server.placement import Placement
from tablee_server.rooms.directory import Directory
from tablee_server.rooms.member import Refresh, Rooms, ask
from tablee_server.rooms.surroundings import Surroundings
from tablee_server.storage.postgres import Postgres
from tablee_server.storage.rooms import RoomStore

log = structlog.get_logger(__name__)

BEATS_PER_LEASE = 5
STRANDED_LEASES = 4
LEAVING_SECONDS = 0.5


class Node(Placement):
    def __init__(self, database: Postgres, cluster: str, url: str, lease_seconds: float) -> None:
        super().__init__()
        self.id = database.id
        self._bus = Bus(url, cluster, self.id, self)
        self._lease = Lease(database, lease_seconds)
        self._ownership = Ownership(database, self._require_standing)
        self.news: SharedNews = SharedNews(self._bus, self.id)
        self._nodes: list[str] = []
        self._peers: set[str] = set()
        self._suspects: set[str] = set()
        self._expelled = False
        self._beat_now = asyncio.Event()
        self._beating: asyncio.Task[None] | None = None

    @classmethod
    async def prepare(cls, database: Postgres, url: str, lease_seconds: float) -> Self:
        """Raises `CannotStart`."""
        try:
            ((cluster,),) = await database.read("SELECT id FROM cluster")
        except Unavailable as error:
            raise CannotStart(f"Can't read from PostgreSQL: {error.cause}.") from None
        return cls(database, cluster, url, lease_seconds)

    def host(self, around: Surroundings, max_rooms: int | None) -> tuple[Directory, Rooms]:
        store = OwnedStore(around.store, self._ownership, self._let_go)
        self._directory = Directory(around._replace(store=store), max_rooms)
        self._guests = Guests(self._directory, self._bus)
        self._tasks = around.tasks
        self._routes = Routes(self._ownership, self._bus, around.tasks)
        around.tasks.spawn(self._routes.keep_resuming())
        return self._directory, self._routes

    async def join(self, clock: Clock, stranded: Callable[[], None]) -> None:
        await self._bus.open()
        try:
            await self._lease.take()
        except Unavailable as error:
            raise CannotStart(f"Can't write to PostgreSQL: {error.cause}.") from None
        self._start_afresh()
        self.orphans.set()
        self._beating = asyncio.create_task(self._keep_beating(clock, stranded))
        log.info("joined the cluster", node=self.id)

    async def leave(self) -> None:
        """If PostgreSQL or Valkey is out of reach, the lease is left to lapse."""
        if self._beating is None:
            return
        self._beating.cancel()
        with contextlib.suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(LEAVING_SECONDS):
                await self._lease.give_up()
                self._bus.send(EVERYONE, letters.Gone())
                await self._bus.flush()

    async def close(self) -> None:
        await self._bus.close()

    def faults(self) -> dict[str, str | None]:
        return {"bus": self._bus.fault, "lease": None if self._lease.held else "not renewed"}

    def in_charge(self) -> bool:
        return self._nodes[:1] == [self.id]

    async def never_pausing(self, store: RoomStore) -> list[str]:
        codes = await self._ownership.never_pausing()
        return [code for code in codes if code not in self._directory.runners]

    # What the bus calls

    def receive(self, sender: str, letter: letters.Letter) -> None:
        if type(letter) in (letters.Back, letters.Arrive, letters.Tell):
            self._peers.add(sender)
        if isinstance(letter, letters.ToOwner):
            self._guests.receive(sender, letter)
        elif isinstance(letter, letters.ToVisitor):
            self._routes.receive(sender, letter)
        elif isinstance(letter, letters.Tell):
            self.news.receive(sender, letter)
        elif isinstance(letter, letters.Back):
            self._suspects.discard(sender)
            self._break_with(sender)
            self.news.repeat_to(sender)
        elif isinstance(letter, letters.Gone):
            self._lose(sender)

    def unheard(self, node: str) -> None:
        self._routes.unheard(node)
        if node in self._routes.deaf:
            self._beat_now.set()

    def link_changed(self) -> None:
        self._start_afresh()
        self._beat_now.set()

    # The lease

    def _require_standing(self) -> None:
        # Without the bus, a room would play on behind the backs of those on other nodes.
        if self._bus.fault or not self._lease.held:
            raise Unavailable("this node is cut off from its cluster")

    async def _keep_beating(self, clock: Clock, stranded: Callable[[], None]) -> None:
        seconds, well = self._lease.seconds, clock.now()
        while True:
            self._beat_now.clear()
            pause = seconds / BEATS_PER_LEASE
            try:
                await self._beat()
                well = clock.now()
            except CannotStart as error:
                log.error("this node can't rejoin its cluster", cause=str(error))
                break
            except Exception as error:
                if not isinstance(error, Unavailable):
                    log.error("the lease's renewal failed", exc_info=error)
                if clock.now() - well > seconds * STRANDED_LEASES:
                    stranded()
                pause /= 4
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await self._beat_now.wait()
        while True:
            stranded()
            await asyncio.sleep(pause)

    async def _beat(self) -> None:
        if self._bus.fault:
            raise Unavailable("a node that nobody can reach must lose its rooms")
        # A node that is first heard of during the query is rightly missing from its answer.
        self._suspects = {*self._peers, *self._routes.deaf} - {self.id}
        self._nodes = await self._lease.renew()
        if not self._nodes:
            log.warning("this node's lease lapsed, and it has lost its rooms", node=self.id)
            self._expelled = True
            for code in list(self._directory.runners):
                self._let_go(code)
            await self._lease.take()
        else:
            self._peers.update(self._nodes)
            for node in self._suspects.difference(self._nodes):
                self._lose(node)
        if self._expelled:
            self._expelled = False
            self._start_afresh()
            self.orphans.set()

    # Mending

    def _start_afresh(self) -> None:
        self._bus.send(EVERYONE, letters.Back())
        for node in self._peers - {self.id}:
            self._part_with(node)
        self._routes.lose(lambda node: node != self.id)
        self.news.repeat_to(EVERYONE)

    def _break_with(self, node: str) -> None:
        self._part_with(node)
        self._routes.lose(node.__eq__)

    def _part_with(self, node: str) -> None:
        self.news.unlist(node)
        for code in self._guests.evict_those_of(node):
            runner = self._directory.runners.get(code)
            if runner and runner.room and runner.room.playing and runner.room.setup.turn_seconds:
                self._tasks.spawn(self._restart_clock(code))

    async def _restart_clock(self, code: str) -> None:
        """Its players were cut off through no fault of theirs. A load that fails is tried again."""
        with contextlib.suppress(Refusal):
            await ask(self._directory, Refresh(room=code))

    def _lose(self, node: str) -> None:
        log.info("a node has left the cluster", node=node)
        self._peers.discard(node)
        self._break_with(node)
        self.orphans.set()

    def _let_go(self, code: str) -> None:
        self._directory.let_go(code)
        self._guests.evict_from(code)
