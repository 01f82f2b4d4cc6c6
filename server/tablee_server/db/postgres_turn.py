"""Waits for the servers that use a PostgreSQL database to leave it, without getting in their way.

A lock is also free while its server has merely lost its connection. So unless that server has said
that it is leaving, it is given the time to come back.
"""

import asyncio
import contextlib
import math

from tablee_server.db.postgres import LEAVING, SERVING_LOCK, WATCH_SECONDS
from tablee_server.db.postgres_pool import ANSWER_SECONDS, FAULTS, SESSION
from tablee_server.db.postgres_schema import require_known_format
from tablee_server.db.postgres_url import PostgresUrl

POLL_SECONDS = 0.2
LEAVING_SECONDS = 2
GRACE_SECONDS = WATCH_SECONDS + 2

# A node that has lost the lock may be renewing its lease on another connection.
_IN_THE_WAY = """
    SELECT EXISTS (
        SELECT FROM pg_locks
        WHERE locktype = 'advisory' AND granted AND (classid::bigint << 32 | objid::bigint) = $1
            AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
            AND ($2 OR mode = 'ExclusiveLock')
    ) OR $2 AND EXISTS (SELECT FROM nodes WHERE expires > clock_timestamp())
    """
_SESSION = SESSION | {"application_name": "tablee waiting"}


async def require_usable(url: PostgresUrl) -> None:
    """Raises `CannotStart` if its turn, once it came, would be of no use to this version."""
    with contextlib.suppress(*FAULTS):
        connection = await url.connect(_SESSION)
        try:
            await require_known_format(connection)
        finally:
            connection.terminate()


async def until_left(url: PostgresUrl, alone: bool) -> None:
    """It outlasts any fault of the database."""
    while True:
        with contextlib.suppress(*FAULTS):
            return await _watch(url, alone)
        await asyncio.sleep(1)


async def _watch(url: PostgresUrl, alone: bool) -> None:
    now = asyncio.get_running_loop().time
    last_goodbye = -math.inf

    def on_goodbye(*_: object) -> None:
        nonlocal last_goodbye
        last_goodbye = now()

    connection = await url.connect(_SESSION)
    try:
        await asyncio.wait_for(connection.add_listener(LEAVING, on_goodbye), ANSWER_SECONDS)
        last_seen = now()
        while True:
            if await connection.fetchval(_IN_THE_WAY, SERVING_LOCK, alone, timeout=ANSWER_SECONDS):
                last_seen = now()
            elif now() - last_goodbye < LEAVING_SECONDS or now() - last_seen > GRACE_SECONDS:
                return
            await asyncio.sleep(POLL_SECONDS)
    finally:
        connection.terminate()
