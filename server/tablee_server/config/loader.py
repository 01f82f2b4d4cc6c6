"""Reading settings from flags, `TABLEE_*` variables and a TOML file, in that order."""

import codecs
import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails
from pydantic_settings import EnvSettingsSource

from tablee_server.config.settings import ENV_PREFIX, Settings
from tablee_server.runtime.errors import CannotStart

FILE_BYTES = 1_000_000
FILE_VARIABLE = f"{ENV_PREFIX}CONFIG"
_NOT_THE_SERVERS = (FILE_VARIABLE, f"{ENV_PREFIX}TEST_", f"{ENV_PREFIX}PLAY_")
_PATHS = ("data", "backup_folder", "tls_cert", "tls_key")
_CAUSES = {
    "bool_parsing": "it should be true or false",
    "int_parsing": "it should be a whole number, such as 20000",
    "float_parsing": "it should be a number, such as 0.5",
    "string_type": "it should be text, in quotes",
    "too_short": "it should have at least {min_length} characters",
    "too_long": "it should have at most {max_length} characters",
    "ip_any_network": "it should list addresses or networks, such as 127.0.0.1 or 10.0.0.0/8",
}


def read_settings(flags: Mapping[str, Any], file: Path | None = None) -> Settings:
    """Raises `CannotStart`, naming the first setting that is wrong or unknown."""
    if file is None and os.environ.get(FILE_VARIABLE):
        file = Path(os.environ[FILE_VARIABLE])
    _check_variables()
    sources = {
        f"in {file}": _known(_read_file(file), f"in {file}") if file else {},
        "in the environment": EnvSettingsSource(Settings)(),
        "on the command line": _known(flags, "on the command line"),
    }
    values = {name: value for source in sources.values() for name, value in source.items()}
    try:
        return Settings(**values)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        cause = _cause(fault)
        if not fault["loc"]:
            raise CannotStart(f"The setting {cause}.") from None
        name = str(fault["loc"][0])
        where = [place for place, source in sources.items() if name in source][-1]
        raise CannotStart(f"The setting {name} {where} is wrong: {cause}.") from None


def _cause(fault: ErrorDetails) -> str:
    if fault["type"] in _CAUSES:
        return _CAUSES[fault["type"]].format_map(fault.get("ctx", {}))
    return re.sub(r"^(Input|String)", "it", fault["msg"].removeprefix("Value error, "))


def _known(given: Mapping[str, Any], where: str) -> dict[str, Any]:
    values = {}
    for typed, value in given.items():
        name = typed.strip().lower().replace("-", "_")
        if name not in Settings.model_fields:
            raise _unknown(typed, where, name, Settings.model_fields)
        if name in values:
            raise CannotStart(f"The setting {name} is given twice {where}.")
        values[name] = value
    return values


def _check_variables() -> None:
    known = [ENV_PREFIX + name.upper() for name in Settings.model_fields]
    for variable in map(str.upper, os.environ):
        ours = variable.startswith(ENV_PREFIX) and not variable.startswith(_NOT_THE_SERVERS)
        if ours and variable not in known:
            raise _unknown(variable, "in the environment", variable, known)


def _unknown(typed: str, where: str, name: str, known: Iterable[str]) -> CannotStart:
    nearest = get_close_matches(name, list(known), n=1, cutoff=0)[0]
    return CannotStart(f"There is no setting {typed!r} {where}. The nearest is {nearest}.")


def _read_file(file: Path) -> dict[str, Any]:
    try:
        with file.open("rb") as stream:
            raw = stream.read(FILE_BYTES + 1)
    except OSError as error:
        raise CannotStart(f"Can't read the settings file {file}: {error.strerror}.") from None
    if len(raw) > FILE_BYTES:
        raise CannotStart(f"{file} has over {FILE_BYTES:,} bytes: is it really a settings file?")
    try:
        values = _parse(_decode(raw))
    except (ValueError, RecursionError) as error:
        raise CannotStart(
            f"{file} is not valid TOML: {error}. Text needs straight quotes, "
            "and a Windows path single ones: data = 'C:\\Tablee'."
        ) from None
    for name, value in values.items():
        if isinstance(value, dict):
            raise CannotStart(f"{file} has a section {name!r}: put all settings at its top level.")
        if name.lower().replace("-", "_") in _PATHS and isinstance(value, str):
            if not value.isprintable():
                raise CannotStart(f"The path {name} in {file} has a backslash: use single quotes.")
            if value.strip() and not value.startswith("~"):
                values[name] = file.parent / value
    return values


def _parse(text: str) -> dict[str, Any]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        # What is copied from a web page can have no-break spaces, which nobody can see.
        return tomllib.loads(text.replace("\xa0", " "))


def _decode(raw: bytes) -> str:
    """Notepad saves as UTF-8 with or without a mark, as UTF-16, or in the Windows code page."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252")
