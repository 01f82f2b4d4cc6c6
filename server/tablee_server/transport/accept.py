"""Accepts connections on the listening socket, and goes on when accepting one fails."""

import asyncio
import contextlib
import socket
import ssl
from collections.abc import AsyncIterator, Callable
from typing import Any

import structlog

from tablee_server.runtime.tasks import Tasks
from tablee_server.transport.http_connection import OPENING_SECONDS

log = structlog.get_logger(__name__)

BACKLOG = 4096
FAILURES_BEFORE_PAUSING = 100
"""So many in a row are the system's fault, such as a lack of memory, and not one client's."""
PAUSE_SECONDS = 0.1

_HANDLED = "The listener goes on."

ProtocolFactory = Callable[[], asyncio.BaseProtocol]


@contextlib.asynccontextmanager
async def accepting(
    listener: socket.socket,
    protocol: ProtocolFactory,
    tls: ssl.SSLContext | None,
    tasks: Tasks,
    close: bool = True,
) -> AsyncIterator[None]:
    """`close` says whether the listener is closed at the end, or left for another to accept on."""
    loop = asyncio.get_running_loop()
    options: dict[str, Any] = {"ssl": tls, "ssl_handshake_timeout": OPENING_SECONDS} if tls else {}
    if not isinstance(loop, asyncio.BaseEventLoop):
        own = listener if close else listener.dup()
        server = await loop.create_server(protocol, sock=own, backlog=BACKLOG, **options)
        with contextlib.closing(server):
            yield
        return

    # Unlike uvloop's, the server of asyncio's loop for Windows closes its listener for good on any
    # error in accepting, as when a phone resets its connection first.
    async def open_connection(connection: socket.socket) -> None:
        try:
            await loop.connect_accepted_socket(protocol, connection, **options)
        except OSError:
            connection.close()

    with listener if close else contextlib.nullcontext():
        loop.set_exception_handler(_log_unless_handled)
        listener.setblocking(False)
        listener.listen(BACKLOG)
        task = asyncio.create_task(
            _keep_accepting(listener, lambda connection: tasks.spawn(open_connection(connection)))
        )
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait([task])


async def _keep_accepting(
    listener: socket.socket, accepted: Callable[[socket.socket], None]
) -> None:
    loop, failures = asyncio.get_running_loop(), 0
    while True:
        try:
            connection, _ = await loop.sock_accept(listener)
        except OSError as error:
            error.add_note(_HANDLED)
            failures += 1
            if failures == FAILURES_BEFORE_PAUSING:
                log.warning("new connections can't be accepted", cause=str(error))
        else:
            failures = 0
            accepted(connection)
        await asyncio.sleep(PAUSE_SECONDS if failures >= FAILURES_BEFORE_PAUSING else 0)


def _log_unless_handled(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """On Windows, asyncio reports two things that need nobody's attention.

    It also raises a failure to accept in a task that nobody awaits, and it fails to shut down a
    socket that its peer has reset, after the connection has been told of its end.
    """
    error = context.get("exception")
    reset = isinstance(error, ConnectionError) and "_call_connection_lost" in context["message"]
    if not reset and _HANDLED not in getattr(error, "__notes__", ()):
        loop.default_exception_handler(context)
