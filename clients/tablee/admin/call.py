"""Taking `tablee admin`'s orders to a server."""

import contextlib
import json
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

import typer

if TYPE_CHECKING:
    from ssl import SSLContext

    from tablee_clients.sdk.address import Address
    from tablee_clients.sdk.proxy import Proxy
    from tablee_server.config.settings import Settings

PATIENCE_SECONDS = 60

Server = Annotated[
    str | None,
    typer.Option(metavar="URL", help="The server.", show_default="the one on this machine"),
]


def call(server: str | None, config: Path | None, **order: Any) -> Any:
    """The order's result. Exits with the cause if there is none."""
    return call_all(server, config, [order])


def call_all(server: str | None, config: Path | None, orders: Sequence[dict[str, Any]]) -> Any:
    """The last one's result. The first that is refused ends them."""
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
        fail(str(error))
    if not (address.secure or address.local):
        fail(f"The secret would cross the internet in the clear. Use https://{address.host}/.")
    try:
        answer = _exchange(address, tls, proxy, _secret(settings), orders)
    except InvalidStatus as error:
        if (status := error.response.status_code) == 404:
            causes = "The server has no admin_secret, or a proxy refuses the path /admin."
            fail(f"Admin is off at {address.page}. {causes}")
        fail(f"{address.page} answered with HTTP {status}. Is that a Tablée server, and up?")
    except (OSError, UnicodeError, WebSocketException) as error:
        if proxy:
            fail(str(proxy.failure(address, error)))
        fail(f"No answer from {address.page} ({error}). Is it running? --server names another.")
    if "result" not in answer:
        fail(re.sub("^duration:", "--for", answer["message"]))
    return answer["result"]


def _exchange(
    address: "Address",
    tls: "SSLContext | None",
    proxy: "Proxy | None",
    secret: str,
    orders: Sequence[dict[str, Any]],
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
        for order in orders:
            # An older node refuses the fields that it does not know, and requires a ban's reason.
            given = {k: v for k, v in order.items() if v is not None or k == "reason"}
            # A server that turns the caller away closes at once, but has said why.
            with contextlib.suppress(ConnectionClosed):
                socket.send(json.dumps(given))
            if "result" not in (answer := json.loads(socket.recv(PATIENCE_SECONDS))):
                break
        return answer


def _secret(settings: "Settings") -> str:
    if settings.admin_secret:
        return settings.admin_secret.get_secret_value()
    if not sys.stdin.isatty():
        fail("Give the server's admin_secret in TABLEE_ADMIN_SECRET, or its file with --config.")
    typed: str = typer.prompt("The server's admin_secret", hide_input=True, err=True).strip()
    if not (typed.isascii() and typed.isprintable()):
        fail("That is not an admin_secret: they are plain ASCII.")
    return typed


def fail(cause: str) -> NoReturn:
    from tablee_protocol.text import clean

    typer.echo(clean(cause), err=True)
    raise typer.Exit(1)
