"""A node's row in `nodes`. It lapses by the database's clock, and another node removes it."""

import math
import time
from collections.abc import Sequence

import structlog

from tablee_server.db.postgres import Postgres, terminate_connections
from tablee_server.db.postgres_schema import require_known_format

log = structlog.get_logger(__name__)

_UNTIL = "clock_timestamp() + make_interval(secs => $2)"
# The system closes a dead process's sockets, so nobody need wait for its lease to lapse.
_OVER = (
    "(expires < clock_timestamp() OR (id = ANY({unheard}) AND NOT EXISTS (SELECT 1"
    " FROM pg_stat_activity WHERE starts_with(application_name, 'tablee ' || id || ' '))))"
)


class Lease:
    """Each of its queries may raise `Unavailable`."""

    def __init__(self, database: Postgres, seconds: float) -> None:
        self.seconds = seconds
        self._me = database.id
        self._pool = database.pool("lease", 1)
        self._renewed = -math.inf
        self._steady_since = math.inf

    @property
    def held(self) -> bool:
        """By the system's clock, which unlike the server's own runs while the process is frozen."""
        return time.monotonic() < self._renewed + self.seconds

    async def take(self) -> None:
        """Also raises `CannotStart`, once a newer node has migrated the database."""
        asked = time.monotonic()
        async with self._pool.connection() as connection, connection.transaction():
            await connection.execute(
                f"INSERT INTO nodes VALUES ($1, clock_timestamp(), {_UNTIL})"
                " ON CONFLICT (id) DO UPDATE SET expires = excluded.expires",
                self._me,
                self.seconds,
            )
            # After the insert, so that a migration either sees this lease or is seen here.
            await require_known_format(connection)
        self._renewed = self._steady_since = asked

    async def renew(self, unheard: Sequence[str] = ()) -> list[str]:
        """Gives the cluster's nodes, oldest first; none if this one is no longer among them.

        `unheard` are not listening on the bus. One that is not connected here either is removed.
        """
        asked = time.monotonic()
        rows = await self._pool.run(
            f"WITH own AS (UPDATE nodes SET expires = {_UNTIL} WHERE id = $1 RETURNING id)"
            f" SELECT id, id <> $1 AND {_OVER.format(unheard='$3')},"
            " expires < clock_timestamp() FROM nodes"
            " WHERE EXISTS (SELECT 1 FROM own) ORDER BY since",
            self._me,
            self.seconds,
            unheard,
        )
        if not rows:
            self._renewed = -math.inf
            return []
        if (now := time.monotonic()) - self._renewed > self.seconds / 2:
            self._steady_since = now
        self._renewed = asked
        # After an outage that all shared, every lease has lapsed: the others get time to renew.
        steady = now - self._steady_since > self.seconds / 2
        ended = [
            node
            for node, over, lapsed in rows
            if over and steady and await self._end(node, lapsed, unheard)
        ]
        return [node for node, *_ in rows if node not in ended]

    async def give_up(self) -> None:
        self._renewed = -math.inf
        await self._pool.run("DELETE FROM nodes WHERE id = $1", self._me)

    async def _end(self, node: str, lapsed: bool, unheard: Sequence[str]) -> bool:
        if lapsed:
            # First, since a frozen node may hold the locks of the rooms that are about to be free.
            await terminate_connections(node, self._pool)
        ended = await self._pool.run(
            f"DELETE FROM nodes WHERE id = $1 AND {_OVER.format(unheard='$2')} RETURNING id",
            node,
            unheard,
        )
        if ended:
            log.warning("a node's lease has lapsed" if lapsed else "a node has died", node=node)
        return bool(ended)
