"""Moves SQLite's write-ahead log into its file, on a thread that no commit waits for."""

import asyncio
import os
import sqlite3
import threading
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import Context
from pathlib import Path

from tablee_server.db.worker_thread import WorkerThread

ROWS, COMMITS, SECONDS = 1000, 200, 60
"""A commit is followed by a checkpoint once there have been so many of any since the last."""
LOG_PAGES = 4000
"""Past this length, commits wait for the last few pages, so that the log can begin again."""


class Checkpointer:
    """The only connection that makes checkpoints while the server runs.

    SQLite before 3.51.3 can damage a database if a commit begins the log again just as a checkpoint
    starts. That needs a log which is wholly in the file, so no checkpoint is started beside commits
    unless one of them has added to the log since the last.
    """

    def __init__(
        self,
        file: Path,
        connection: sqlite3.Connection,
        writing: sqlite3.Connection,
        write_thread: WorkerThread,
        file_is_ours: Callable[[], Awaitable[bool]],
    ) -> None:
        """Raises `OSError` or `sqlite3.Error`."""
        self._connection, self._writing, self._write_thread = connection, writing, write_thread
        self._file_is_ours = file_is_ours
        self._version = self._data_version()
        writing.execute("PRAGMA wal_autocheckpoint = 0")
        self._stream = file.open("r+b", buffering=0)
        self._thread = WorkerThread("sqlite-checkpointer")
        self._lock = threading.Lock()
        self._due_rows, self._due_at = writing.total_changes + ROWS, time.monotonic() + SECONDS
        self._commits, self._stopped = 0, False
        self._task: asyncio.Task[None] | None = None

    def on_commit(self) -> None:
        self._commits += 1
        if self._task or self._stopped:
            return
        rows, now = self._writing.total_changes, time.monotonic()
        if rows >= self._due_rows or self._commits >= COMMITS or now >= self._due_at:
            self._due_rows, self._commits, self._due_at = rows + ROWS, 0, now + SECONDS
            self._task = asyncio.create_task(self._run(), context=Context())

    def complete(self) -> None:
        """On the thread that writes. It waits for readers."""
        with self._lock, suppress(sqlite3.Error):
            self._checkpoint("FULL")

    async def disconnect(self) -> None:
        self._stopped = True
        if self._task:
            await asyncio.wait([self._task])
        await self._thread.run(self._connection.close)
        self._thread.stop()

    def close(self) -> None:
        """After every connection: on POSIX, this releases SQLite's locks on the file."""
        self._stream.close()

    async def _run(self) -> None:
        try:
            if not await self._file_is_ours():
                return
            # A disk that fails is for the commits to report, and the log loses nothing meanwhile.
            with suppress(OSError, sqlite3.Error):
                if await self._thread.run(self._copy_beside_commits) >= LOG_PAGES:
                    # Each of these has only what was committed during the one before.
                    await self._thread.run(self._copy_beside_commits)
                    await self._write_thread.run(self._copy_the_rest)
        finally:
            self._task = None

    def _copy_beside_commits(self) -> int:
        """Gives the log's length in pages, or 0 if a reader still needs some of it."""
        with self._lock:
            if self._data_version() == self._version:
                return 0
            pages, copied = self._checkpoint("PASSIVE")
            # SQLite would leave it all to the checkpoint that reaches the end of the log.
            os.fsync(self._stream.fileno())
            return pages if pages == copied else 0

    def _copy_the_rest(self) -> None:
        with self._lock:
            self._checkpoint("PASSIVE")

    def _checkpoint(self, mode: str) -> tuple[int, int]:
        try:
            _, pages, copied = self._connection.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
        finally:
            self._version = self._data_version()
        return pages, copied

    def _data_version(self) -> int:
        return int(self._connection.execute("PRAGMA data_version").fetchone()[0])
