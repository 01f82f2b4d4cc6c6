"""Reads the records of a file that may hold many: an export, or a player's own data."""

import codecs
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any, BinaryIO, NamedTuple

from tablee_engine.records.file import LARGEST_FILE, FalseRecord, as_record, parse, read_json
from tablee_protocol.record import Record

LARGEST_OWN_DATA = 256 * 2**20
_CHUNK = 2**16
_OWN_DATA = re.compile(r'\s*\{\s*"type"\s*:\s*"export"')
_WHOLE_LINE = re.compile(r'(?<![^\r\n])\{(?=[^\r\n]*"seed")[^\r\n]*\}[ \t]*(?![^\r\n])')


class Entry(NamedTuple):
    place: str
    """Such as "line 3"; empty if the file is this one record."""
    read: Callable[[], Record]
    """Raises `FalseRecord`."""


def entries(source: BinaryIO) -> Iterator[Entry]:
    """One record a line is read in constant memory. Raises `FalseRecord` if it can't go on."""
    head = source.read(LARGEST_FILE + 1)
    encoding = json.detect_encoding(head)
    text = head.decode(encoding, "replace").lstrip("\ufeff")
    if _OWN_DATA.match(text):
        # The page writes it as one object.
        data = read_json(head + source.read(LARGEST_OWN_DATA + 1 - len(head)), LARGEST_OWN_DATA)
    elif _WHOLE_LINE.search(text) and re.search(r"[\r\n]", text.strip()):
        start = (head[at : at + _CHUNK] for at in range(0, len(head), _CHUNK))
        chunks = chain(start, iter(partial(source.read, _CHUNK), b""))
        # Only names go beyond ASCII, so a wrong guess of code page changes nothing that is checked.
        for number, line in enumerate(_lines(codecs.iterdecode(chunks, encoding, "replace")), 1):
            if line := line.strip().lstrip("\ufeff"):
                yield Entry(f"line {number}", partial(_from_line, line))
        return
    else:
        data = read_json(head)
    if not _is_own_data(data):
        yield Entry("", partial(as_record, data))
        return
    for number, match in enumerate(data["matches"], 1):
        # A record is null while it is held back.
        if (record := match.get("record") if type(match) is dict else match) is not None:
            yield Entry(f"match {number}", partial(as_record, record))


def _is_own_data(data: Any) -> bool:
    return type(data) is dict and data.get("type") == "export" and type(data.get("matches")) is list


def _from_line(line: str) -> Record:
    try:
        data = parse(line)
    except FalseRecord as fault:
        raise FalseRecord(re.sub(r"\(line 1, ", "(", str(fault).replace("file", "line"))) from None
    return as_record(data)


def _lines(chunks: Iterable[str]) -> Iterator[str]:
    rest, line_ends = "", io.IncrementalNewlineDecoder(None, translate=True)
    for chunk in chunks:
        *lines, rest = (rest + line_ends.decode(chunk)).split("\n")
        yield from lines
        if len(rest) > LARGEST_FILE:
            raise FalseRecord(f"A line is too long for a record: over {LARGEST_FILE >> 20} MiB.")
    yield rest
