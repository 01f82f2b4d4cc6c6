"""Saves a database whose file is gone from under a running server, and finds that copy later."""

import glob
import sqlite3
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import structlog

from tablee_server.db import sqlite_file
from tablee_server.runtime.errors import CannotStart

log = structlog.get_logger(__name__)


def save(source: sqlite3.Connection, file: Path) -> Path:
    """In the first place that takes it. Raises `OSError` or `sqlite3.Error` if none does.

    A missing folder is not made again, since someone may be about to move another to its name.
    """
    *earlier, last = (
        place / f"{_prefix(file)}{datetime.now(UTC):%Y-%m-%d-%H%M%S}.db" for place in _places(file)
    )
    for target in earlier:
        try:
            sqlite_file.copy(source, target)
        except (OSError, sqlite3.Error):
            continue
        return target
    sqlite_file.copy(source, last)
    return last


def is_temporary(copy: Path, file: Path) -> bool:
    """A service's or a container's temporary folder is erased when it stops."""
    return copy.parent not in _places(file)[:-1]


def report_copies(file: Path) -> None:
    """Raises `CannotStart` rather than let an empty server take the place of a rescued one."""
    pattern = f"{glob.escape(_prefix(file))}*.db"
    # Anyone can write in the temporary folder, so what is there proves nothing.
    copies = sorted(copy for place in _places(file)[:-1] for copy in place.glob(pattern))
    if copies and not file.exists():
        raise CannotStart(
            f"{file} went missing while a server ran, which saved it as {copies[-1]}. Run "
            "`tablee restore` with that file, or delete it to start with no data."
        )
    for copy in copies:
        log.warning("a rescued database is still there: restore it or delete it", file=str(copy))


def _places(file: Path) -> tuple[Path, ...]:
    folder = file.absolute().parent
    return folder, folder.parent, Path(tempfile.gettempdir())


def _prefix(file: Path) -> str:
    return f"{file.absolute().parent.name}-rescued-"
