"""Puts a backup in the place of the embedded database, and keeps what it replaces."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO, NamedTuple

from tablee_server.db import rescue, sqlite_file
from tablee_server.db.file_mark import has_foreign_wal
from tablee_server.db.folder import FILE, RESTORING, DataFolder
from tablee_server.db.sqlite_file import NoSpace, cause_of, connect, has_wal, wal_of
from tablee_server.runtime.errors import CannotStart

_PACKED = b"\x1f\x8b", b"PK\x03\x04", b"BZh", b"\xfd7zX", b"\x28\xb5\x2f\xfd"
"""How gzip, zip, bzip2, xz and zstd files begin."""


class Restored(NamedTuple):
    players: int
    rooms: int
    matches: int
    replaced: Path | None
    """The folder that now has the files which were there."""
    ignored: Path | None
    """A log beside the backup that is another file's."""


def restore(folder: DataFolder, backup: Path | BinaryIO) -> Restored:
    """Raises `CannotStart`. Nothing is moved until a checked copy is in the folder."""
    if isinstance(backup, Path):
        try:
            with backup.open("rb") as start:
                packed = start.read(4).startswith(_PACKED)
        except OSError as error:
            message = f"Can't read {backup} ({error.strerror}), so nothing was restored."
            raise CannotStart(message) from None
        if packed:
            raise CannotStart(f"{backup} is compressed. Unpack it, and restore the file in it.")
    ignored = wal_of(backup) if isinstance(backup, Path) and has_foreign_wal(backup) else None
    folder.lock()
    with folder.writing_in():
        ready = folder.path / RESTORING
        was_whole = not ready.exists()
        if isinstance(backup, Path):
            _copy(backup, ready, str(backup))
        else:
            with tempfile.TemporaryDirectory(prefix="restoring-", dir=folder.path) as scratch:
                with (received := Path(scratch, "input")).open("wb") as stream:
                    shutil.copyfileobj(backup, stream)
                _copy(received, ready, "The input")
        with closing(connect(ready)) as file:
            players, rooms, matches = (
                file.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
                for table in ("players", "rooms WHERE setup IS NOT NULL", "matches")
            )
        try:
            replaced = _set_aside(folder)
        except CannotStart:
            if was_whole:
                ready.unlink()
            raise
        _give_to_owner(folder.path, ready, folder.path / "tablee.lock")
        ready.replace(folder.file)
        sqlite_file.sync_folder(folder.path)
    if isinstance(backup, Path):
        rescue.note_restored(backup, folder.file)
    folder.release()
    return Restored(players, rooms, matches, replaced, ignored)


def _copy(backup: Path, target: Path, name: str) -> None:
    try:
        # A copy of a whole folder may have its latest moves in the log beside the file.
        with_log = has_wal(backup) and not has_foreign_wal(backup)
        opened = (
            sqlite_file.reading(backup) if with_log else closing(connect(backup, "immutable=1"))
        )
        with opened as source:
            if not sqlite_file.format_of(source, name):
                raise CannotStart(f"{name} is empty, so nothing was restored.")
            if not with_log:
                sqlite_file.check_size(source, backup)
            sqlite_file.check(source)
            sqlite_file.copy(source, target)
    except (OSError, sqlite3.Error) as error:
        if sqlite_file.is_damage(error):
            what = f"{name} is damaged, cut short or not a backup"
        elif type(error) is NoSpace:
            what = f"There is no room in {target.parent}"
        else:
            what = f"{name} can't be copied into {target.parent}"
        raise CannotStart(f"{what} ({cause_of(error)}), so nothing was restored.") from None


def _set_aside(folder: DataFolder) -> Path | None:
    """Raises `CannotStart` once all is back in its place, and `OSError` if it can't be."""
    if not (old := [*folder.path.glob(FILE), *folder.path.glob(f"{FILE}-*")]):
        return None
    prefix = f"before-restore-{datetime.now(UTC):%Y-%m-%d-%H%M%S}-"
    kept = Path(tempfile.mkdtemp(prefix=prefix, dir=folder.path))
    _give_to_owner(folder.path, kept)
    for file in old:
        try:
            file.replace(kept / file.name)
        except PermissionError as error:
            # Windows can't move a file that any program has open.
            for moved in list(kept.iterdir()):
                moved.replace(folder.path / moved.name)
            kept.rmdir()
            raise CannotStart(
                f"Can't move {file} ({cause_of(error)}), so nothing was restored. Close any "
                "program that has it open, and check its permissions."
            ) from None
    return kept


def _give_to_owner(folder: Path, *files: Path) -> None:
    """When root restores, the server's own user must still be able to open them."""
    if hasattr(os, "chown"):
        owner = folder.stat()
        for file in files:
            with suppress(OSError):
                os.chown(file, owner.st_uid, owner.st_gid, follow_symlinks=False)
