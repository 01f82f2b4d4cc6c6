"""Copies the embedded database to one file, whether or not a server is running."""

import os
import sqlite3
from pathlib import Path

from tablee_server.db import sqlite_file
from tablee_server.db.folder import DataFolder
from tablee_server.db.sqlite_file import SPARE_BYTES, cause_of
from tablee_server.runtime.errors import CannotStart


def back_up(folder: DataFolder, target: Path) -> None:
    """From a process that is not the server. Raises `CannotStart`, naming the side at fault."""
    try:
        folder.require_database()
        folder.require_whole()
        with sqlite_file.reading(folder.file) as source:
            sqlite_file.format_of(source, folder.file)
            write_backup(source, folder.file, target)
    except (OSError, sqlite3.Error) as error:
        raise _unreadable(folder.file, error) from None


def write_backup(source: sqlite3.Connection, file: Path, target: Path) -> None:
    """`source` is a connection to `file`. Raises `CannotStart`."""
    try:
        if target.is_dir() or str(target) == "-":
            raise CannotStart(f"A backup needs a file's name, such as {Path('backups', 'may.db')}.")
        if os.path.lexists(target):
            raise CannotStart(f"{target} exists already. Choose a new file's name.")
        shared = target.absolute().parent.stat().st_dev == file.stat().st_dev
        sqlite_file.copy(source, target, SPARE_BYTES if shared else 0)
    except (OSError, sqlite3.Error) as error:
        if sqlite_file.is_damage(error):
            raise _unreadable(file, error) from None
        raise CannotStart(f"Can't back up to {target}: {cause_of(error)}.") from None


def _unreadable(file: Path, error: OSError | sqlite3.Error) -> CannotStart:
    what = "is damaged" if sqlite_file.is_damage(error) else "can't be read"
    return CannotStart(f"{file} {what} ({cause_of(error)}), so no backup was made.")
