"""The services that need no live room. They run where the player's connection is."""

import contextlib
from dataclasses import dataclass
from typing import Protocol

import segno

from tablee_protocol.messages.envelope import Reply, Request
from tablee_protocol.messages.hall import GetLeaderboard, GetLobby, LeaveQueue, QuickMatch
from tablee_protocol.messages.identity import Forget, GetQr, Qr
from tablee_protocol.messages.matches import GetHistory, GetReplay, GetReview
from tablee_protocol.messages.seating import Create, Join
from tablee_server.faults import Conflict, Unavailable
from tablee_server.rooms import hosting
from tablee_server.rooms.decision import OK
from tablee_server.rooms.member import Member, Rooms
from tablee_server.rooms.room import House, Seat
from tablee_server.rooms.surroundings import require_another_room
from tablee_server.services.archive import Archive
from tablee_server.services.identities import Identities
from tablee_server.services.lobby import Lobbies
from tablee_server.services.news import Expelled, News
from tablee_server.services.quick_match import QuickMatches
from tablee_server.services.reviews import Reviews
from tablee_server.storage.rooms import RoomStore


class Visitor(Member, Protocol):
    address: str


@dataclass(frozen=True)
class Hall:
    house: House
    rooms: Rooms
    store: RoomStore
    news: News
    identities: Identities
    lobbies: Lobbies
    quick_matches: QuickMatches
    archive: Archive
    reviews: Reviews

    async def serve(self, visitor: Visitor, request: Request) -> Reply | None:
        """Raises `Refusal`. None means that the request has been answered, or passed on."""
        match request:
            case Create():
                code = await self._create(visitor, request)
                self.rooms.submit(visitor, Join(id=request.id, room=code, watch=request.watch))
            case QuickMatch():
                await require_another_room(visitor.player, self.store, self.house)
                await self.quick_matches.enter(visitor, request)
            case LeaveQueue():
                await self.quick_matches.leave(visitor)
                return OK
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
                # Choosing the best of the eight masks would take most of the time.
                code_2d = segno.make_qr(request.text, error="M", mask=2)
                return Qr(rows=tuple("".join(map(str, row)) for row in code_2d.matrix))
            case Forget():
                await self.identities.forget(visitor.player)
                visitor.answer(request, OK)
                self.news.publish(Expelled(target=visitor.player, why="forgotten"))
            case _:
                raise NotImplementedError(request.type)
        return None

    async def farewell(self, visitor: Visitor) -> None:
        """Its connection is gone."""
        self.lobbies.unfollow(visitor)
        # A ticket that can't be withdrawn lapses by itself.
        with contextlib.suppress(Unavailable):
            await self.quick_matches.leave(visitor)

    async def _create(self, visitor: Visitor, request: Create) -> str:
        await require_another_room(visitor.player, self.store, self.house)
        while True:
            room = hosting.create(request, Seat(visitor.player, visitor.name), self.house)
            try:
                await self.store.create(room)
            except Conflict:
                continue
            return room.code
