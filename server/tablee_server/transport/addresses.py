"""Where a request comes from, and whether its page may speak to this server."""

from collections.abc import Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

import structlog
from websockets.datastructures import Headers

log = structlog.get_logger(__name__)

_PROXY_HEADERS = "forwarded", "x-forwarded-", "x-real-ip", "via", "cf-connecting-ip"


class Addresses:
    def __init__(
        self, proxies: Sequence[IPv4Network | IPv6Network], origins: Sequence[str]
    ) -> None:
        self._proxies = proxies
        self._origins = origins
        self._warned = False

    @staticmethod
    @lru_cache(maxsize=1024)
    def key(address: str) -> str:
        """What limits and bans count by. One IPv6 subscriber has a whole /64."""
        ip = _parse(address)
        if isinstance(ip, IPv6Address):
            return str(IPv6Network((int(ip), 64), strict=False))
        return str(ip or "unknown")

    def is_proxy(self, address: str) -> bool:
        ip = _parse(address) if self._proxies else None
        return ip is not None and any(ip in network for network in self._proxies)

    def client(self, peer: str, headers: Headers) -> str:
        """Each proxy appends what it saw; what lies left of the first stranger could be forged."""
        hops = ",".join(headers.get_all("X-Forwarded-For")).split(",")
        if any(hops) and not self._proxies and not self._warned:
            self._warned = True
            advice = "If that is your proxy, name it with --proxy, or all players share its limits."
            log.warning("X-Forwarded-For is ignored", sender=peer, advice=advice)
        while hops and self.is_proxy(peer) and _parse(hops[-1]):
            peer = hops.pop()
        return self.key(peer)

    def is_local(self, peer: str, headers: Headers) -> bool:
        """From this very machine. A proxy or a tunnel on it shows by its headers or by its name."""
        ip = _parse(peer)
        if not (ip and ip.is_loopback) or self.is_proxy(peer):
            return False
        if any(name.lower().startswith(_PROXY_HEADERS) for name in headers):
            return False
        origins = [origin.partition("://")[2] for origin in headers.get_all("Origin")]
        return all(map(_names_loopback, [*headers.get_all("Host"), *origins]))

    def allows_origin(self, peer: str, headers: Headers) -> bool:
        origins = [origin.lower() for origin in headers.get_all("Origin")]
        named = "*" in self._origins or (bool(origins) and origins[0] in self._origins)
        return named or self.is_own_origin(peer, headers)

    def is_own_origin(self, peer: str, headers: Headers) -> bool:
        """Or none. A LAN server does not know its names, so `Origin` is compared with `Host`."""
        if not (origins := [origin.lower() for origin in headers.get_all("Origin")]):
            return True
        hosts = headers.get_all("Host")
        if self.is_proxy(peer):
            hosts = hosts + headers.get_all("X-Forwarded-Host")
        scheme, _, site = origins[0].partition("://")
        default_port = ":443" if scheme == "https" else ":80"
        return bool(site) and site in [h.lower().removesuffix(default_port) for h in hosts]


def typed_key(typed: str) -> str | None:
    """`Addresses.key` of what an operator typed, if that is one address or an IPv6 /64."""
    address = typed.removesuffix("/64") if ":" in typed else typed
    return Addresses.key(address) if "/" not in address and _parse(address) else None


def _names_loopback(host: str) -> bool:
    ip = _parse(host)
    return ip.is_loopback if ip else host.lower().partition(":")[0] == "localhost"


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    text = text.strip()
    # Some proxies write the port too.
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        ip = ip_address(text)
    except ValueError:
        return None
    return (ip.ipv4_mapped or ip) if isinstance(ip, IPv6Address) else ip
