"""What the server does by itself, at start-up and from time to time."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Iterator

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_server.clock import Clock, sleep
from tablee_server.faults import Unavailable
from tablee_server.rooms.member import Rooms, Wake, ask
from tablee_server.services.ratings import Ratings
from tablee_server.settings import Settings
from tablee_server.storage.expiry import Cutoffs, expire
from tablee_server.storage.stores import Stores

DAY_MS = 86_400_000
CATCH_UP_SECONDS = 60
RETRY_SECONDS = 1
WAKERS = 8
EXPIRE_SECONDS = 3600
FIRST_EXPIRY_SECONDS = 2


async def catch_up(
    never_pausing: Callable[[], Awaitable[list[str]]],
    wanted: asyncio.Event,
    rooms: Rooms,
    ratings: Ratings,
    clock: Clock,
) -> None:
    """Take up what a crash or a fault left undone: now, each minute, and whenever it is wanted."""
    while True:
        wanted.clear()
        try:
            codes = iter(await never_pausing())
            done = all(await asyncio.gather(*(_wake(rooms, codes) for _ in range(WAKERS))))
        except Unavailable:
            done = False
        await ratings.catch_up()
        timer = clock.call_later(CATCH_UP_SECONDS if done else RETRY_SECONDS, wanted.set)
        try:
            await wanted.wait()
        finally:
            timer.cancel()


async def _wake(rooms: Rooms, codes: Iterator[str]) -> bool:
    """Whether there is no need to try again soon."""
    done = True
    for code in codes:
        try:
            await ask(rooms, Wake(room=code))
        except Refusal as refusal:
            done &= refusal.code != ErrorCode.UNAVAILABLE
    return done


async def keep_expiring(
    stores: Stores, settings: Settings, clock: Clock, in_charge: Callable[[], bool]
) -> None:
    days = (
        settings.keep_rooms_days,
        settings.keep_records_days,
        settings.keep_players_days,
        settings.keep_reports_days,
    )
    await sleep(clock, FIRST_EXPIRY_SECONDS)
    while True:
        if in_charge():
            cutoffs = Cutoffs(*(clock.date() - int(d * DAY_MS) for d in days))
            with contextlib.suppress(Unavailable):
                await expire(stores.database, cutoffs)
        await sleep(clock, EXPIRE_SECONDS)
