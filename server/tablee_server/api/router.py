"""The services that need no live room. They run where the player's connection is."""

import asyncio
import contextlib
from dataclasses import dataclass, field
from typing import Protocol
from weakref import WeakValueDictionary

import segno

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.envelope import Reply, Request
from tablee_protocol.messages.hall import GetLeaderboard, GetLobby, LeaveQueue, QuickMatch
from tablee_protocol.messages.identity import Forget, GetQr, Qr
from tablee_protocol.messages.matches import GetHistory, GetReplay, GetReview
from tablee_protocol.messages.seating import Create, Join
from tablee_server.features.history.archive import Archive
from tablee_server.features.history.reviews import ReviewService
from tablee_server.features.lobby import LobbyService
from tablee_server.features.matchmaking.service import Matchmaker
from tablee_server.features.players.service import PlayerService
from tablee_server.rooms.model import hosting
from tablee_server.rooms.model.decision import OK
from tablee_server.rooms.model.member import Member, Rooms, Wake, ask
from tablee_server.rooms.model.room import RoomConfig, Seat
from tablee_server.rooms.store import RoomStore
from tablee_server.rooms.surroundings import require_another_room
from tablee_server.runtime.errors import Conflict, Unavailable
from tablee_server.runtime.events import EventBus, Expelled


class Caller(Member, Protocol):
    address: str


@dataclass(frozen=True)
class Router:
    config: RoomConfig
    rooms: Rooms
    store: RoomStore
    news: EventBus
    identities: PlayerService
    lobbies: LobbyService
    quick_matches: Matchmaker
    archive: Archive
    reviews: ReviewService
    _turns: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)
    _drawing: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def serve(self, visitor: Caller, request: Request) -> Reply | None:
        """Raises `Refusal`. None means that the request has been answered, or passed on."""
        if not isinstance(request, Create | QuickMatch | LeaveQueue | Forget):
            return await self._look_up(visitor, request)
        # One at a time for each player, so that none overtakes another or slips past a limit.
        async with self._turns.setdefault(visitor.player, asyncio.Lock()):
            return await self._change(visitor, request)

    async def on_disconnect(self, visitor: Caller) -> None:
        """Its connection is gone."""
        self.lobbies.unfollow(visitor)
        # A ticket that can't be withdrawn lapses by itself.
        with contextlib.suppress(Unavailable):
            await self.quick_matches.leave(visitor)

    async def _change(self, visitor: Caller, request: Request) -> Reply | None:
        match request:
            case Create():
                code = await self._create(visitor, request)
                self.rooms.submit(visitor, Join(id=request.id, room=code, watch=request.watch))
            case QuickMatch():
                await require_another_room(visitor.player, self.store, self.config)
                await self.quick_matches.enter(visitor, request)
            case LeaveQueue():
                await self.quick_matches.leave(visitor)
                return OK
            case Forget():
                await self.quick_matches.leave(visitor)
                await self.identities.forget(visitor.player)
                visitor.answer(request, OK)
                self.news.publish(Expelled(target=visitor.player, why="forgotten"))
        return None

    async def _look_up(self, visitor: Caller, request: Request) -> Reply:
        match request:
            case GetLobby():
                return self.lobbies.read(visitor, request)
            case GetLeaderboard():
                return await self.archive.leaderboard(request)
            case GetHistory():
                return await self.archive.history(visitor.player)
            case GetReplay():
                return await self.archive.replay(request)
            case GetReview():
                return await self.reviews.read(request, visitor.address)
            case GetQr():
                return await self._draw(request.text)
            case _:
                raise NotImplementedError(request.type)

    async def _create(self, visitor: Caller, request: Create) -> str:
        await require_another_room(visitor.player, self.store, self.config)
        while True:
            room = hosting.create(request, Seat(visitor.player, visitor.name), self.config)
            with contextlib.suppress(Conflict):
                await self.store.create(room)
                break
        try:
            await ask(self.rooms, Wake(room=room.code))
        except Refusal as refusal:
            # The server is full, and a refusal must leave nothing behind.
            if refusal.code == ErrorCode.RATE_LIMITED:
                await self.store.close(room.code)
            raise
        return room.code

    async def _draw(self, text: str) -> Qr:
        """It takes milliseconds, so tables get their turn between any two."""
        async with self._drawing:
            await asyncio.sleep(0)
            # Choosing the best of the eight masks would take most of the time.
            matrix = segno.make_qr(text, error="M", mask=2).matrix
        return Qr(rows=tuple("".join(map(str, row)) for row in matrix))
