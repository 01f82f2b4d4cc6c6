"""A first visit over a slow network: round trips, requests and bytes, in a real browser."""

import asyncio
import tempfile
import time
from contextlib import asynccontextmanager, suppress
from types import SimpleNamespace

from playwright.async_api import async_playwright

from tests.benchmarks.report import medians
from tests.clients.web.device import Device, launch
from tests.harness.player import Player
from tests.harness.server import Server

ROUND_TRIP = 0.15

# Timed inside the page, since the driver polls.
STOPWATCH = """
window.marks = {};
const mark = (name, selector) => {
  if (document.querySelector(selector)) marks[name] ??= performance.now();
};
new MutationObserver(() => {
  mark("name", "input[name=name]");
  mark("seats", ".chair");
  mark("whole", ".setup .cover");
}).observe(document, { childList: true, subtree: true });
addEventListener("submit", () => (marks.enter = performance.now()), true);
"""


@asynccontextmanager
async def slow_network(port):
    """A relay that delays each way by half a round trip, and a new connection by a whole one."""
    counts = SimpleNamespace(connections=0, requests=0, received=0)

    async def carry(reader, writer, not_before, upward):
        queue = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await queue.get()
                await asyncio.sleep(due - time.monotonic())
                if not data:
                    return writer.close()
                writer.write(data)

        delivering = asyncio.create_task(deliver())
        with suppress(ConnectionError):
            while data := await reader.read(65_536):
                counts.requests += upward and data.startswith(b"GET ")
                counts.received += 0 if upward else len(data)
                queue.put_nowait((max(time.monotonic(), not_before) + ROUND_TRIP / 2, data))
        queue.put_nowait((time.monotonic() + ROUND_TRIP / 2, b""))
        await delivering

    async def relay(reader, writer):
        counts.connections += 1
        connected = time.monotonic() + ROUND_TRIP
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(
                carry(reader, to_server, connected, True), carry(from_server, writer, 0, False)
            )

    listener = await asyncio.start_server(relay, "127.0.0.1", 0)
    counts.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}/"
    yield counts
    listener.close()


async def visit(browser, server, game, typing):
    """Scan a table's code, type a name, and be dealt in."""
    host = await Player.connect(server.ws)
    await host.hello(name="Papi")
    code = await host.create(game, bots=1)
    async with slow_network(server.port) as network:
        phone = await Device.new(browser, network)
        await phone.page.add_init_script(STOPWATCH)
        await phone.page.goto(f"{phone.url}#{code}", wait_until="commit")
        await phone.page.wait_for_function("() => marks.name", polling=10)
        for letter in "Lea":
            await asyncio.sleep(typing / 4)
            await phone.page.keyboard.press(letter)
        await asyncio.sleep(typing / 4)
        await phone.page.keyboard.press("Enter")
        await phone.page.wait_for_function("() => marks.whole", polling=50)
        marks = await phone.page.evaluate("marks")
        await host.do("start", room=code)
        await phone[".dock"].wait_for()
        await phone.page.context.close()
    host.vanish()
    trips = {name: ms / 1000 / ROUND_TRIP for name, ms in marks.items()}
    return {
        "round trips to the name": trips["name"],
        "from Enter to the seats": trips["seats"] - trips["enter"],
        "to the whole table": trips["whole"] - trips["enter"],
        "requests": network.requests,
        "connections": network.connections,
        "kB": network.received / 1000,
    }


async def visits(server, runs):
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        return {
            f"{game}, {how}": medians(
                [await visit(browser, server, game, typing) for _ in range(runs)]
            )
            for game in ("devine", "49.3")
            for how, typing in (("a name typed in 2 s", 2), ("Enter at once", 0))
        }


def run(runs, seconds):
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        return {"first visit": asyncio.run(visits(server, runs))}
