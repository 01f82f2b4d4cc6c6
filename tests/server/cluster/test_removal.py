"""A ban or a deletion on one node, while its player is busy on another."""

import asyncio
import contextlib

import pytest
import websockets

from tests.harness.waiting import until
from tests.server.admin.test_admin import SECRET, run


async def expel(how, node, player):
    if how == "forget":
        await player.ask("forget")
    else:
        result = await asyncio.to_thread(run, "ban", player.id, "--server", node.url)
        assert result.exit_code == 0, result.output


@pytest.mark.parametrize("how", ["forget", "ban"])
async def test_no_join_or_create_in_flight_outlives_it(cluster, connect, how):
    cluster.settings |= {"lease_seconds": 600, "admin_secret": SECRET}
    here, there = cluster.add({}, {})
    anna = await connect(there, "Anna")
    rooms = [await anna.create("devine") for _ in range(8)]

    async def keep_busy(player):
        with contextlib.suppress(websockets.ConnectionClosed):
            while True:
                for kind in ("join", "leave", "join"):
                    for room in rooms:
                        await player.send({"type": kind, "room": room})
                await player.ask("create", game="devine")

    for _ in range(10):
        gone = await connect(here, "Zéphyrine")
        busy = asyncio.create_task(keep_busy(await connect(there, token=gone.token)))
        await until(lambda: cluster.query("SELECT 1 FROM rooms WHERE setup LIKE '%Zéphyrine%'"))
        await expel(how, here, gone)
        await busy
        assert await cluster.query("SELECT code FROM rooms WHERE setup LIKE '%Zéphyrine%'") == []
    cluster.check_logs()
