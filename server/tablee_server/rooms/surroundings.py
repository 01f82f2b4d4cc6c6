"""What is handed to a room's runner: it knows no socket, no database and no other room."""

from collections.abc import Awaitable
from typing import Any, NamedTuple, Protocol

from tablee_engine.game import AnyGame
from tablee_protocol.messages.envelope import RoomRequest
from tablee_protocol.messages.play import Move
from tablee_server.rooms.model.decision import MoveMade
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.room import Room, RoomConfig
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import rate_limited
from tablee_server.runtime.tasks import Tasks


class Store(Protocol):
    """Each method may raise `Unavailable`."""

    async def load(self, code: str) -> Room | None:
        """Raises `Refusal` with `broken_room` if the room is there but cannot be replayed."""

    def commit(self, before: Room, after: Room, move: MoveMade | None) -> Awaitable[None]:
        """Store the change, if the room is still at the revision of `before`."""

    async def was_played(self, player: str, move: Move) -> bool:
        """Whether this player made this very move."""

    async def count_active(self, player: str) -> int:
        """The rooms that count against this player's limit."""


class Bots(Protocol):
    def choose(self, game: AnyGame, state: Any, seat: int, level: str) -> Any:
        """An action, at once."""

    async def think(self, game: AnyGame, state: Any, seat: int) -> Any:
        """The hard bot's action, or a cheaper one's if it can't be had."""


class Beside(Protocol):
    """The services beside a room. They read it, and never change it."""

    def serve(self, room: Room, member: Member, request: RoomRequest) -> None:
        """Answer a request that is not the room's own, now or later, or raise `Refusal`."""

    def changed(self, room: Room) -> None:
        """Its setup or its members have changed."""

    def linger(self, code: str) -> float:
        """How many seconds this room should stay in memory, now that it is empty."""

    def unloaded(self, code: str) -> None: ...


class Surroundings(NamedTuple):
    config: RoomConfig
    clock: Clock
    store: Store
    bots: Bots
    beside: Beside
    tasks: Tasks


async def require_another_room(player: str, store: Store, config: RoomConfig) -> None:
    """Raises `Refusal` if the player is in as many rooms as one may be."""
    limit = config.rooms_per_player
    if limit is not None and await store.count_active(player) >= limit:
        raise rate_limited("unfinished rooms (leave one)", 60)
