"""This machine's addresses, with those that a phone in the house can reach first."""

import re
import socket
import struct
import sys
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr

_VIRTUAL = re.compile(
    r"^(docker|br-|veth[0-9a-f]{6}|virbr|vmnet|vboxnet|lx[cd]br|cni|flannel|podman|bridge\d)"
    r"|^(tun|tap|utun|wg|ppp|ipsec|zt|ham)\w*$"
    r"|tailscale|wireguard|vpn|virtual|vethernet|vmware|zerotier|nordlynx|tap-windows",
    re.IGNORECASE,
)
# Home routers mostly use the first; containers, the last.
_PRIVATE = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_GET_FLAGS, _RUNNING = 0x8913, 0x40


class Interface(NamedTuple):
    name: str
    ip: IPv4Address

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
    return best_first(
        Interface(adapter.nice_name, IPv4Address(address.ip))
        for adapter in adapters
        if _connected(adapter.name)
        for address in adapter.ips
        if isinstance(address.ip, str)
    )


def best_first(found: Iterable[Interface]) -> list[Interface]:
    def rank(interface: Interface) -> tuple[bool, bool, list[bool]]:
        ip = interface.ip
        return ip.is_link_local, interface.virtual, [ip not in network for network in _PRIVATE]

    return sorted((interface for interface in found if not interface.ip.is_loopback), key=rank)


def _connected(name: str) -> bool:
    """On Linux, an interface keeps its address when it is unplugged or turned off."""
    if sys.platform != "linux":
        return True
    import fcntl

    try:
        with socket.socket(type=socket.SOCK_DGRAM) as any_socket:
            answer = fcntl.ioctl(any_socket, _GET_FLAGS, struct.pack("40s", name.encode()))
    except OSError:
        return True
    return bool(struct.unpack_from("16xH", answer)[0] & _RUNNING)
