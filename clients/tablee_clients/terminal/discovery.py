"""The servers that announce themselves on the LAN."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from zeroconf import InterfaceChoice, IPVersion, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from tablee_clients.sdk.address import Address
from tablee_protocol.text import clean

SERVICE = "_tablee._tcp.local."
MOST_SERVERS = 50
MOST_ADDRESSES = 8


class Found(NamedTuple):
    name: str
    page: str


Report = Callable[[list[Found]], object]


async def discover(
    report: Report, interfaces: Sequence[str] | InterfaceChoice = InterfaceChoice.All
) -> None:
    """Report the whole list whenever it changes, until cancelled. Raises `OSError`."""
    found: dict[str, Found] = {}
    changes: asyncio.Queue[tuple[str, ServiceStateChange]] = asyncio.Queue(4 * MOST_SERVERS)

    def note(name: str, state_change: ServiceStateChange, **_: object) -> None:
        with suppress(asyncio.QueueFull):
            changes.put_nowait((name, state_change))

    async with (
        AsyncZeroconf(interfaces, ip_version=IPVersion.V4Only) as mdns,
        AsyncServiceBrowser(mdns.zeroconf, SERVICE, handlers=[note]),
    ):
        while True:
            name, change = await changes.get()
            found.pop(name, None)
            if change is not ServiceStateChange.Removed and len(found) < MOST_SERVERS:
                info = await mdns.async_get_service_info(SERVICE, name)
                if info and (page := await _page(info)):
                    found[name] = Found(clean(name.removesuffix(f".{SERVICE}")), page)
            report(sorted(found.values()))


async def _page(info: AsyncServiceInfo) -> str | None:
    """At the first address that answers: a server also announces its bridges' and its VPN's."""
    path = clean(info.decoded_properties.get("path") or "").strip("/")
    secure = info.decoded_properties.get("tls") == "1"
    for host in info.parsed_addresses(IPVersion.V4Only)[:MOST_ADDRESSES]:
        with suppress(OSError):
            async with asyncio.timeout(1):
                _, writer = await asyncio.open_connection(host, info.port)
            writer.close()
            return Address(secure, host, info.port or 0, path and f"/{path}").page
    return None
