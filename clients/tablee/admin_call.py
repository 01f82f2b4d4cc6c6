"""Taking one of `tablee admin`'s orders to a server."""

import contextlib
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import typer

if TYPE_CHECKING:
    from ssl import SSLContext

    from tablee_clients.sdk.address import Address
    from tablee_clients.sdk.proxy import Proxy
    from tablee_server.config.settings import Settings

PATIENCE_SECONDS = 60


def call(server: str | None, config: Path | None, **order: Any) -> Any:
    """The order's result. Exits with the cause if there is none."""
    from websockets.exceptions import InvalidStatus, WebSocketException

    from tablee.own_server import own_certificate, own_url
    from tablee_clients.sdk.address import Address
    from tablee_clients.sdk.proxy import ProxyFailure, proxy_for
    from tablee_server.config.loader import read_settings
    from tablee_server.runtime.errors import CannotStart

    try:
        settings = read_settings({}, config)
        address = Address.parse(server or own_url(settings))
        tls = None if server else own_certificate(settings)
        proxy = None if tls else proxy_for(address)
    except (CannotStart, ProxyFailure, ValueError) as error:
        _fail(str(error))
    if not (address.secure or address.local):
        _fail(f"The secret would cross the internet in the clear. Use https://{address.host}/.")
    try:
        answer = _exchange(address, tls, proxy, _secret(settings), order)
    except InvalidStatus as error:
        if (status := error.response.status_code) == 404:
            _fail(f"Admin is off at {address.page}. Start the server with an admin_secret.")
        _fail(f"{address.page} answered with HTTP {status}. Is that a Tablée server, and up?")
    except (OSError, UnicodeError, WebSocketException) as error:
        if proxy:
            _fail(str(proxy.failure(address, error)))
        _fail(f"No answer from {address.page} ({error}). Is it running? --server names another.")
    if "result" not in answer:
        _fail(answer["message"])
    return answer["result"]


def _exchange(
    address: "Address", tls: "SSLContext | None", proxy: "Proxy | None", secret: str, order: object
) -> Any:
    from websockets.exceptions import ConnectionClosed
    from websockets.sync.client import connect

    with connect(
        address.socket.removesuffix("ws") + "admin",
        additional_headers={"Authorization": f"Bearer {secret}"},
        ssl=tls,
        proxy=proxy.url if proxy else None,
        max_size=None,
    ) as socket:
        # A server that turns the caller away closes at once, but has said why.
        with contextlib.suppress(ConnectionClosed):
            socket.send(json.dumps(order))
        return json.loads(socket.recv(PATIENCE_SECONDS))


def _secret(settings: "Settings") -> str:
    if settings.admin_secret:
        return settings.admin_secret.get_secret_value()
    if not sys.stdin.isatty():
        _fail("Give the server's admin_secret in TABLEE_ADMIN_SECRET, or its file with --config.")
    typed: str = typer.prompt("The server's admin_secret", hide_input=True, err=True).strip()
    if not (typed.isascii() and typed.isprintable()):
        _fail("That is not an admin_secret: they are plain ASCII.")
    return typed


def _fail(cause: str) -> NoReturn:
    from tablee_protocol.text import clean

    typer.echo(clean(cause), err=True)
    raise typer.Exit(1)
