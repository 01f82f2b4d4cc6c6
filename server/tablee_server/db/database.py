"""What the stores need of a database: reads, and atomic writes that are committed in groups."""

import asyncio
import contextlib
import contextvars
import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, Protocol

import structlog
from msgspec import Struct

from tablee_server.runtime import metrics
from tablee_server.runtime.budget import current_budget
from tablee_server.runtime.errors import Conflict, Unavailable
from tablee_server.runtime.tasks import resolve

log = structlog.get_logger(__name__)

Row = Sequence[Any]

WRITE_SECONDS = 0.0003
STATEMENT_SECONDS = 0.00003
"""What a write is charged, since its share of a group's commit can't be timed."""


class Statement(Struct, frozen=True):
    sql: str
    """SQL that both databases read, with `$1`, `$2`… for the arguments."""
    arguments: tuple[Any, ...]
    required: bool = False
    """Unless it changes exactly one row, the whole write is a `Conflict`."""


Write = Sequence[Statement]


class Readable(Protocol):
    async def read(self, sql: str, *arguments: Any) -> Sequence[Row]: ...


class Database(ABC):
    PROBE_SECONDS = 1.0
    PROBE_BYTES = 128_000
    """More than a group of moves, since a small write may fit where those don't."""
    CROWDED_SECONDS = 0.004
    """The least time between commits while writes crowd each other, since a commit costs several
    moves' worth of CPU. A write that is alone never waits."""

    def __init__(self) -> None:
        self._write_fault: str | None = None
        self._waiting: list[tuple[Write, asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None
        self._probe: asyncio.Task[None] | None = None

    @property
    def fault(self) -> str | None:
        """Why writes fail, from the first that does until a probe gets through."""
        return self._write_fault

    @abstractmethod
    async def watch(self) -> None:
        """For as long as it runs, `fault` is true even while nobody plays.

        Raises `CannotStart` once the database is another server's.
        """

    @abstractmethod
    async def read(self, sql: str, *arguments: Any) -> Sequence[Row]:
        """For a query that an index keeps short. Raises `Unavailable`."""

    async def scan(self, sql: str, *arguments: Any) -> Sequence[Row]:
        """For a query that grows with the data, and that no `read` should wait behind."""
        return await self.read(sql, *arguments)

    @abstractmethod
    async def _commit(self, writes: Sequence[Write]) -> Sequence[bool]:
        """Commit these in one transaction, and say which held. Raises `Unavailable`.

        A write whose required statement changes no row, or that repeats a key, is left out whole.
        """

    @abstractmethod
    async def _disconnect(self) -> None: ...

    def write(self, *statements: Statement) -> asyncio.Future[None]:
        """All or nothing, and on disk when it resolves. Raises `Conflict` or `Unavailable`."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, done))
        current_budget().charge(WRITE_SECONDS + STATEMENT_SECONDS * len(statements))
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_all(), context=contextvars.Context())
        return done

    async def expire_upgrade_copies(self, before: int) -> int:
        """Delete the copies that were made for migrations before this date, and count them."""
        return 0

    async def close(self) -> None:
        if self._probe:
            self._probe.cancel()
        if self._writer:
            await asyncio.wait([self._writer], timeout=0.5)
        await self._disconnect()

    async def _write_all(self) -> None:
        """What arrives during one commit makes up the next."""
        while self._waiting:
            group, self._waiting = self._waiting, []
            began = time.perf_counter()
            errors: list[Unavailable | None]
            try:
                held = await self._commit([write for write, _ in group])
                errors = [None if ok else Conflict() for ok in held]
            except Exception as error:
                cause = error.cause if isinstance(error, Unavailable) else repr(error)
                errors = [Unavailable(cause) for _ in group]
                self._note(cause)
            metrics.COMMIT_TIME.observe(time.perf_counter() - began)
            for (_, done), failure in zip(group, errors, strict=True):
                resolve(done, None, failure)
            rest = began + self.CROWDED_SECONDS - time.perf_counter()
            if rest > 0 and (len(group) > 1 or self._waiting):
                await asyncio.sleep(rest)
        self._writer = None

    def _note(self, fault: str) -> None:
        if self._probe is None:
            log.error("writes fail", cause=fault)
            self._probe = asyncio.create_task(self._probe_until_well())
        self._write_fault = fault

    async def _probe_until_well(self) -> None:
        """Another write that holds proves nothing, since it may have changed nothing."""
        fill, empty = "UPDATE probe SET padding = $1", "UPDATE probe SET padding = NULL"
        while self._write_fault:
            await asyncio.sleep(self.PROBE_SECONDS)
            with contextlib.suppress(Unavailable):
                await self.write(Statement(fill, (secrets.token_hex(self.PROBE_BYTES // 2),)))
                await self.write(Statement(empty, ()))
                self._write_fault = None
        log.info("writes work again")
        self._probe = None


def by_statement(writes: Sequence[Write]) -> Iterator[tuple[Statement, list[tuple[Any, ...]]]]:
    """Each distinct statement with all its arguments, in an order that keeps each write's own."""
    alike: dict[tuple[str, ...], list[Write]] = {}
    for write in writes:
        alike.setdefault(tuple([statement.sql for statement in write]), []).append(write)
    for group in alike.values():
        if len(group) == 1:
            batches = [list(run) for _, run in groupby(group[0], attrgetter("sql", "required"))]
        else:
            batches = list(map(list, zip(*group, strict=True)))
        for statements in batches:
            yield statements[0], [statement.arguments for statement in statements]


def gathered(statements: Iterable[Statement]) -> list[Statement]:
    """Each kind follows its first, so that a large write takes few round trips."""
    kinds: dict[str, list[Statement]] = {}
    for statement in statements:
        kinds.setdefault(statement.sql, []).append(statement)
    return [statement for kind in kinds.values() for statement in kind]
