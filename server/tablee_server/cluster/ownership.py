"""Which node runs a room: the first to need it, until that node's lease ends."""

import asyncio
from collections.abc import Callable

from tablee_server.db.postgres import Postgres
from tablee_server.rooms.interfaces import Store
from tablee_server.rooms.model.decision import MoveMade
from tablee_server.rooms.model.room import Room
from tablee_server.runtime.errors import Unavailable

TRIES = 3

_WITH_OWNERS = "rooms LEFT JOIN nodes USING (lease)"


class Ownership:
    """Each of its queries may raise `Unavailable`."""

    def __init__(self, database: Postgres, require_membership: Callable[[], None]) -> None:
        self.me = database.id
        self.require_membership = require_membership
        """Raises `Unavailable` while this node should run no room."""
        self._pool = database.queries

    async def locate(self, code: str) -> tuple[str, int] | None:
        """The room's owner and revision, unless there is no such room. A free room is taken.

        A closed room keeps its owner, which may have members to send away.
        """
        for _ in range(TRIES):
            self.require_membership()
            rows = await self._pool.run(
                f"SELECT nodes.id, revision FROM {_WITH_OWNERS}"
                " WHERE code = $1 AND (setup IS NOT NULL OR nodes.id IS NOT NULL)",
                code,
            )
            if not rows:
                return None
            owner, revision = rows[0]
            if owner:
                return owner, revision
            # Raising the revision keeps out both a rival, and an owner that was only frozen.
            if await self._pool.run(
                "UPDATE rooms SET lease = nodes.lease, revision = revision + 1 FROM nodes"
                " WHERE code = $1 AND revision = $2 AND nodes.id = $3 RETURNING 1",
                code,
                revision,
                self.me,
            ):
                return self.me, revision + 1
        raise Unavailable("the room is changing hands")

    async def never_pausing(self) -> list[str]:
        """Those that no other node runs, shuffled so that nodes which all look share them out."""
        rows = await self._pool.run(
            f"SELECT code FROM {_WITH_OWNERS} WHERE never_pauses = 1"
            " AND coalesce(nodes.id, $1) = $1 ORDER BY random()",
            self.me,
        )
        return [code for (code,) in rows]


class OwnedStore:
    """The store, as the runners of a node see it: it has only the rooms that the node owns."""

    def __init__(self, store: Store, ownership: Ownership, release: Callable[[str], None]) -> None:
        self._store = store
        self._ownership = ownership
        self._release = release

    async def load(self, code: str) -> Room | None:
        if (found := await self._ownership.locate(code)) is None:
            return None
        owner, revision = found
        if owner != self._ownership.me:
            asyncio.get_running_loop().call_soon(self._release, code)
            raise Unavailable("another node has the room")
        room = await self._store.load(code)
        # The revision that another node raised in between would not fence this one out.
        if room and room.revision != revision:
            raise Unavailable("the room changed as it was read")
        return room

    async def commit(self, before: Room, after: Room, move: MoveMade | None) -> None:
        self._ownership.require_membership()
        await self._store.commit(before, after, move)
