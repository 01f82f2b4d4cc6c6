"""Takes up what a crash or a fault left undone: rooms that never pause, and ratings."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_server.features.ratings.service import RatingService
from tablee_server.rooms.model.member import Rooms, Wake, ask
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import Unavailable

CATCH_UP_SECONDS = 60
RETRY_SECONDS = 1
WAKERS = 8


async def catch_up(
    never_pausing: Callable[[], Awaitable[list[str]]],
    wanted: asyncio.Event,
    rooms: Rooms,
    ratings: RatingService,
    clock: Clock,
) -> None:
    """Now, each minute, and whenever it is wanted."""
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
