"""Backs up the embedded database on a schedule, and keeps the latest few."""

import contextlib
import re
from asyncio import to_thread
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path

import structlog

from tablee_server.config.settings import Settings
from tablee_server.runtime.clock import Clock, sleep
from tablee_server.runtime.errors import CannotStart

log = structlog.get_logger(__name__)

FIRST_SECONDS = 1
CHECK_SECONDS = 60
NAME = "scheduled-%Y-%m-%d-%H%M%S.db"
"""With the time in UTC. A file with any other name is never touched."""

_UNFINISHED = re.compile(r"scheduled-[\d-]+\.db\.\d+\.part.*")


def require_no_orphans(settings: Settings, database: Path) -> None:
    """Raises `CannotStart` if an empty database's backups would replace a lost one's."""
    with contextlib.suppress(OSError):
        if not database.exists() and (kept := sorted(_folder_of(settings).glob("scheduled-*.db"))):
            raise CannotStart(
                f"There is no {database}, but there are backups of one. Run `tablee restore` with "
                f"{kept[-1]}, or move them away to start with no data."
            )


def _folder_of(settings: Settings) -> Path:
    return settings.backup_folder or settings.data / "backups"


class ScheduledBackups:
    def __init__(
        self, back_up: Callable[[Path], Awaitable[None]], settings: Settings, clock: Clock
    ) -> None:
        """`back_up` raises `CannotStart`."""
        self.fault: str | None = None
        """Why the last one failed. Anyone can read it, so it names no path."""
        self._back_up = back_up
        self._folder = _folder_of(settings)
        self._every = settings.backup_hours * 3600
        self._kept = settings.backups_kept
        self._clock = clock

    async def run(self) -> None:
        """The schedule is read from the files, so restarts neither skip a backup nor add one."""
        await sleep(self._clock, FIRST_SECONDS)
        while True:
            try:
                await self._back_up_if_due()
                self.fault = None
            except (CannotStart, OSError) as error:
                if not self.fault:
                    log.error("scheduled backups fail", cause=str(error))
                self.fault = "the last one could not be made; the log says why"
            await sleep(self._clock, min(CHECK_SECONDS, self._every))

    async def _back_up_if_due(self) -> None:
        now = datetime.fromtimestamp(self._clock.date() // 1000, UTC)
        earlier = await to_thread(self._earlier)
        # One that is dated in the future was made under a wrong clock.
        if any(0 <= (now - made).total_seconds() < self._every for made in earlier):
            return
        await self._back_up(file := self._folder / now.strftime(NAME))
        log.info("backed up", file=str(file))
        for made in sorted(earlier, key=lambda made: (made <= now, made))[::-1][self._kept - 1 :]:
            await to_thread(earlier[made].unlink, missing_ok=True)

    def _earlier(self) -> dict[datetime, Path]:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        found = {}
        for file in self._folder.iterdir():
            if _UNFINISHED.fullmatch(file.name):
                file.unlink()
            with contextlib.suppress(ValueError):
                found[datetime.strptime(file.name, NAME).replace(tzinfo=UTC)] = file
        return found
