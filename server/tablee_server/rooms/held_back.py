"""Rooms whose cards must not be seen yet, since others have still to play the same ones.

Until it is released, such a room has no watcher, and its matches have no record, replay or review.
"""

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_server.db.database import Readable, Statement
from tablee_server.db.hooks import Expiry

UNTIL_RELEASED = 9_000_000_000_000_000


def hold_back(code: str, until: int = UNTIL_RELEASED) -> Statement:
    """For the write that opens the room, which must have a schedule."""
    return Statement("INSERT INTO held_back VALUES ($1, $2)", (code, until))


def release(code: str) -> Statement:
    return Statement("DELETE FROM held_back WHERE room = $1", (code,))


async def require_released(database: Readable, code: str, date: int) -> None:
    sql = "SELECT until FROM held_back WHERE room = $1 AND until > $2"
    for (until,) in await database.read(sql, code, date):
        raise held_back(None if until == UNTIL_RELEASED else until - date)


def held_back(retry_ms: int | None = None) -> Refusal:
    message = "Others have still to play these same cards. Ask again once the stage or day is over."
    return Refusal(ErrorCode.HELD_BACK, message, retry_ms=retry_ms)


HOLDS_EXPIRY = Expiry(
    "holds",
    "held_back",
    "room",
    "SELECT room FROM held_back"
    " WHERE (until < $1 OR NOT EXISTS (SELECT 1 FROM rooms WHERE code = room))",
    lambda code: (release(code),),
    keep_days=1,
)
