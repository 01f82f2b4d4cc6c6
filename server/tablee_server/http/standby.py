"""Answers in the server's place while it waits for another one to leave the database.

A platform stops its old instance only once the new one is healthy, so silence would stop neither.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from socket import socket
from ssl import SSLContext

from websockets.http11 import Request, Response

from tablee_server.config.settings import Settings
from tablee_server.http.pages import JSON
from tablee_server.runtime.budget import Budgets
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.tasks import Tasks
from tablee_server.transport.accept import accepting
from tablee_server.transport.addresses import Addresses
from tablee_server.transport.http_connection import HttpConnection
from tablee_server.transport.listener import Listener
from tablee_server.transport.responses import TEXT, response

CLOSING_SECONDS = 0.1

_HEALTH = b'{"status":"waiting","storage":"in use by another server"}\n'
# It reloads by itself rather than by a refresh header, which would lose a link's `#` part.
_PAGE = """<!doctype html>
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<title>Tablée</title>
<body style="font-family: system-ui; text-align: center; margin: 30vh 1em 0">
<p lang="fr">Tablée redémarre. Cette page s’ouvrira d’elle-même.
<p lang="en">Tablée is restarting. This page will open by itself.
<script>
setInterval(async () => {
  const health = await (await fetch("healthz")).json();
  if (health.status !== "waiting") location.reload();
}, 1000);
</script>
""".encode()


@asynccontextmanager
async def standing_by(
    listening: socket, tls: SSLContext | None, settings: Settings, clock: Clock
) -> AsyncIterator[None]:
    """The socket stays open afterwards, for the server itself."""

    def respond(_: HttpConnection, request: Request) -> Response:
        answer = _answer(request.path.partition("?")[0].removeprefix(settings.base_path + "/"))
        # A proxy must not keep a connection that leads here.
        answer.headers["Connection"] = "close"
        if request.method == "HEAD":
            answer.body = b""
        return answer

    addresses, tasks = Addresses(settings.proxies, ()), Tasks()
    listener = Listener(respond, addresses, Budgets(None, clock), settings, clock)
    try:
        async with accepting(listening, lambda: HttpConnection(listener), tls, tasks, close=False):
            yield
    finally:
        await listener.close(CLOSING_SECONDS)
        await tasks.cancel()


def _answer(path: str) -> Response:
    match path.removeprefix("/"):
        case "healthz":
            return response(200, JSON, _HEALTH)
        case "" | "index.html":
            # Not 503, since some platforms judge health by this page.
            return response(200, "text/html; charset=utf-8", _PAGE)
    answer = response(503, TEXT, b"The server is restarting. Try again shortly.\n")
    answer.headers["Retry-After"] = "1"
    return answer
