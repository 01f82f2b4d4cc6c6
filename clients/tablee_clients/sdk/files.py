"""Small private files that outlive a client: versioned, and written whole or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, Self

from filelock import FileLock
from pydantic import BaseModel, ConfigDict, ValidationError

from tablee_protocol.errors import first_fault


class VersionedFile(BaseModel):
    # What a later version adds is kept when this one writes the file.
    model_config = ConfigDict(extra="allow")

    format: Literal[1] = 1

    @classmethod
    def load(cls, path: Path) -> Self:
        """The defaults if there is no file. Raises `ValueError` for one that can't be used."""
        try:
            return cls.model_validate_json(path.read_bytes().removeprefix(b"\xef\xbb\xbf"))
        except FileNotFoundError:
            return cls()
        except ValidationError as error:
            field, fault = first_fault(error)
            cause = "comes from a newer Tablée" if field == "format" else f"is damaged ({fault})"
            raise ValueError(f"{path} {cause}. Move it away to start afresh.") from None

    def save(self, path: Path) -> None:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Only its owner can read a file from `mkstemp`.
        descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        try:
            with os.fdopen(descriptor, "w", encoding="utf-8") as file:
                file.write(self.model_dump_json(indent=2) + "\n")
                file.flush()
                os.fsync(file.fileno())
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)


class Tokens(VersionedFile):
    tokens: dict[str, str] = {}
    """By the address of the server's page, so that no server is shown another's token."""
    next_tokens: dict[str, str] = {}
    """Likewise, those that the server may or may not have taken in their place."""

    @classmethod
    @contextmanager
    def editing(cls, path: Path) -> Iterator[Self]:
        """No other process changes the file meanwhile."""
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(f"{path}.lock"):
            kept = cls.load(path)
            yield kept
            kept.save(path)
