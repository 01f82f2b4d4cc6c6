"""The listening socket, and what the system must allow it."""

import contextlib
import errno
import socket
import ssl
import sys

from tablee_server.config.settings import Settings
from tablee_server.runtime.errors import CannotStart

SEND_BUFFER_BYTES = 131_072
"""The system would otherwise hold megabytes for each client that has stopped reading."""
SPARE_FILES = 32
"""Kept from connections, for the database, backups and the bots' pool."""


def bind(host: str | None, port: int) -> socket.socket:
    """Raises `CannotStart`."""
    try:
        if host in (None, "::") and socket.has_dualstack_ipv6():
            listener = socket.create_server(("", port), family=socket.AF_INET6, dualstack_ipv6=True)
        else:
            found = socket.getaddrinfo(host or "0.0.0.0", port, type=socket.SOCK_STREAM)
            family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
            listener = socket.create_server(address, family=family)
    except (OSError, ValueError) as error:
        match getattr(error, "errno", None):
            case errno.EADDRINUSE:
                advice = f"Port {port} is in use. Stop what uses it, or choose another with --port."
            case errno.EACCES:
                advice = f"This user may not listen on port {port}. Choose another with --port."
            case _:
                advice = f"Can't listen on {host!r} ({error}). Give --host one of this machine's."
        raise CannotStart(advice) from None
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def tls_context(settings: Settings) -> ssl.SSLContext | None:
    """Raises `CannotStart`."""
    if settings.tls_cert is None:
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(settings.tls_cert, settings.tls_key, password="")
    except OSError as error:
        raise CannotStart(
            f"Can't use {settings.tls_cert} for TLS ({error.strerror}). tls_cert and tls_key must "
            "name a readable PEM chain and its key, with no passphrase."
        ) from None
    return context


def file_limit_reached(descriptor: int) -> int | None:
    """The limit on open files, if a new socket's number shows that nearly all are in use."""
    if sys.platform == "win32":
        return None
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return limit if 0 < limit <= descriptor + min(SPARE_FILES, limit // 4) else None


def raise_file_limit() -> int | None:
    """Allow as many open files as the system will. Windows has no such limit on sockets."""
    if sys.platform == "win32":
        return None
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS reports no hard limit, yet refuses anything above one of its own.
    for wanted in (hard, 1_048_576, 65_536, 24_576, 10_240):
        if wanted >= soft:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return wanted
    return soft
