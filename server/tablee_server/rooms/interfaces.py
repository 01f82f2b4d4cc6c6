"""What a room's runner needs of the rest of the server, and what it offers to it."""

from collections.abc import Awaitable, Callable
from random import Random
from typing import Any, NamedTuple, Protocol

from tablee_engine.game import AnyGame
from tablee_protocol.messages.envelope import Reply, RoomRequest
from tablee_server.rooms.model.decision import Decision, MoveMade
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.room import Room


class Blocking(NamedTuple):
    """From a handler that must read the database before it decides: the room waits for it."""

    work: Awaitable[Decision]


Outcome = Room | Decision | Blocking | Reply | Awaitable[Reply]
"""A change, or a reply that changes nothing. The room does not wait for a reply that is awaited."""

RoomHandler = Callable[[Room, Member, Any, float], Outcome]
"""Given the room, who asks, the request, and the clock's time. Raises `Refusal`."""

OnReply = Callable[[Reply], None]


class Dispatcher(Protocol):
    """Takes a request or a command to its room, wherever that runs."""

    def submit(self, member: Member, request: RoomRequest, on_reply: OnReply) -> None:
        """`on_reply` is called exactly once, before any push that the request causes."""

    def disconnect(self, member: Member, code: str) -> None: ...


class Store(Protocol):
    """Each method may raise `Unavailable`."""

    async def load(self, code: str) -> Room | None:
        """Raises `Refusal` with `broken_room` if the room is there but cannot be replayed."""

    def commit(self, before: Room, after: Room, move: MoveMade | None) -> Awaitable[None]:
        """Store the change, if the room is still at the revision of `before`."""


class Bots(Protocol):
    def choose(self, game: AnyGame, state: Any, seat: int, level: str, rng: Random | None) -> Any:
        """An action, at once."""

    async def think(self, game: AnyGame, state: Any, seat: int) -> Any:
        """The hard bot's action, or a cheaper one's if it can't be had."""
