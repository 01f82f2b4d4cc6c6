"""Reading a record from a file, however an editor saved it."""

import json
from collections import Counter
from typing import Any

from pydantic import ValidationError

from tablee_protocol.errors import first_fault
from tablee_protocol.record import FORMAT, Record

LARGEST_FILE = 16 * 2**20
"""In bytes: several times the longest match of our games, indented and in UTF-16."""
LONGEST_NUMBER = 20
_LONGEST_QUOTE = 60


class FalseRecord(ValueError):
    """A record that does not hold, or cannot be checked. Its text names the first fault."""


def read_record(content: bytes) -> Record:
    """Raises `FalseRecord` unless this has the form of a record."""
    return as_record(read_json(content))


def read_json(content: bytes, largest: int = LARGEST_FILE) -> Any:
    """Raises `FalseRecord`."""
    if len(content) > largest:
        raise FalseRecord(f"The file is too large for a record: over {largest >> 20} MiB.")
    return parse(_decode(content))


def as_record(data: Any) -> Record:
    """Raises `FalseRecord`."""
    if type(data) is dict and data.get("type") == "record":
        # A client's author may well save the server's whole reply.
        data = data.get("record")
    if type(data) is not dict:
        raise FalseRecord("A record is one JSON object, and this file holds something else.")
    # First, since another format may have other fields.
    if type(found := data.get("format")) is int and found != FORMAT:
        advice = " Upgrade Tablée to check it." if found > FORMAT else ""
        raise FalseRecord(f"format: is {found}, and this release reads {FORMAT}.{advice}")
    try:
        return Record.model_validate(data)
    except ValidationError as error:
        raise FalseRecord(first_fault(error)[1]) from None


def quoted(value: object) -> str:
    """A value from the file, short and with no character that a terminal would obey."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


def _decode(content: bytes) -> str:
    encoding = json.detect_encoding(content)
    try:
        return content.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError:
        if not encoding.startswith("utf-8"):
            raise FalseRecord("The file is not text, or it was cut short.") from None
        # Only names go beyond ASCII, so a wrong guess of code page changes nothing that is checked.
        return content.removeprefix(b"\xef\xbb\xbf").decode("cp1252", "replace")


def parse(text: str) -> Any:
    """Raises `FalseRecord`."""
    if not text.strip():
        raise FalseRecord("The file is empty.")
    try:
        return json.loads(text, object_pairs_hook=_object, parse_int=_integer, parse_float=_number)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise FalseRecord(f"The file is not valid JSON: {error.msg} ({where}).") from None
    except RecursionError:
        raise FalseRecord("The file nests too deep to be a record.") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        # A reader would believe one of the two, while the other was checked.
        [(name, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise FalseRecord(f"The field {quoted(name)} is given twice in one object.")
    return fields


def _integer(digits: str) -> int:
    if len(digits) > LONGEST_NUMBER:
        raise FalseRecord(f"A number in the file has more than {LONGEST_NUMBER} digits.")
    return int(digits)


def _number(text: str) -> float | int:
    """Some tools write every number with a decimal point."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number
