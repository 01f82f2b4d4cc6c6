"""The proxy that the environment names for a server, and what to say when it fails."""

import os
import urllib.request
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from websockets.exceptions import InvalidProxy, ProxyError
from websockets.proxy import parse_proxy

from tablee_clients.sdk.address import Address
from tablee_clients.sdk.errors import Disconnected
from tablee_protocol.text import clean

SOCKS_PORT = 1080
# The proxy looks the server's name up, since a machine that needs a proxy often can't.
_SCHEMES = {"socks": "socks5h", "socks5": "socks5h"}


class ProxyFailure(Disconnected):
    """The proxy is malformed, or the server can't be reached through it."""


@dataclass(frozen=True)
class Proxy:
    source: str
    place: str
    """Its host and port. Only these are ever shown, since its URL may hold a password."""
    url: str = field(repr=False)

    def failure(self, address: Address, error: Exception) -> ProxyFailure:
        detail = error.__cause__ if type(error) is ProxyError and error.__cause__ else error
        # That error's own text quotes what it could not encode.
        cause = "a character is not allowed" if isinstance(detail, UnicodeError) else str(detail)
        return ProxyFailure(
            f"Can't reach {address.page} through the proxy in {self.source}, at {self.place}"
            f" ({clean(cause).rstrip('.') or type(detail).__name__})."
        )


def proxy_for(address: Address) -> Proxy | None:
    """Chosen as websockets does. Raises `ProxyFailure` if it is malformed."""
    if address.local or urllib.request.proxy_bypass(f"{address.host}:{address.port}"):
        return None
    named = urllib.request.getproxies()
    kinds = ("wss", "socks", "https") if address.secure else ("ws", "socks", "https", "http")
    kind = next((kind for kind in kinds if kind in named), None)
    if kind is None:
        return None
    variables = f"{kind}_proxy", f"{kind.upper()}_PROXY"
    source = next(filter(os.environ.get, variables), "the system's settings")
    try:
        return Proxy(source, *_read(named[kind].strip(), kind))
    except (InvalidProxy, ValueError):
        pass
    # None of it is shown, or kept as a cause: there is no telling which part is a password.
    raise ProxyFailure(
        f"The proxy in {source} is malformed. Write it as socks5://HOST:PORT or http://HOST:PORT,"
        " with any USER:PASSWORD@ percent-encoded before the host."
    )


def _read(setting: str, kind: str) -> tuple[str, str]:
    """Its place and its URL. Raises `InvalidProxy` or `ValueError`."""
    parts = urlsplit(setting if "://" in setting else f"http://{setting}")
    # A system's own settings give a SOCKS proxy as http.
    scheme = "socks" if (kind, parts.scheme) == ("socks", "http") else parts.scheme
    parts = parts._replace(scheme=_SCHEMES.get(scheme, scheme))
    if scheme.startswith("socks") and parts.port is None:
        parts = parts._replace(netloc=f"{parts.netloc.rstrip(':')}:{SOCKS_PORT}")
    proxy = parse_proxy(url := parts.geturl())
    if not url.isprintable() or ":" in (proxy.username or ""):
        raise ValueError("It can't be sent.")
    host = f"[{proxy.host}]" if ":" in proxy.host else proxy.host
    return f"{host}:{proxy.port}", url
