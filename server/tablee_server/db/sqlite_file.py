"""Opens, checks and copies one SQLite file, whether it is the server's own or a backup."""

import errno
import math
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from tablee_server.db.schema import VERSION
from tablee_server.runtime.errors import CannotStart

APPLICATION_ID = int.from_bytes(b"TBLE")
SPARE_BYTES = 32_000_000
"""What a copy must leave free on the database's own disk, for play and for migrations."""
FULL_BYTES = 1_000_000
"""A disk with less than this is full."""
STEPS_BETWEEN_SYNCS = 100_000
"""Of SQLite's, in a copy: about 2 MB."""


class NoSpace(OSError):
    def __init__(self, needed: int, free: int) -> None:
        cause = (
            f"it needs {math.ceil(needed / 1e6):,} MB free, and its disk has {free // 10**6:,} MB"
        )
        super().__init__(errno.ENOSPC, cause)


def wal_of(file: Path) -> Path:
    """Where SQLite keeps the latest changes, until it moves them into the file."""
    return file.with_name(f"{file.name}-wal")


def has_wal(file: Path) -> bool:
    return wal_of(file).is_file() and wal_of(file).stat().st_size > 0


def connect(file: Path, options: str = "mode=ro") -> sqlite3.Connection:
    uri = f"{_uri(file.resolve())}?{options}"
    return sqlite3.connect(uri, uri=True, timeout=1, isolation_level=None, check_same_thread=False)


def _uri(file: Path) -> str:
    """SQLite refuses a URI with a host, so that of a Windows network share goes in the path."""
    uri = file.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


@contextmanager
def reading(file: Path) -> Iterator[sqlite3.Connection]:
    """It works on a disk that is full or read-only too, where SQLite can't share a file."""
    connection = connect(file)
    try:
        try:
            connection.execute("PRAGMA user_version")
        except sqlite3.OperationalError:
            connection.close()
            writable = os.access(file.parent, os.W_OK) or has_wal(file)
            connection = connect(file, "mode=rw" if writable else "immutable=1")
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        yield connection
    finally:
        connection.close()


def format_of(connection: sqlite3.Connection, file: Path | str) -> int:
    """0 for an empty file. Raises `CannotStart` if this version can't use it."""
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if tables and application != APPLICATION_ID:
        raise CannotStart(f"{file} is not Tablée's: it is another program's database.")
    if version > VERSION:
        raise CannotStart(
            f"{file} is from a newer Tablée (format {version}, and this one reads up to "
            f"{VERSION}). Upgrade Tablée."
        )
    return int(version)


def check(connection: sqlite3.Connection) -> None:
    """Read it all through. Raises `sqlite3.DatabaseError`."""
    (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def check_size(connection: sqlite3.Connection, file: Path) -> None:
    """SQLite would read zeros for a last page that is cut. Raises `sqlite3.DatabaseError`."""
    (size,) = connection.execute("PRAGMA page_size").fetchone()
    if file.stat().st_size % size:
        raise sqlite3.DatabaseError("its last page is not whole")


def is_damage(error: Exception) -> bool:
    """As opposed to a fault of the disk, which SQLite calls operational."""
    return type(error) is sqlite3.DatabaseError


def cause_of(error: OSError | sqlite3.Error) -> str:
    return (error.strerror if isinstance(error, OSError) else None) or str(error)


def is_full(folder: Path) -> bool:
    """Of the disk that it is on, or would be made on."""
    for place in (folder, *folder.absolute().parents):
        with suppress(OSError):
            disk = shutil.disk_usage(place)
            # Some network folders report no size at all.
            return disk.total > 0 and disk.free < FULL_BYTES
    return False


def copy(source: sqlite3.Connection, target: Path, spare: int = 0) -> None:
    """Write a compact copy that only its owner can read. It has its name once whole and checked.

    Raises `NoSpace` unless `spare` bytes would be left, `OSError` or `sqlite3.Error`.
    """
    pages, unused, size = (
        source.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("page_count", "freelist_count", "page_size")
    )
    needed, disk = (pages - unused) * size + spare, shutil.disk_usage(target.absolute().parent)
    if disk.total and disk.free < needed:
        raise NoSpace(needed, disk.free)
    partial = target.absolute().with_name(f"{target.name}.{os.getpid()}.part")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with partial.open("r+b") as stream:
            # As it goes, since one sync of it all would hold up the server's commits.
            source.set_progress_handler(lambda: os.fsync(stream.fileno()), STEPS_BETWEEN_SYNCS)
            try:
                source.execute("VACUUM INTO ?", (_uri(partial),))
            finally:
                source.set_progress_handler(None, 0)
        with closing(connect(partial, "mode=rw")) as written:
            written.execute("PRAGMA journal_mode = DELETE")
            check(written)
        with partial.open("r+b") as stream:
            os.fsync(stream.fileno())
        partial.replace(target)
        sync_folder(partial.parent)
    finally:
        if partial.is_file():
            partial.unlink()


def sync_folder(folder: Path) -> None:
    """So that the names in it survive a power cut. Not every system can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
