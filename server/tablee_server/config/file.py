"""Reads a TOML file of settings, however Notepad saved it."""

import codecs
import tomllib
from pathlib import Path
from typing import Any

from tablee_server.runtime.errors import CannotStart

FILE_BYTES = 1_000_000
_PATHS = ("data", "backup_folder", "tls_cert", "tls_key")


def read_file(file: Path) -> dict[str, Any]:
    """Raises `CannotStart`."""
    try:
        with file.open("rb") as stream:
            raw = stream.read(FILE_BYTES + 1)
    except OSError as error:
        raise CannotStart(f"Can't read the settings file {file}: {error.strerror}.") from None
    if len(raw) > FILE_BYTES:
        raise CannotStart(f"{file} has over {FILE_BYTES:,} bytes: is it really a settings file?")
    try:
        values = _parse(decode(raw))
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


def decode(raw: bytes) -> str:
    """Notepad saves as UTF-8 with or without a mark, as UTF-16, or in the Windows code page."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252")
