"""On asyncio's own event loop, as on Windows, a failure to accept costs that connection alone."""

import contextlib
import socket
import ssl

import pytest

from tablee_server.transport.accept import FAILURES_BEFORE_PAUSING
from tests.harness.certificates import certificate
from tests.harness.server import tablee_after

# As with Windows' proactor, an error in accepting reaches both whoever waits and a task that nobody
# awaits, and `create_server` would not outlive it.
LIKE_WINDOWS = """
import asyncio, uvloop

class Loop(asyncio.SelectorEventLoop):
    create_server = None
    failures = iter([0] + [1] * {failures})

    async def sock_accept(self, listener):
        if next(self.failures, 0):
            error = OSError(22, "The specified network name is no longer available")
            self.call_soon(self.call_exception_handler, dict(message="Unread", exception=error))
            raise error
        return await super().sock_accept(listener)

uvloop.new_event_loop = Loop
"""


@pytest.mark.parametrize("failures", [1, FAILURES_BEFORE_PAUSING + 2])
async def test_players_still_connect_and_only_a_lasting_fault_is_logged(serve, connect, failures):
    server = serve(command=tablee_after(LIKE_WINDOWS.format(failures=failures)))
    anna, ben = await connect(server, "Anna"), await connect(server, "Ben")
    room = await anna.create("devine")
    await ben.do("join", room=room)
    assert server.log.count("can't be accepted") == (failures > 1)
    assert server.stop() == 0
    assert await ben.closed() == 1001 and "Traceback" not in server.log


async def test_a_silent_or_failed_tls_handshake_holds_nobody_up(serve, connect, tmp_path):
    cert, key = certificate(tmp_path, "own")
    command = tablee_after(LIKE_WINDOWS.format(failures=1))
    server = serve(command=command, tls_cert=cert, tls_key=key)
    address = "127.0.0.1", server.port
    with socket.create_connection(address), socket.create_connection(address, 60) as plain:
        plain.sendall(b"GET / HTTP/1.1\r\n\r\n")
        assert b"HTTP" not in plain.recv(100)
        tls = {"ssl": ssl.create_default_context(cafile=cert), "server_hostname": "cards.example"}
        await connect(server, "Anna", **tls)
        assert server.stop() == 0
    assert "Traceback" not in server.log


async def test_idle_tls_sockets_that_never_say_goodbye_crowd_nobody_out(serve, connect, tmp_path):
    cert, key = certificate(tmp_path, "own")
    few = (
        "from tablee_server.transport import listener as l; l.IDLE_SOCKETS, l.SPARE_SOCKETS = 3, 8"
    )
    server = serve(command=tablee_after(few), tls_cert=cert, tls_key=key, connections_per_address=2)
    tls = {"server_hostname": "cards.example"}
    context = ssl.create_default_context(cafile=cert)
    with contextlib.ExitStack() as stack:
        for _ in range(20):
            plain = socket.create_connection(("127.0.0.1", server.port), 60)
            idle = stack.enter_context(context.wrap_socket(plain, **tls))
            idle.sendall(b"GET /healthz HTTP/1.1\r\n\r\n")
            assert idle.recv(12) == b"HTTP/1.1 200"
        await connect(server, "Anna", ssl=context, **tls)
