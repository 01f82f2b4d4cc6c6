"""Which node runs a room: the first to need it, until that node's lease ends."""

import asyncio
import contextlib
from collections.abc import Callable
from contextvars import Context
from itertools import islice

from tablee_server.db.postgres import Postgres
from tablee_server.rooms.interfaces import Store
from tablee_server.rooms.model.decision import MoveMade
from tablee_server.rooms.model.room import Room
from tablee_server.runtime.errors import Unavailable
from tablee_server.runtime.tasks import resolve

TRIES, RETRY_SECONDS = 10, 0.02
ROOMS_AT_ONCE = 200

_WITH_OWNERS = "rooms LEFT JOIN nodes USING (lease)"

Location = tuple[str | None, int]
"""A room's owner, if it has one, and its revision."""


class Ownership:
    """Each of its queries may raise `Unavailable`."""

    def __init__(self, database: Postgres, require_membership: Callable[[], None]) -> None:
        self.me = database.id
        self.require_membership = require_membership
        """Raises `Unavailable` while this node should run no room."""
        self._pool = database.queries
        self._asked: dict[str, list[asyncio.Future[Location | None]]] = {}
        self._asking: asyncio.Task[None] | None = None

    async def locate(self, code: str) -> tuple[str, int] | None:
        """The room's owner and revision, unless there is no such room. A free room is taken.

        A closed room keeps its owner, which may have members to send away.
        """
        for _ in range(TRIES):
            self.require_membership()
            answer: asyncio.Future[Location | None] = asyncio.get_running_loop().create_future()
            self._asked.setdefault(code, []).append(answer)
            self._asking = self._asking or asyncio.create_task(self._ask(), context=Context())
            if (found := await answer) is None:
                return None
            owner, revision = found
            if owner:
                return owner, revision
            await asyncio.sleep(RETRY_SECONDS)
        raise Unavailable("the room is changing hands")

    async def never_pausing(self) -> list[str]:
        """Those that no other node runs, shuffled so that nodes which all look share them out."""
        rows = await self._pool.run(
            f"SELECT code FROM {_WITH_OWNERS} WHERE never_pauses = 1"
            " AND coalesce(nodes.id, $1) = $1 ORDER BY random()",
            self.me,
        )
        return [code for (code,) in rows]

    async def _ask(self) -> None:
        """What is asked during one query makes up the next, as when a node's rooms all move."""
        while codes := list(islice(self._asked, ROOMS_AT_ONCE)):
            answers = [(code, answer) for code in codes for answer in self._asked.pop(code)]
            found, failure = {}, None
            try:
                found = await self._locate_all(codes)
            except Exception as error:
                failure = error
            for code, answer in answers:
                resolve(answer, found.get(code), failure)
        self._asking = None

    async def _locate_all(self, codes: list[str]) -> dict[str, Location]:
        rows = await self._pool.run(
            f"SELECT code, nodes.id, revision FROM {_WITH_OWNERS}"
            " WHERE code = ANY($1) AND (setup IS NOT NULL OR nodes.id IS NOT NULL)",
            codes,
        )
        found = {code: (owner, revision) for code, owner, revision in rows}
        if free := {code: revision for code, owner, revision in rows if not owner}:
            # Those that have an owner are answered all the same, and the others are tried again.
            with contextlib.suppress(Unavailable):
                found |= await self._take(free)
        return found

    async def _take(self, revisions: dict[str, int]) -> dict[str, Location]:
        # Raising the revision keeps out both a rival, and an owner that was only frozen.
        # Rooms that are locked are passed over, or two nodes could wait for each other.
        taken = await self._pool.run(
            "UPDATE rooms SET lease = nodes.lease, revision = revision + 1 FROM nodes"
            " WHERE nodes.id = $3 AND code = ANY(ARRAY(SELECT code FROM rooms"
            " JOIN unnest($1::text[], $2::bigint[]) AS free (code, revision)"
            " USING (code, revision) FOR UPDATE OF rooms SKIP LOCKED))"
            " RETURNING code, revision",
            *(list(revisions), list(revisions.values()), self.me),
        )
        return {code: (self.me, revision) for code, revision in taken}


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
