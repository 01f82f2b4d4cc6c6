"""What the server does by itself, at start-up and from time to time."""

import contextlib

from tablee_server.clock import Clock, sleep
from tablee_server.faults import Unavailable
from tablee_server.rooms.member import Rooms, wake
from tablee_server.services.ratings import Ratings
from tablee_server.settings import Settings
from tablee_server.storage.expiry import Cutoffs, expire
from tablee_server.storage.stores import Stores

DAY_MS = 86_400_000
CATCH_UP_SECONDS = 60
EXPIRE_SECONDS = 3600
FIRST_EXPIRY_SECONDS = 2


async def catch_up(stores: Stores, rooms: Rooms, ratings: Ratings, clock: Clock) -> None:
    """Take up what a crash or a fault left undone."""
    while True:
        with contextlib.suppress(Unavailable):
            for code in await stores.rooms.never_pausing():
                await wake(rooms, code)
        await ratings.catch_up()
        await sleep(clock, CATCH_UP_SECONDS)


async def keep_expiring(stores: Stores, settings: Settings, clock: Clock) -> None:
    days = (
        settings.keep_rooms_days,
        settings.keep_records_days,
        settings.keep_players_days,
        settings.keep_reports_days,
    )
    await sleep(clock, FIRST_EXPIRY_SECONDS)
    while True:
        with contextlib.suppress(Unavailable):
            await expire(stores.database, Cutoffs(*(clock.date() - int(d * DAY_MS) for d in days)))
        await sleep(clock, EXPIRE_SECONDS)
