"""mDNS, on loopback alone."""

from functools import partial
from urllib.parse import urlsplit

from zeroconf import IPVersion, ServiceInfo
from zeroconf.asyncio import AsyncZeroconf

from tablee_clients.terminal.discovery import SERVICE, discover
from tests.clients.terminal.player import playing

LOOPBACK = ["127.0.0.1"]


async def test_a_server_is_found_at_the_address_that_answers(server, tmp_path):
    port = urlsplit(server.url).port
    name = f"[b]Chez {port}"
    info = ServiceInfo(
        SERVICE,
        f"{name}.{SERVICE}",
        port,
        properties={"path": "/"},
        parsed_addresses=["127.0.0.2", "127.0.0.1", "127.0.0.3"],
    )
    async with (
        AsyncZeroconf(LOOPBACK, ip_version=IPVersion.V4Only) as mdns,
        playing(tmp_path, None, discover=partial(discover, interfaces=LOOPBACK)) as player,
    ):
        announced = await mdns.async_register_service(info, cooperating_responders=True)
        await player.click(f"{name}  {server.url}")
        await player.sees("What shall we play?")
        await player.choose("Server")
        await player.sees(name)
        # An announcement that followed the goodbye would undo it.
        await announced
        await mdns.async_unregister_service(info)
        await player.until(lambda: name not in player.screen)
