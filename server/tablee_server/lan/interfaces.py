"""This machine's addresses, with those that a phone in the house can reach first."""

import contextlib
import re
import socket
from collections.abc import Collection, Iterable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, ip_address
from typing import NamedTuple

import ifaddr
import psutil

Address = IPv4Address | IPv6Address

_VIRTUAL = re.compile(
    r"^(docker|br-|veth[0-9a-f]{6}|virbr|vmnet|vboxnet|lx[cd]br|cni|flannel|podman|bridge\d)"
    r"|^(tun|tap|utun|wg|ppp|ipsec|zt|ham)\w*$"
    r"|tailscale|wireguard|vpn|virtual|vethernet|vmware|zerotier|nordlynx|tap-windows",
    re.IGNORECASE,
)
# Home routers mostly use the first; containers, the last.
_PRIVATE = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
# On a network with IPv6 alone, a machine gives itself one of these, which no other can reach.
_TRANSLATED = IPv4Network("192.0.0.0/29")
# Reserved for documentation, so only the default route leads there.
_FAR_AWAY = {socket.AF_INET: "203.0.113.1", socket.AF_INET6: "2001:db8::1"}


class Interface(NamedTuple):
    name: str
    ip: Address

    @property
    def virtual(self) -> bool:
        """A container bridge, a virtual machine's network or a VPN."""
        return _VIRTUAL.search(self.name) is not None


def interfaces() -> list[Interface]:
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        # Some sandboxes forbid the question, and the server can do without the answer.
        return []
    unplugged = _unplugged()
    found = [
        Interface(adapter.nice_name, ip_address(own.ip if isinstance(own.ip, str) else own.ip[0]))
        for adapter in adapters
        for own in adapter.ips
        if own.nice_name not in unplugged
    ]
    return best_first(found, _default_sources())


def best_first(found: Iterable[Interface], routed: Collection[Address] = ()) -> list[Interface]:
    """`routed` are the addresses that have a default route. IPv6 is offered for want of IPv4."""

    def rank(interface: Interface) -> tuple[object, ...]:
        ip = interface.ip
        private = [ip not in network for network in _PRIVATE]
        return ip.is_link_local, interface.virtual, ip.version, ip not in routed, private

    def reachable(ip: Address) -> bool:
        if ip.version == 6:
            return ip in routed and not ip.is_link_local
        return not ip.is_loopback and ip not in _TRANSLATED

    ranked = sorted((interface for interface in found if reachable(interface.ip)), key=rank)
    return ranked[:1] + [interface for interface in ranked[1:] if interface.ip.version == 4]


def _unplugged() -> set[str]:
    """An adapter keeps its address when it is unplugged or turned off."""
    try:
        return {name for name, state in psutil.net_if_stats().items() if not state.isup}
    except (OSError, RuntimeError):
        return set()


def _default_sources() -> list[Address]:
    """Connecting a UDP socket sends nothing: it only has the system choose a route."""
    sources = []
    for family, address in _FAR_AWAY.items():
        with contextlib.suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as unused:
            unused.connect((address, 9))
            sources.append(ip_address(unused.getsockname()[0]))
    return sources
