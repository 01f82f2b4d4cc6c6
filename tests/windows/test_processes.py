"""The server on Windows' own event loop, and the bots' processes."""

import psutil

from tests.harness.server import tablee_after
from tests.harness.waiting import until

# Windows does this to a socket that its peer has reset, and Wine does not.
RESET = """
import socket, sys

def shutdown(*_):
    print("reset", file=sys.stderr)
    raise ConnectionResetError(10054, "An existing connection was forcibly closed")

socket.socket.shutdown = shutdown
"""


async def test_a_phone_that_vanishes_leaves_no_traceback(serve, connect):
    server = serve(command=tablee_after(RESET))
    (await connect(server, "Anna")).vanish()
    await until(lambda: "reset" in server.log)
    assert server.stop() == 0 and "Traceback" not in server.log


async def test_hard_bots_think_in_processes_that_yield_to_the_server(serve, connect):
    server = serve()
    anna = await connect(server, "Anna")
    room = await anna.create("49.3", bots=3, level="hard", watch=True)
    await anna.do("start", room=room)
    assert (await anna.play(room))["result"]["ended"] == "played"
    children = psutil.Process(server.process.pid).children()
    workers = [child for child in children if "spawn_main" in " ".join(child.cmdline())]
    assert {worker.nice() for worker in workers} == {psutil.BELOW_NORMAL_PRIORITY_CLASS}
    assert "pool" not in server.log
