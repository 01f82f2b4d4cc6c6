"""Reads a list of words, however an editor or a spreadsheet saved it."""

import re
from pathlib import Path

FILE_BYTES = 1_000_000


def read_words(file: Path) -> list[str]:
    """A line that begins with # is a comment. Raises `ValueError`."""
    from tablee_protocol.limits import TITLE_LENGTH
    from tablee_server.config.file import decode

    try:
        with file.expanduser().open("rb") as stream:
            raw = stream.read(FILE_BYTES + 1)
        if len(raw) > FILE_BYTES:
            raise ValueError(f"{file} has over {FILE_BYTES:,} bytes: is it really a list of words?")
        lines = decode(raw).splitlines()
    except OSError as error:
        raise ValueError(f"Can't read {file}: {error.strerror}.") from None
    except UnicodeError:
        raise ValueError(f"{file} is not plain text. Save it as UTF-8.") from None
    words = []
    for number, line in enumerate(lines, 1):
        if re.search(r"[\x00-\x08]", line):
            raise ValueError(f"{file} is not plain text. Save it as UTF-8.")
        if line.lstrip().startswith("#"):
            continue
        # Nobody means "one, two" as a phrase.
        for word in filter(None, (cell.strip().strip('"') for cell in re.split("[,;\t]", line))):
            if len(word) > TITLE_LENGTH:
                raise ValueError(f"Line {number} of {file} has over {TITLE_LENGTH} characters.")
            words.append(word)
    return words
