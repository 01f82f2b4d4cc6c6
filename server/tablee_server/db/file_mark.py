"""Tells the database's file from any that is put in its place, while it is open and afterwards.

Each run writes a random mark in the file, and notes it beside the file. SQLite itself would apply
one file's write-ahead log to any other, and goes on writing to a file that has been deleted.
"""

import os
import secrets
import sqlite3
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Self

import msgspec

from tablee_server.db.schema import VERSION
from tablee_server.db.sqlite_file import has_wal, wal_of

WAL_FLAG_AT, WAL_FLAG = 18, b"\x02\x02"
"""In SQLite's header. A backup does not have it."""
SETTLE_SECONDS = 0.2


class _Note(msgspec.Struct):
    """The mark, and the page of the file that holds it. It is blank after a clean stop."""

    mark: str = ""
    offset: int = 0
    size: int = 0

    @classmethod
    def beside(cls, file: Path) -> Self:
        try:
            return msgspec.json.decode(note_of(file).read_bytes(), type=cls)
        except (FileNotFoundError, msgspec.DecodeError):
            return cls()

    def save(self, file: Path) -> None:
        with note_of(file).open("wb") as stream:
            stream.write(msgspec.json.encode(self))
            stream.flush()
            os.fsync(stream.fileno())

    def is_in(self, stream: BinaryIO) -> bool:
        stream.seek(WAL_FLAG_AT)
        if stream.read(len(WAL_FLAG)) != WAL_FLAG:
            return False
        stream.seek(self.offset)
        return self.mark.encode() in stream.read(self.size)


def note_of(file: Path) -> Path:
    return file.with_name(f"{file.name}-mark")


def has_foreign_wal(file: Path) -> bool:
    """Whether the log beside it is another file's. This process must not have the file open."""
    if not has_wal(file):
        return False
    if not file.exists():
        return True
    with file.open("rb") as stream:
        return not _Note.beside(file).is_in(stream)


def lost_its_wal(file: Path) -> bool:
    """The last run did not stop, and its log is gone: deleted, or applied by another program."""
    return bool(_Note.beside(file).mark) and not wal_of(file).exists()


class FileMark:
    def __init__(self, file: Path, writing: sqlite3.Connection) -> None:
        """Mark the file. Raises `OSError` or `sqlite3.Error`."""
        # A crash from here on must find no mark noted, rather than the wrong one.
        _Note().save(file)
        mark = secrets.token_hex(16)
        writing.execute("UPDATE probe SET mark = ?, padding = NULL", (mark,))
        writing.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        # On some disks an empty file has no identity yet, so this begins the log.
        writing.execute(f"PRAGMA user_version = {VERSION}")
        self._file, self._writing = file, writing
        files = file, wal_of(file), file.with_name(f"{file.name}-shm")
        self._known = {path: path.stat() for path in files if path.exists()}
        # It stays open: on POSIX, closing it would release SQLite's locks on the same file.
        self._stream = file.open("rb", buffering=0)
        # It stays empty if a backup that is being made keeps the mark in the log.
        self._note = _Note()
        self._find(mark)

    def displaced(self) -> str | None:
        """What has happened, if a file is no longer under its name. SQLite can still read it."""
        for path, known in self._known.items():
            try:
                if not os.path.samestat(path.stat(), known):
                    return f"{path.name} was replaced"
            except (FileNotFoundError, NotADirectoryError):
                return f"{path.name} was deleted or moved"
        return None

    def overwritten(self) -> bool:
        if self._note.is_in(self._stream):
            return False
        # Another program's VACUUM moves the mark, and may still be writing.
        time.sleep(SETTLE_SECONDS)
        try:
            return not self._find(self._note.mark)
        except sqlite3.Error:
            return True

    def close(self, cleanly: bool) -> None:
        """After every connection."""
        if cleanly and not has_wal(self._file):
            with suppress(OSError):
                _Note().save(self._file)
        self._stream.close()

    def _find(self, mark: str) -> bool:
        """Note where it is, if it is in the file itself."""
        (size,) = self._writing.execute("PRAGMA page_size").fetchone()
        where = "SELECT coalesce(max(rootpage), 1) FROM sqlite_master WHERE name = 'probe'"
        (page,) = self._writing.execute(where).fetchone()
        if found := (note := _Note(mark, (page - 1) * size, size)).is_in(self._stream):
            self._note = note
            note.save(self._file)
        return found
