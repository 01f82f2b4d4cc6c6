"""Where the server can be reached, kept current and announced by mDNS."""

import asyncio
import contextlib
import secrets
import socket
from collections.abc import AsyncIterator, Callable
from importlib.metadata import version
from ipaddress import ip_address
from typing import NamedTuple

import structlog

from tablee_server.config.settings import Settings
from tablee_server.lan.interfaces import Address, Interface, interfaces

log = structlog.get_logger(__name__)

SERVICE = "_tablee._tcp.local."
CHECK_SECONDS = 3


class ServerUrls(NamedTuple):
    here: str
    """The page's address on this machine."""
    lan: tuple[str, ...]
    """Its addresses for others, best first."""


class LanAnnouncer:
    def __init__(self, bound: str, port: int, settings: Settings) -> None:
        self._bound = ip_address(bound)
        self._port = port
        self._settings = settings
        self._interfaces = self._look()
        # Two servers may share a machine's name, or start at the same instant. It outlives a
        # change of address, so that those who had found the server are told, not given a second.
        self._tag = secrets.token_hex(2)

    @property
    def urls(self) -> ServerUrls:
        here = None if self._bound.is_unspecified else self._bound
        return ServerUrls(self._url(here), tuple(self._url(i.ip) for i in self._interfaces))

    async def follow(self, moved: Callable[[ServerUrls], None]) -> None:
        """Runs until it is cancelled."""
        while True:
            async with self._announced():
                while (found := await asyncio.to_thread(self._look)) == self._interfaces:
                    await asyncio.sleep(CHECK_SECONDS)
            self._interfaces = found
            moved(self.urls)

    def _look(self) -> list[Interface]:
        bound = self._bound
        if bound.is_loopback:
            return []
        if bound.is_unspecified:
            # A socket for IPv6 takes IPv4 too.
            return [i for i in interfaces() if i.ip.version <= bound.version]
        return [i for i in interfaces() if i.ip == bound]

    def _url(self, ip: Address | None) -> str:
        host = "localhost" if ip is None else f"[{ip}]" if ip.version == 6 else ip
        scheme = "https" if self._settings.tls_cert else "http"
        return f"{scheme}://{host}:{self._port}{self._settings.base_path}/"

    @contextlib.asynccontextmanager
    async def _announced(self) -> AsyncIterator[None]:
        usable = [i for i in self._interfaces if i.ip.version == 4]
        real = [i for i in usable if not i.virtual] or usable
        async with contextlib.AsyncExitStack() as stack:
            if real and self._settings.announce and not self._settings.public:
                try:
                    await self._announce([str(interface.ip) for interface in real], stack)
                except Exception as error:
                    log.warning("can't announce by mDNS; links still work", cause=repr(error))
            yield

    async def _announce(self, ips: list[str], stack: contextlib.AsyncExitStack) -> None:
        from zeroconf.asyncio import AsyncServiceInfo, AsyncZeroconf

        machine = socket.gethostname().partition(".")[0].encode()[:40].decode(errors="ignore")
        service = AsyncServiceInfo(
            SERVICE,
            f"Tablée {machine} {self._tag}.{SERVICE}",
            port=self._port,
            parsed_addresses=ips,
            server=f"tablee-{self._tag}.local.",
            properties={
                "path": f"{self._settings.base_path}/",
                "version": version("tablee"),
                "tls": str(int(self._settings.tls_cert is not None)),
            },
        )
        zeroconf = await stack.enter_async_context(AsyncZeroconf(interfaces=ips))
        await zeroconf.async_register_service(service, allow_name_change=True)
