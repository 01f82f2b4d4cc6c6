"""One server's part in a cluster: joining it, staying in it, mending faults, and leaving."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Self

import structlog

from tablee_protocol.errors import Refusal
from tablee_server.cluster import messages
from tablee_server.cluster.bus import EVERYONE, Bus
from tablee_server.cluster.events import SharedEventBus
from tablee_server.cluster.forwarder import Forwarder
from tablee_server.cluster.lease import Lease
from tablee_server.cluster.ownership import OwnedStore, Ownership
from tablee_server.cluster.queries import Queries
from tablee_server.cluster.remote_members import RemoteMembers
from tablee_server.db.postgres import Postgres
from tablee_server.rooms.interfaces import Dispatcher, Store
from tablee_server.rooms.model.commands import Refresh
from tablee_server.rooms.registry import RoomRegistry
from tablee_server.rooms.store import RoomStore
from tablee_server.rooms.system_caller import send_command
from tablee_server.rooms.topology import Fields, Topology
from tablee_server.runtime.budget import Budgets
from tablee_server.runtime.caller import TokenReplaced
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import CannotStart, Unavailable
from tablee_server.runtime.tasks import Tasks

log = structlog.get_logger(__name__)

BEATS_PER_LEASE = 5
STRANDED_LEASES = 4
LEAVING_SECONDS = 0.5


class Node(Topology):
    def __init__(self, database: Postgres, cluster: str, url: str, lease_seconds: float) -> None:
        super().__init__()
        self.id = database.id
        self._bus = Bus(url, cluster, self.id, self)
        self._lease = Lease(database, lease_seconds)
        self._ownership = Ownership(database, self._require_membership)
        self.events: SharedEventBus = SharedEventBus(self._bus, self.id)
        self._queries = Queries(self._bus, lambda question: self.answer(question))
        self._nodes: list[str] = []
        self._peers: set[str] = set()
        self._suspects: set[str] = set()
        self._lapsed = False
        self._heartbeat_due = asyncio.Event()
        self._heartbeats: asyncio.Task[None] | None = None

    @classmethod
    async def prepare(cls, database: Postgres, url: str, lease_seconds: float) -> Self:
        """Raises `CannotStart`."""
        try:
            ((cluster,),) = await database.read("SELECT id FROM cluster")
        except Unavailable as error:
            raise CannotStart(f"Can't read from PostgreSQL: {error.cause}.") from None
        return cls(database, cluster, url, lease_seconds)

    def own_rooms(self, store: Store) -> Store:
        return OwnedStore(store, self._ownership, self._release)

    def dispatcher(self, registry: RoomRegistry, budgets: Budgets, tasks: Tasks) -> Dispatcher:
        self._registry, self._tasks = registry, tasks
        self._members = RemoteMembers(registry, self._bus, budgets, self.events)
        self._forwarder = Forwarder(self._ownership, self._bus, tasks)
        self.events.subscribe(TokenReplaced, self._forwarder.on_token_replaced)
        return self._forwarder

    async def join(self, clock: Clock, stranded: Callable[[], None]) -> None:
        await self._bus.open()
        try:
            await self._lease.take()
        except Unavailable as error:
            raise CannotStart(f"Can't write to PostgreSQL: {error.cause}.") from None
        self._resynchronise()
        self.orphans.set()
        self._tasks.spawn(self._forwarder.keep_resuming())
        self._heartbeats = asyncio.create_task(self._send_heartbeats(clock, stranded))
        log.info("joined the cluster", node=self.id)

    async def leave(self) -> None:
        """If PostgreSQL or Valkey is out of reach, the lease is left to lapse."""
        if self._heartbeats is None:
            return
        self._heartbeats.cancel()
        with contextlib.suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(LEAVING_SECONDS):
                await self._lease.give_up()
                self._bus.send(EVERYONE, messages.Gone())
                await self._bus.flush()

    async def close(self) -> None:
        await self._bus.close()

    def faults(self) -> dict[str, str | None]:
        return {"bus": self._bus.fault, "lease": None if self._lease.held else "not renewed"}

    def in_charge(self) -> bool:
        return self._nodes[:1] == [self.id]

    async def never_pausing(self, store: RoomStore) -> list[str]:
        codes = await self._ownership.never_pausing()
        return [code for code in codes if code not in self._registry.runners]

    async def ask_all(self, question: Fields) -> dict[str, Fields | None]:
        return await self._queries.ask(sorted({self.id, *self._peers}), question)

    # What the bus calls

    def receive(self, sender: str, message: messages.Message) -> None:
        if type(message) in (messages.Back, messages.Arrive, messages.Tell):
            self._peers.add(sender)
        if isinstance(message, messages.ToOwner):
            self._members.receive(sender, message)
        elif isinstance(message, messages.ToSubscriber):
            self._forwarder.receive(sender, message)
        elif isinstance(message, messages.Tell):
            self.events.receive(sender, message)
        elif isinstance(message, messages.Query | messages.QueryAnswer):
            self._queries.receive(sender, message)
        elif isinstance(message, messages.Back):
            self._suspects.discard(sender)
            self._reset_peer(sender)
            self.events.repeat_to(sender)
        elif isinstance(message, messages.Gone):
            self._lose(sender)

    def unheard(self, node: str) -> None:
        self._forwarder.unheard(node)
        if node in self._forwarder.unreachable:
            self._heartbeat_due.set()

    def link_changed(self) -> None:
        self._resynchronise()
        self._heartbeat_due.set()

    # The lease

    def _require_membership(self) -> None:
        # Without the bus, a room would play on behind the backs of those on other nodes.
        if self._bus.fault or not self._lease.held:
            raise Unavailable("this node is cut off from its cluster")

    async def _send_heartbeats(self, clock: Clock, stranded: Callable[[], None]) -> None:
        seconds, well = self._lease.seconds, clock.now()
        while True:
            self._heartbeat_due.clear()
            pause = seconds / BEATS_PER_LEASE
            try:
                await self._heartbeat()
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
                    await self._heartbeat_due.wait()
        while True:
            stranded()
            await asyncio.sleep(pause)

    async def _heartbeat(self) -> None:
        if self._bus.fault:
            raise Unavailable("a node that nobody can reach must lose its rooms")
        # A node that is first heard of during the query is rightly missing from its answer.
        self._suspects = {*self._peers, *self._forwarder.unreachable} - {self.id}
        self._nodes = await self._lease.renew(list(self._forwarder.unreachable))
        if not self._nodes:
            log.warning("this node's lease lapsed, and it has lost its rooms", node=self.id)
            self._lapsed = True
            for code in list(self._registry.runners):
                self._release(code)
            await self._lease.take()
        else:
            self._peers.update(self._nodes)
            for node in self._suspects.difference(self._nodes):
                self._lose(node)
        if self._lapsed:
            self._lapsed = False
            self._resynchronise()
            self.orphans.set()

    # Mending

    def _resynchronise(self) -> None:
        self._bus.send(EVERYONE, messages.Back())
        for node in self._peers - {self.id}:
            self._evict_peer(node)
        self._forwarder.lose(lambda node: node != self.id)
        self.events.repeat_to(EVERYONE)

    def _reset_peer(self, node: str) -> None:
        self._evict_peer(node)
        self._forwarder.lose(node.__eq__)

    def _evict_peer(self, node: str) -> None:
        self.events.withdraw_those_of(node)
        for code in self._members.evict_those_of(node):
            runner = self._registry.runners.get(code)
            if runner and runner.room and runner.room.playing and runner.room.setup.turn_seconds:
                self._tasks.spawn(self._restart_clock(code))

    async def _restart_clock(self, code: str) -> None:
        """Its players were cut off through no fault of theirs. A load that fails is tried again."""
        with contextlib.suppress(Refusal):
            await send_command(self._registry, Refresh(room=code))

    def _lose(self, node: str) -> None:
        log.info("a node has left the cluster", node=node)
        self._peers.discard(node)
        self._reset_peer(node)
        self.orphans.set()

    def _release(self, code: str) -> None:
        self._registry.release(code)
        self._members.evict_from(code)
