"""Wakes the rooms that never pause, after a restart or the loss of the node that ran them."""

import asyncio
from collections.abc import Iterator

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_server.rooms.model.commands import Wake
from tablee_server.rooms.service import RoomService
from tablee_server.rooms.store import RoomStore
from tablee_server.rooms.topology import Topology
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import Unavailable

CHECK_SECONDS = 60
RETRY_SECONDS = 1
WAKERS = 8


async def keep_rooms_running(
    rooms: RoomService, store: RoomStore, topology: Topology, clock: Clock
) -> None:
    """Now, each minute, and whenever some may have stopped."""
    while True:
        topology.orphans.clear()
        try:
            codes = iter(await topology.never_pausing(store))
            done = all(await asyncio.gather(*(_wake(rooms, codes) for _ in range(WAKERS))))
        except Unavailable:
            done = False
        timer = clock.call_later(CHECK_SECONDS if done else RETRY_SECONDS, topology.orphans.set)
        try:
            await topology.orphans.wait()
        finally:
            timer.cancel()


async def _wake(rooms: RoomService, codes: Iterator[str]) -> bool:
    """Whether there is no need to try again soon."""
    done = True
    for code in codes:
        try:
            await rooms.send(Wake(room=code))
        except Refusal as refusal:
            done &= refusal.code != ErrorCode.UNAVAILABLE
    return done
