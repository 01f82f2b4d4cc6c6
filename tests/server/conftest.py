import asyncio
import itertools
from types import SimpleNamespace

import pytest

from tablee_server.transport.http_connection import HttpConnection

_ADDRESSES = (f"198.18.{n // 256}.{n % 256}" for n in itertools.count(1))


@pytest.fixture
async def gateway(app):
    """The `app`, on a real socket."""
    listener, loop = app.application.listener, asyncio.get_running_loop()
    server = await loop.create_server(lambda: HttpConnection(listener), "127.0.0.1", 0)
    port = server.sockets[0].getsockname()[1]
    yield SimpleNamespace(listener=listener, port=port, ws=f"ws://127.0.0.1:{port}/ws")
    server.close()


@pytest.fixture
def visit(connect):
    """`connect` as a proxy would, so that each test has an address and limits of its own."""
    own = next(_ADDRESSES)

    def through_a_proxy(server, name=None, address=own, **options):
        return connect(server, name, additional_headers={"X-Forwarded-For": address}, **options)

    return through_a_proxy
