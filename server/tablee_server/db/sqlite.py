"""The embedded database: SQLite in WAL mode, with threads to write, read, scan and checkpoint."""

import asyncio
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from typing import Any

from tablee_server.db.backup import write_backup
from tablee_server.db.checkpoints import Checkpointer
from tablee_server.db.database import Database, Row, Write, by_statement
from tablee_server.db.file_watch import FileWatch
from tablee_server.db.folder import DataFolder
from tablee_server.db.sqlite_file import connect
from tablee_server.db.worker_thread import WorkerThread
from tablee_server.runtime.budget import current_budget
from tablee_server.runtime.errors import CannotStart, Unavailable

WATCH_SECONDS = 0.5
HAND_OVER_SECONDS = 0.0001
"""What a read is charged for going to its thread and back."""


class _Reader:
    """A connection with a thread of its own. Whoever asks is charged for that thread's time."""

    def __init__(self, connection: sqlite3.Connection, name: str) -> None:
        self._connection = connection
        # Its first query opens the log, by a name that may be another file's later on.
        connection.execute("PRAGMA user_version")
        self._thread = WorkerThread(name)

    async def read(self, sql: str, arguments: tuple[Any, ...]) -> Sequence[Row]:
        def timed() -> tuple[list[Any], float]:
            began = time.thread_time()
            return self.fetch(sql, arguments), time.thread_time() - began

        rows, seconds = await self._thread.run(timed)
        current_budget().charge(seconds + HAND_OVER_SECONDS)
        return rows

    def fetch(self, sql: str, arguments: tuple[Any, ...]) -> list[Any]:
        try:
            return self._connection.execute(dialect(sql), arguments).fetchall()
        except sqlite3.Error as error:
            raise Unavailable(str(error)) from error

    async def close(self) -> None:
        self._connection.interrupt()
        await self._thread.run(self._connection.close)
        self._thread.stop()


class Sqlite(Database):
    def __init__(self, path: Path) -> None:
        """Raises `CannotStart`."""
        super().__init__()
        self._folder = folder = DataFolder(path)
        self._writing, reading = folder.open()
        self._write_thread = WorkerThread("sqlite-writer")
        with folder.writing_in():
            self._watch = FileWatch(
                folder.file, self._writing, lambda: self._checkpointer.complete()
            )
            self._checkpointer = Checkpointer(
                folder.file,
                folder.connect_to_write(),
                self._writing,
                self._write_thread,
                self._check_file,
            )
            self._reader = _Reader(reading, "sqlite-reader")
            self._scanner = _Reader(connect(folder.file), "sqlite-scanner")
        self._backing_up: sqlite3.Connection | None = None

    @property
    def fault(self) -> str | None:
        return (
            self._watch.lost or super().fault or ("the disk is full" if self._watch.full else None)
        )

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            await self._check_file()

    async def back_up(self, target: Path) -> None:
        """Raises `CannotStart`."""

        def work() -> None:
            file = self._folder.file
            try:
                self._backing_up = connect(file)
                with closing(self._backing_up) as source:
                    write_backup(source, file, target)
            except sqlite3.Error as error:
                raise CannotStart(f"{file} can't be read ({error}).") from None

        if not await self._check_file():
            raise CannotStart(f"{self._watch.lost}.")
        await asyncio.to_thread(work)

    async def read(self, sql: str, *arguments: Any) -> Sequence[Row]:
        self._require_readable()
        return await self._reader.read(sql, arguments)

    async def scan(self, sql: str, *arguments: Any) -> Sequence[Row]:
        self._require_readable()
        return await self._scanner.read(sql, arguments)

    async def expire_upgrade_copies(self, before: int) -> int:
        return await asyncio.to_thread(self._folder.expire_upgrade_copies, before)

    async def _commit(self, writes: Sequence[Write]) -> Sequence[bool]:
        # Here too, so that no write waits for a rescue only to be refused.
        self._require_writable()
        held = await self._write_thread.run(self._transact, writes)
        self._checkpointer.on_commit()
        return held

    async def _disconnect(self) -> None:
        if self._backing_up:
            with suppress(sqlite3.ProgrammingError):
                self._backing_up.interrupt()
        await self._check_file()
        await self._checkpointer.disconnect()
        # The last connection to close moves the log into the file, unless it can only read.
        if self._watch.lost:
            await self._write_thread.run(self._writing.close)
        await self._reader.close()
        await self._scanner.close()
        await self._write_thread.run(self._writing.close)
        self._write_thread.stop()
        self._checkpointer.close()
        self._watch.close()
        self._folder.release()

    async def _check_file(self) -> bool:
        """Whether it is still in its place, and still this database."""
        await self._write_thread.run(self._watch.check)
        return not self._watch.lost

    def _require_readable(self) -> None:
        if self._watch.overwritten:
            raise Unavailable(self._watch.lost or "")

    def _require_writable(self) -> None:
        if self._watch.lost:
            raise Unavailable(self._watch.lost)

    def _transact(self, writes: Sequence[Write]) -> list[bool]:
        self._require_writable()
        try:
            self._writing.execute("BEGIN IMMEDIATE")
            if self._all_hold(writes):
                held = [True] * len(writes)
            else:
                self._writing.execute("ROLLBACK")
                self._writing.execute("BEGIN IMMEDIATE")
                held = [self._holds_alone(write) for write in writes]
            self._writing.execute("COMMIT")
        except sqlite3.Error as error:
            raise Unavailable(str(error)) from error
        finally:
            if self._writing.in_transaction:
                self._writing.rollback()
        return held

    def _all_hold(self, writes: Sequence[Write]) -> bool:
        try:
            for statement, rows in by_statement(writes):
                changed = self._writing.executemany(dialect(statement.sql), rows).rowcount
                if statement.required and changed != len(rows):
                    return False
        except sqlite3.IntegrityError:
            return False
        return True

    def _holds_alone(self, write: Write) -> bool:
        self._writing.execute("SAVEPOINT one")
        held = self._all_hold([write])
        if not held:
            self._writing.execute("ROLLBACK TO one")
        self._writing.execute("RELEASE one")
        return held


@cache
def dialect(sql: str) -> str:
    return sql.replace("$", "?")
