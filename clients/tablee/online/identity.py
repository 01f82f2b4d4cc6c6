"""Where a program's identity is kept, and which process may play under it."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from tablee_clients.sdk.address import Address


def default_token_file(name: str) -> Path:
    """It holds a token for each server. Not every name can be a file's, or be told from another."""
    file = f"{re.sub(r'[^A-Za-z0-9]', '', name)}-{_digest(name)}.json"
    return user_data_path("tablee", appauthor=False) / "bots" / file


@contextmanager
def only_process(token_file: Path, address: str, game: str) -> Iterator[None]:
    """Two would share the seats, and mix two versions of a bot. Raises `ValueError`."""
    token_file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = FileLock(f"{token_file}.{_digest(Address.parse(address).page + game)}.lock")
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        raise ValueError(
            "This bot is already running, for this server and game. "
            "Stop it first, or give this one another --name."
        ) from None
    with held:
        yield


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]
