"""What PostgreSQL and Valkey have in common: an optional driver, and a URL with a password."""

import os
from collections.abc import Sequence
from importlib.util import find_spec
from urllib.parse import urlsplit

from tablee_server.runtime.errors import CannotStart


def require_driver(module: str, flag: str) -> None:
    if find_spec(module) is None:
        raise CannotStart(f"{flag} needs an extra. In a clone: pip install '.[cluster]'")


def place_of(url: str, flag: str, schemes: Sequence[str]) -> str:
    """Where the URL leads, in a form that is safe to show. Raises `CannotStart`."""
    try:
        parts = urlsplit(url)
        # An unescaped password would be read as a host, a port or a path, and shown as one.
        sound = parts.port != 0 and url.count("@") == ("@" in parts.netloc) and url.isprintable()
    except ValueError:
        sound = False
    if not sound or not url.startswith(tuple(f"{scheme}://" for scheme in schemes)):
        raise CannotStart(
            f"{flag} takes a URL such as {schemes[0]}://user:password@host:port, in whose password "
            "each of @ : / ? # [ ] % is percent-encoded."
        )
    return parts.netloc.rpartition("@")[2] or "its local socket"


def cause_of(error: BaseException) -> str:
    """Fit for logs and for `/healthz`: with no address, and none of the row that was refused."""
    if isinstance(error.__context__, OSError) and not isinstance(error, OSError):
        error = error.__context__
    if isinstance(error, TimeoutError):
        return "no answer in time"
    if isinstance(error, OSError):
        if type(error) is OSError and error.errno is None:
            # One failure for each address of a name, which asyncio reports together.
            return "no connection could be made"
        if isinstance(error, ConnectionError) and error.errno:
            return os.strerror(error.errno)
        return error.strerror or type(error).__name__
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__
