"""Saves a database whose file is gone from under a running server, and finds that copy later."""

import glob
import hashlib
import os
import sqlite3
import tempfile
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import structlog

from tablee_server.db import sqlite_file
from tablee_server.runtime.errors import CannotStart

log = structlog.get_logger(__name__)


RESCUED, RESTORED = "rescued", "restored"


def save(source: sqlite3.Connection, file: Path) -> Path:
    """In the first place that takes it. Raises `OSError` or `sqlite3.Error` if none does.

    A missing folder is not made again, since someone may be about to move another to its name.
    """
    *earlier, last = (
        place / f"{prefix}{datetime.now(UTC):%Y-%m-%d-%H%M%S}.db" for place, prefix in _places(file)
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
    return copy.parent not in [place for place, _ in _places(file)[:-1]]


def report_copies(file: Path) -> None:
    """Raises `CannotStart` rather than let an empty server take the place of a rescued one."""
    copies = _copies(file)
    if copies and not file.exists():
        raise CannotStart(
            f"{file} went missing while a server ran, which saved it as {copies[-1]}. Run "
            "`tablee restore` with that file, or delete it to start with no data."
        )
    for copy in copies:
        log.error(
            "a rescued database has not been restored, so what was played in it may be missing",
            file=str(copy),
            advice="Stop the server and restore it, or delete it if you meant to replace it.",
        )


def note_restored(backup: Path, file: Path) -> None:
    """If that was a rescued copy, rename it, so that it is no longer reported."""
    with suppress(OSError):
        for copy in _copies(file):
            if copy.samefile(backup):
                copy.rename(copy.with_name(RESTORED.join(copy.name.rsplit(RESCUED, 1))))


def _copies(file: Path) -> list[Path]:
    """The latest last."""
    found = []
    for place, prefix in _places(file):
        for copy in place.glob(f"{glob.escape(prefix)}*.db"):
            # Anyone can write in the temporary folder, so only this user's files count there.
            with suppress(OSError):
                foreign = hasattr(os, "geteuid") and os.geteuid() not in (0, copy.stat().st_uid)
                if not (foreign and is_temporary(copy, file)):
                    found.append(copy)
    return sorted(found, key=lambda copy: copy.name.rpartition(RESCUED)[2])


def _places(file: Path) -> list[tuple[Path, str]]:
    """Each with how a copy's name begins there."""
    folder = file.absolute().parent
    name, which = folder.name, hashlib.sha256(os.fsencode(folder)).hexdigest()[:8]
    return [
        (folder, f"{name}-{RESCUED}-"),
        (folder.parent, f"{name}-{RESCUED}-"),
        (Path(tempfile.gettempdir()), f"{name}-{which}-{RESCUED}-"),
    ]
