"""The embedded database's folder: its lock, its file, its migrations, and copies of it."""

import math
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import structlog
from filelock import FileLock, Timeout

from tablee_server.db.schema import MIGRATIONS, VERSION
from tablee_server.runtime.errors import CannotStart

log = structlog.get_logger(__name__)

FILE = "tablee.db"
UPGRADE_COPY = "before-upgrade-from-format-"
SPARE_BYTES = 32_000_000
"""What a migration has to work in, beyond the copy. One that runs out of space is undone."""
APPLICATION_ID = int.from_bytes(b"TBLE")
CHECKED_BYTES = 64_000_000
"""A larger file is not read through at start-up, which must not grow with history."""


class DataFolder:
    """Each method raises `CannotStart`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file = path / FILE
        self._lock = FileLock(path / "tablee.lock", thread_local=False)

    def open(self) -> tuple[sqlite3.Connection, sqlite3.Connection]:
        """Lock the folder, bring its file up to date, and give a writing and a reading handle."""
        try:
            # The file holds the seeds of matches in play.
            self._path.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
            if not self._file.exists():
                self._file.touch(mode=0o600)
            version = self._version()
            if 0 < version < VERSION:
                self._keep_a_copy(version)
            writing = self.connect("rw")
            _prepare(writing)
            if version < VERSION:
                self._migrate(writing, version)
            return writing, self.connect("ro")
        except Timeout:
            raise CannotStart(
                f"Another server is using {self._path}. Stop it, or give this one its own --data."
            ) from None
        except (OSError, sqlite3.Error) as error:
            self.release()
            cause = error.strerror if isinstance(error, OSError) else error
            raise CannotStart(
                f"Can't write in {self._path} ({cause}). Choose another folder with --data."
            ) from None
        except CannotStart:
            self.release()
            raise

    def release(self) -> None:
        self._lock.release()

    def back_up(self, target: Path) -> None:
        """Write one consistent file, whether or not a server is running."""
        if not self._file.exists():
            raise CannotStart(f"There is no database in {self._path}. Name its folder with --data.")
        if target.exists():
            raise CannotStart(f"{target} exists already. Choose a new file's name.")
        try:
            self._version()
            self._copy_to(target)
        except (OSError, sqlite3.Error) as error:
            raise CannotStart(f"Can't back up to {target}: {error}.") from None

    def expire_upgrade_copies(self, before: int) -> int:
        """Delete those made before this date, and count them. This one raises nothing."""
        deleted = 0
        for copy in self._path.glob(f"{UPGRADE_COPY}*"):
            try:
                if copy.stat().st_mtime * 1000 < before:
                    copy.unlink()
                    deleted += 1
            except OSError as error:
                log.warning("an old copy can't be deleted", file=str(copy), cause=error.strerror)
        return deleted

    def _keep_a_copy(self, version: int) -> None:
        copy = self._path / f"{UPGRADE_COPY}{version}.db"
        for interrupted in self._path.glob(f"{UPGRADE_COPY}*.part*"):
            interrupted.unlink()
        files = self._file, self._path / f"{FILE}-wal"
        needed = sum(file.stat().st_size for file in files if file.exists()) + SPARE_BYTES
        if (free := shutil.disk_usage(self._path).free) < needed:
            raise CannotStart(
                f"Upgrading {self._file} needs {math.ceil(needed / 1e6):,} MB free, to keep a copy "
                f"of it, and its disk has {free // 10**6:,} MB. Free some space, and start again."
            )
        try:
            self._copy_to(copy)
        except (OSError, sqlite3.Error) as error:
            raise CannotStart(
                f"Can't keep a copy of {self._file} before upgrading it ({error}), so it is left "
                "as it was. Check its disk, or restore a backup."
            ) from None
        log.warning("kept a copy of the database before upgrading it", file=str(copy.resolve()))

    def _migrate(self, file: sqlite3.Connection, version: int) -> None:
        """All or nothing."""
        steps = ";".join(migration.sql for migration in MIGRATIONS[version:])
        try:
            file.executescript(
                f"BEGIN; {steps.replace('/*keyed*/', 'WITHOUT ROWID')};"
                f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION}; COMMIT"
            )
        except sqlite3.Error as error:
            file.close()
            if not version:
                raise
            raise CannotStart(
                f"Can't upgrade {self._file} ({error}). It is left as it was, so the version that "
                "wrote it still opens it."
            ) from None
        if version:
            log.info("upgraded the database", format=VERSION)

    def _copy_to(self, target: Path) -> None:
        """The copy is whole and checked before it has its name, and only its owner can read it."""
        partial = target.with_name(f"{target.name}.{os.getpid()}.part")
        try:
            partial.touch(mode=0o600)
            with closing(self.connect("ro")) as source, closing(sqlite3.connect(partial)) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
                _check(copy)
            partial.replace(target)
        finally:
            if partial.is_file():
                partial.unlink()

    def connect(self, mode: str) -> sqlite3.Connection:
        uri = f"{self._file.resolve().as_uri()}?mode={mode}"
        return sqlite3.connect(
            uri, uri=True, timeout=1, isolation_level=None, check_same_thread=False
        )

    def _version(self) -> int:
        """Read only, so that a file which is refused is left untouched."""
        try:
            with closing(self.connect("ro")) as file:
                (application,) = file.execute("PRAGMA application_id").fetchone()
                (version,) = file.execute("PRAGMA user_version").fetchone()
                (tables,) = file.execute("SELECT count(*) FROM sqlite_master").fetchone()
                if self._file.stat().st_size <= CHECKED_BYTES:
                    _check(file)
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError as error:
            raise CannotStart(
                f"{self._file} is damaged ({error}). Restore a backup, or move the file away."
            ) from None
        if tables and application != APPLICATION_ID:
            raise CannotStart(f"{self._file} is not Tablée's. Choose another folder with --data.")
        if version > VERSION:
            raise CannotStart(
                f"{self._file} is from a newer Tablée (format {version}, and this one reads up to "
                f"{VERSION}). Upgrade Tablée."
            )
        return int(version)


def _check(file: sqlite3.Connection) -> None:
    (verdict,) = file.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def _prepare(file: sqlite3.Connection) -> None:
    file.execute("PRAGMA journal_mode = WAL")
    file.execute("PRAGMA synchronous = FULL")
    # On macOS only this reaches the disk itself.
    file.execute("PRAGMA fullfsync = ON")
    file.execute("PRAGMA journal_size_limit = 67108864")
