"""Deletes what has expired, in one pass over each table and a little at a time."""

import contextlib
from collections import Counter
from collections.abc import Iterable, Sequence

from tablee_server.db.database import Database, Row
from tablee_server.db.hooks import Expiry
from tablee_server.runtime.clock import Clock, gently
from tablee_server.runtime.errors import Conflict

DAY_MS = 86_400_000
WINDOW = 500
"""The rows that one query looks at."""
BATCH = 20
BATCH_SIZE = 1000
"""The rows that one write deletes, and the others that go with them: other writes wait for it."""


async def expire(
    database: Database, expiries: Iterable[Expiry], date: int, removed: Counter[str], clock: Clock
) -> None:
    """It counts as it goes, so that what went before a fault is known too."""
    for expiry in expiries:
        cutoff = () if expiry.keep_days is None else (date - int(expiry.keep_days * DAY_MS),)
        key, place = expiry.key, len(cutoff)
        window = (
            f"SELECT max({key}) FROM (SELECT {key} FROM {expiry.table} WHERE {key} > $1"
            f" ORDER BY {key} LIMIT {WINDOW}) AS next"
        )
        due = (
            f"{expiry.query} AND {key} > ${place + 1} AND {key} <= ${place + 2}"
            f" ORDER BY {key} LIMIT {BATCH}"
        )
        after = ""
        while end := (await database.scan(window, after))[0][0]:
            while after != end:
                async with gently(clock):
                    if not (rows := _batch(await database.scan(due, *cutoff, after, end), expiry)):
                        after = end
                        continue
                    # A conflict is a row that has just been used, which the next read leaves out.
                    with contextlib.suppress(Conflict):
                        await database.write(*(s for row in rows for s in expiry.remove(*row)))
                        removed[expiry.kind] += len(rows)
                        after = rows[-1][0]


def _batch(rows: Sequence[Row], expiry: Expiry) -> Sequence[Row]:
    size = 0
    for count, row in enumerate(rows):
        size += expiry.size(*row)
        if count and size > BATCH_SIZE:
            return rows[:count]
    return rows
