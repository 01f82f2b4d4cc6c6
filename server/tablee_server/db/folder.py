"""The embedded database's folder: its lock, its file and its migrations."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import structlog
from filelock import FileLock, Timeout

from tablee_server.db import rescue, sqlite_file
from tablee_server.db.file_mark import has_foreign_wal, lost_its_wal, note_of
from tablee_server.db.schema import MIGRATIONS, VERSION
from tablee_server.db.sqlite_file import APPLICATION_ID, SPARE_BYTES, NoSpace, cause_of, connect
from tablee_server.runtime.errors import CannotStart

log = structlog.get_logger(__name__)

FILE = "tablee.db"
RESTORING = "restoring.db"
"""A restore's checked copy. While it is there, the other files may have been half moved."""
UPGRADE_COPY = "before-upgrade-from-format-"
CHECKED_BYTES = 64_000_000
"""A larger file is not read through at start-up, which must not grow with history."""


class DataFolder:
    """Each method raises `CannotStart`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.file = path / FILE
        self._lock = FileLock(path / "tablee.lock", thread_local=False)

    def lock(self) -> None:
        """Make the folder if need be, and keep every server out of it."""
        with self.writing_in():
            # The file holds the seeds of matches in play.
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                self._lock.acquire(blocking=False)
            except Timeout:
                raise CannotStart(
                    f"Another server is using {self.path}. Stop it first. To run two, give each "
                    "its own --data.",
                    in_use=True,
                ) from None

    def open(self) -> tuple[sqlite3.Connection, sqlite3.Connection]:
        """Lock the folder, bring its file up to date, and give a writing and a reading handle."""
        self.lock()
        with self.writing_in():
            rescue.report_copies(self.file)
            self.require_whole()
            if not self.file.exists():
                if (note := note_of(self.file)).exists():
                    raise CannotStart(
                        f"{self.file} is missing, though a server has used it. Put it back, run "
                        f"`tablee restore FILE`, or delete {note.name} to start with no data."
                    )
                log.info("starting with a new, empty database", file=str(self.file.absolute()))
                self.file.touch(mode=0o600)
            elif lost_its_wal(self.file):
                log.warning(f"{FILE}-wal is gone since a crash: if it was deleted, moves are lost")
            version = self._version()
            if 0 < version < VERSION:
                self._keep_a_copy(version)
            writing = self.connect_to_write()
            if version < VERSION:
                self._migrate(writing, version)
            return writing, connect(self.file)

    def connect_to_write(self) -> sqlite3.Connection:
        """Within `writing_in`."""
        connection = connect(self.file, "mode=rw")
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        # On macOS only this reaches the disk itself.
        connection.execute("PRAGMA fullfsync = ON")
        connection.execute("PRAGMA journal_size_limit = 67108864")
        return connection

    def release(self) -> None:
        self._lock.release()

    def require_database(self) -> None:
        """For a command that reads it."""
        if not self.file.exists():
            raise CannotStart(f"There is no database in {self.path}. Name its folder with --data.")

    def require_whole(self) -> None:
        """That its files belong together. Nothing in this process may have them open."""
        if (self.path / RESTORING).exists():
            raise CannotStart(
                f"A restore in {self.path} was cut short. Run `tablee restore` again."
            )
        if has_foreign_wal(self.file) and not self.file.exists():
            raise CannotStart(
                f"{self.file} is missing, and its log is still there. Put it back, or run "
                "`tablee restore FILE`."
            )
        if has_foreign_wal(self.file):
            raise CannotStart(
                f"{self.file} is not the file that {FILE}-wal beside it belongs to, so using them "
                "would mix two databases. Put the old file back, or run `tablee restore FILE`, "
                "which keeps both."
            )

    @contextmanager
    def writing_in(self) -> Iterator[None]:
        """Any failure within releases the lock, and says what the operator can do."""
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            self.release()
            if sqlite_file.is_full(self.path):
                advice = "Its disk is full. Free some space, and start again: nothing is lost."
            elif self.path.is_symlink() and not self.path.exists():
                advice = f"It links to {self.path.readlink()}, which is gone: mount it, or make it."
            elif _exists(self.file):
                advice = "It holds your data: check its permissions, its quota and its disk."
            else:
                advice = "Check its permissions, or choose another folder with --data."
            raise CannotStart(f"Can't write in {self.path} ({cause_of(error)}). {advice}") from None
        except CannotStart:
            self.release()
            raise

    def expire_upgrade_copies(self, before: int) -> int:
        """Delete those made before this date, and count them. This one raises nothing."""
        deleted = 0
        for copy in self.path.glob(f"{UPGRADE_COPY}*"):
            try:
                if copy.stat().st_mtime * 1000 < before:
                    copy.unlink()
                    deleted += 1
            except OSError as error:
                log.warning("an old copy can't be deleted", file=str(copy), cause=error.strerror)
        return deleted

    def _keep_a_copy(self, version: int) -> None:
        copy = self.path / f"{UPGRADE_COPY}{version}.db"
        for interrupted in self.path.glob(f"{UPGRADE_COPY}*.part*"):
            interrupted.unlink()
        try:
            with closing(connect(self.file)) as source:
                sqlite_file.copy(source, copy, SPARE_BYTES)
        except (OSError, sqlite3.Error) as error:
            advice = "Free some space" if type(error) is NoSpace else "Check its disk"
            raise CannotStart(
                f"Can't keep a copy of {self.file} before upgrading it ({cause_of(error)}), so it "
                f"is left as it was. {advice}, and start again."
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
                f"Can't upgrade {self.file} ({error}). It is left as it was, so the version that "
                "wrote it still opens it."
            ) from None
        if version:
            log.info("upgraded the database", format=VERSION)

    def _version(self) -> int:
        """Read only, so that a file which is refused is left untouched."""
        try:
            with closing(connect(self.file)) as file:
                version = sqlite_file.format_of(file, self.file)
                if not sqlite_file.has_wal(self.file):
                    sqlite_file.check_size(file, self.file)
                if self.file.stat().st_size <= CHECKED_BYTES:
                    sqlite_file.check(file)
        except sqlite3.Error as error:
            if not sqlite_file.is_damage(error):
                raise
            raise CannotStart(
                f"{self.file} is damaged ({error}). Restore a backup with `tablee restore FILE`."
            ) from None
        return version


def _exists(file: Path) -> bool:
    """One in a folder that can't be entered may well."""
    try:
        return file.stat().st_size > 0
    except OSError as error:
        return isinstance(error, PermissionError)
