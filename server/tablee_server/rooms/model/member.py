"""How a room and those in it see each other. Neither knows where the other is."""

import asyncio
import contextlib
from typing import Literal, Protocol

from tablee_protocol.codecs import JSON, Codec
from tablee_protocol.errors import Refusal
from tablee_protocol.messages.envelope import Error, Reply, Request, RoomRequest


class Member(Protocol):
    """One connection of a player. None of its methods waits or raises."""

    player: str
    name: str
    codec: Codec

    def answer(self, request: Request, reply: Reply) -> None:
        """Called exactly once for each request."""

    def push(self, frame: bytes) -> None: ...

    def dismiss(self, code: str) -> None:
        """This room no longer counts it as a member."""


class Rooms(Protocol):
    """Every room, wherever it runs."""

    def submit(self, member: Member, request: RoomRequest) -> None: ...

    def drop(self, member: Member, code: str) -> None:
        """The member's connection is gone."""


class Wake(RoomRequest):
    """From the server itself: bring the room into memory, if it is not there."""

    type: Literal["wake"] = "wake"


class Refresh(RoomRequest):
    """From the server itself: load the room again, since its stored form has been changed."""

    type: Literal["refresh"] = "refresh"


class Erase(RoomRequest):
    """From the server itself: this member's player is gone for good."""

    type: Literal["erase"] = "erase"


class Reattach(RoomRequest):
    """From the server itself: this member was in the room before a fault, and is still there."""

    type: Literal["resume"] = "resume"
    """The name by which older nodes know it."""
    watch: bool
    claimed: bool = False
    """It asked for a seat as a watcher, and may have been given it."""


Internal = Wake | Refresh | Erase | Reattach


class SystemCaller:
    name = ""
    codec = JSON

    def __init__(self, player: str) -> None:
        self.player = player
        self.reply: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()

    def answer(self, request: Request, reply: Reply) -> None:
        if not self.reply.done():
            self.reply.set_result(reply)

    def push(self, frame: bytes) -> None:
        """It never joins, so it is sent nothing."""

    def dismiss(self, code: str) -> None:
        """It never joins, so it is never dismissed."""


async def ask(rooms: Rooms, request: RoomRequest, player: str = "") -> None:
    """Make a request with no connection behind it. Raises `Refusal`."""
    errand = SystemCaller(player)
    rooms.submit(errand, request)
    reply = await errand.reply
    if isinstance(reply, Error):
        raise Refusal(reply.code, reply.message, reply.field, reply.retry_ms)


async def wake(rooms: Rooms, code: str) -> None:
    """So that a room which never pauses runs whether or not anyone comes."""
    with contextlib.suppress(Refusal):
        await ask(rooms, Wake(room=code))
