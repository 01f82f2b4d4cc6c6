"""Reads a value in which a shell's syntax was left, as `docker run --env-file` and cmd leave it."""

import os
import re
from collections.abc import Callable

from tablee_server.config.settings import Settings
from tablee_server.runtime.errors import CannotStart

NEVER_ALTERED = ("password", "admin_secret", "contact", "notice")
"""Any text is a sound one, so the quotes may be meant."""
FOLDERS = ("data", "backup_folder")
"""Made if they are missing, so a wrong one would go unnoticed."""
FILES = ("config", "tls_cert", "tls_key")

_QUOTED = re.compile(r"""["“”](?P<double>[^"]*)["“”]|['‘’](?P<single>[^']*)['‘’]""")
_COMMENT = re.compile(r"[ \t]+#(?!\d).*\Z")
# A `$` before a capital is also what a random secret has, so that one counts only in a path.
_UNEXPANDED = re.compile(r"\$[{(]\w|^\$[A-Z_]+$|%[A-Za-z_]{2,}%")
_UNEXPANDED_IN_PATH = re.compile(r"(?<!\\)\$[A-Za-z_]")


def as_meant(name: str, value: str, label: str, warn: Callable[[str], None]) -> str:
    """`label` names the variable. A folder is left as it is, for `check_folder`."""
    if name in NEVER_ALTERED:
        if leftover := _leftover(value.strip()):
            warn(f"{label} has {leftover}. That counts as part of its value.")
        return value
    if name in FOLDERS or (name in FILES and os.path.lexists(value)):
        return value
    value = value.strip()
    if (quoted := _QUOTED.match(value)) and not _COMMENT.sub("", value[quoted.end() :]):
        return quoted["double"] or quoted["single"] or ""
    return _COMMENT.sub("", value)


def check_folder(
    name: str, typed: str, label: str, settings: Settings, warn: Callable[[str], None]
) -> None:
    """Raises `CannotStart`, rather than let a server start afresh in a folder that nobody meant."""
    if not (leftover := _leftover(typed, is_path=True)):
        return
    folder = getattr(settings, name)
    used = not settings.database and (name == "data" or settings.backup_hours)
    in_use_already = any(folder.glob("tablee.db*" if name == "data" else "*.db"))
    said = f"{label} has {leftover}, so it names the folder {str(folder.absolute())!r}."
    if used and not in_use_already:
        raise CannotStart(f"{said} Give the path alone and in full, or put it in a settings file.")
    warn(f"{said} That is where your data is: move it before you mend the path." if used else said)


def _leftover(value: str, is_path: bool = False) -> str | None:
    if _QUOTED.fullmatch(value.strip()) or value.startswith(('"', "'")) or value.endswith('"'):
        return "quotes in it"
    if value != value.strip():
        return "a space or a line break at one end"
    if _COMMENT.search(value) and "\n" not in value:
        return "a comment after it"
    if _UNEXPANDED.search(value) or (is_path and _UNEXPANDED_IN_PATH.search(value)):
        return "a variable in it that was not expanded"
    return None
