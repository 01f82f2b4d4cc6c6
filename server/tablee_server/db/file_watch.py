"""Notices that the open database's file is no longer in its place, and saves what it can."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import structlog

from tablee_server.db import rescue
from tablee_server.db.file_mark import FileMark
from tablee_server.db.sqlite_file import cause_of, is_full

log = structlog.get_logger(__name__)


class FileWatch:
    """Its methods run on the thread that writes, so that no write follows a rescue's copy."""

    def __init__(
        self, file: Path, writing: sqlite3.Connection, checkpoint: Callable[[], None]
    ) -> None:
        """Raises `OSError` or `sqlite3.Error`."""
        self.lost: str | None = None
        """What has happened to the file, while a restart would not find what is written to it."""
        self.overwritten = False
        """What is read from it can't be trusted either."""
        self.full = is_full(file.parent)
        self._file, self._writing, self._checkpoint = file, writing, checkpoint
        self._mark = FileMark(file, writing)
        self._rescued: Path | None = None
        self._rescue_failed = False

    def check(self) -> None:
        if self.overwritten:
            return
        was_full, self.full = self.full, is_full(self._file.parent)
        if self.full and not was_full:
            log.error("the database's disk is full", folder=str(self._file.parent))
        # A disk that can't say has a fault of its own, which the next write meets.
        with suppress(OSError):
            if self._mark.overwritten():
                self._on_overwritten()
            elif lost := self._mark.displaced():
                self._on_displaced(lost)
            elif self.lost:
                self._on_return()

    def close(self) -> None:
        """After every connection."""
        self._mark.close(cleanly=not self.lost)

    def _on_overwritten(self) -> None:
        self.overwritten, self.lost = True, f"{self._file.name} was overwritten"
        log.error(
            "the database was overwritten while in use, so nothing more is stored",
            file=str(self._file),
            advice="Stop the server, and run `tablee restore` with the file that you want.",
        )

    def _on_displaced(self, lost: str) -> None:
        if not self.lost:
            log.error("the database is gone, so nothing more is stored", cause=lost)
        self.lost = lost
        if self._rescued and self._rescued.exists():
            return
        try:
            # If only the log is gone, this makes the file whole without it.
            self._checkpoint()
            self._rescued = rescue.save(self._writing, self._file)
        except (OSError, sqlite3.Error) as error:
            if not self._rescue_failed:
                advice = "Don't stop the server: free some space, and it will try again."
                log.error("the database can't be rescued", cause=cause_of(error), advice=advice)
            self._rescue_failed = True
        else:
            advice = "Stop the server, and run `tablee restore` with this file."
            if rescue.is_temporary(self._rescued, self._file):
                advice = f"First copy it out of this folder, which a stop may erase. {advice}"
            log.warning("the database is rescued", file=str(self._rescued), advice=advice)

    def _on_return(self) -> None:
        log.info("the database is back in its place")
        rescued, self._rescued, self.lost, self._rescue_failed = self._rescued, None, None, False
        if rescued:
            rescued.unlink(missing_ok=True)
