"""Where a server is, from whatever a person would type or paste."""

import re
from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import urlsplit

from tablee_clients.sdk.links import Target, split_link

DEFAULT_PORT = 4930
_SECURE = {"http": False, "ws": False, "https": True, "wss": True}
_LOCAL_DOMAINS = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal")


@dataclass(frozen=True)
class Address:
    secure: bool
    host: str
    port: int
    path: str
    """The folder of the server's page, with no slash at its end."""
    target: Target = field(default_factory=Target)

    @classmethod
    def parse(cls, typed: str) -> "Address":
        """Read a host, a URL or any link of the page. Raises `ValueError`."""
        text, target = split_link(typed)
        if ":" in text and _is_ip(text):
            text = f"[{text}]"
        try:
            url = urlsplit(text if "://" in text else f"//{text}")
            host, port = url.hostname or "", url.port
            if not _is_ip(host) and not re.fullmatch(rb"[\w.-]+", host.encode("idna")):
                raise ValueError(host)
            secure = _SECURE[url.scheme] if url.scheme else None
        except (ValueError, KeyError):
            raise ValueError(
                f"{text[:80]!r} is not a server's address, such as 192.168.1.20:4930 or "
                "https://cards.example.org/."
            ) from None
        if secure is None:
            # A bare domain is a public server; a bare IP address or local name is `tablee serve`.
            secure = port == 443 if port else not (_is_ip(host) or _is_local(host))
            port = port or (443 if secure else DEFAULT_PORT)
        path = re.sub(r"(/ws|/index\.html)?/*$", "", url.path)
        port = port or (443 if secure else 80)
        return cls(secure, host, port, path, target)

    @property
    def page(self) -> str:
        return f"http{self._rest}"

    @property
    def socket(self) -> str:
        return f"ws{self._rest}ws"

    @property
    def local(self) -> bool:
        """Whether the server is on this machine or its LAN, where no proxy could reach it."""
        return _is_local(self.host)

    @property
    def _rest(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = "" if self.port == (443 if self.secure else 80) else f":{self.port}"
        return f"{'s' if self.secure else ''}://{host}{port}{self.path}/"


def _is_ip(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def _is_local(host: str) -> bool:
    if _is_ip(host):
        return not ip_address(host).is_global
    return "." not in host or host.rstrip(".").endswith(_LOCAL_DOMAINS)
