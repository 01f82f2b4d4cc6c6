"""Another device in the house. `test_lan.py` runs it on a machine of its own.

It prints a line of JSON whenever the servers announced by mDNS change, and for each URL that it is
given on standard input, plays a match there and prints how it ended.
"""

import asyncio
import json
import sys

from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from tests.harness.player import Player

SERVICE = "_tablee._tcp.local."


async def browse(zeroconf):
    names, shown = set(), None

    def changed(name, state_change, **_):
        (names.discard if state_change.name == "Removed" else names.add)(name)

    async with AsyncServiceBrowser(zeroconf, SERVICE, handlers=[changed]):
        while True:
            found = []
            for info in [AsyncServiceInfo(SERVICE, name) for name in names]:
                if await info.async_request(zeroconf, 1000):
                    path = info.decoded_properties["path"]
                    found += (f"http://{ip}:{info.port}{path}" for ip in info.parsed_addresses())
            if sorted(found) != shown:
                print(json.dumps({"found": (shown := sorted(found))}), flush=True)
            await asyncio.sleep(0.05)


async def play(url):
    options = {"origin": url.rstrip("/")}
    anna, ben = [await Player.connect(f"ws{url[4:]}ws", **options) for _ in range(2)]
    await anna.hello(name="Anna")
    await ben.hello(name="Ben")
    await anna.create("devine", listed=True)
    room = (await ben.do("lobby"))["rooms"][0]["room"]
    await ben.do("join", room=room)
    await anna.do("start", room=room)
    end, _ = await asyncio.gather(anna.play(room), ben.play(room))
    print(json.dumps({"ended": end["result"]["ended"]}), flush=True)


async def main():
    async with AsyncZeroconf() as mdns:
        browsing = asyncio.create_task(browse(mdns.zeroconf))
        while url := await asyncio.to_thread(sys.stdin.readline):
            await play(url.strip())
        browsing.cancel()


if __name__ == "__main__":
    asyncio.run(main())
