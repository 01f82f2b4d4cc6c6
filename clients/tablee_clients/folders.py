"""Where the web client is, and each game's folder: ours come by entry point like any other."""

import logging
from collections.abc import Callable
from functools import cache
from importlib.metadata import entry_points
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")

WEB = files("tablee_clients") / "web"
DEVINE = WEB / "app" / "games" / "devine"
FORTY_NINE_THREE = WEB / "app" / "games" / "49.3"


def by_game(group: str, check: Callable[[Any], T]) -> dict[str, T]:
    """What the entry points of a group name, by game id. One that fails is reported and skipped."""
    found: dict[str, T] = {}
    entries = entry_points(group=group)
    for entry in sorted(
        entries, key=lambda e: (not e.module.startswith(f"{__package__}."), e.value)
    ):
        try:
            if entry.name in found:
                raise ValueError("that game has one already")
            found[entry.name] = check(entry.load())
        except (Exception, SystemExit) as error:
            log.warning("Skipped %r in %s (%s): %r", entry.name, group, entry.value, error)
    return found


@cache
def game_folders() -> dict[str, Traversable]:
    return by_game("tablee.web", _folder)


def _folder(folder: Any) -> Traversable:
    if not isinstance(folder, Traversable):
        raise TypeError(f"the entry point must name a Path, and not {folder!r}")
    if not folder.is_dir():
        raise ValueError(f"there is no folder {folder}; does the package include it?")
    return folder
