"""Gives records, and a player's own history."""

from collections.abc import Awaitable, Callable

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.matches import (
    GetHistory,
    GetRecord,
    History,
    OwnRating,
    OwnRoom,
    RecordReply,
)
from tablee_protocol.messages.tournaments import OwnTournament
from tablee_server.features.history.store import MatchStore
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.room import Room
from tablee_server.rooms.store import RoomStore
from tablee_server.runtime.budget import current_budget
from tablee_server.runtime.caller import Caller


class HistoryService:
    def __init__(
        self,
        store: MatchStore,
        room_store: RoomStore,
        ratings_of: Callable[[str], Awaitable[list[OwnRating]]],
        tournaments_of: Callable[[str], Awaitable[list[OwnTournament]]],
    ) -> None:
        self._store = store
        self._room_store = room_store
        self._ratings_of = ratings_of
        self._tournaments_of = tournaments_of

    async def record(
        self, room: Room, member: Member, request: GetRecord, now: float
    ) -> RecordReply:
        match_id = await self._store.find(request.room, request.match)
        if match_id is None:
            message = "No such match has finished in this room. Ask once it is over."
            raise Refusal(ErrorCode.WRONG_STATUS, message)
        async with current_budget().one_at_a_time():
            record = await self._store.record_of(await self._store.require(match_id))
        return RecordReply(record=record, match_id=match_id)

    async def own(self, caller: Caller, request: GetHistory) -> History:
        player, rooms = caller.player, []
        turns = await self._room_store.turns(player)
        for code, setup in (await self._room_store.seated_in(player)).items():
            own = [i for i, s in enumerate(setup.seats) if s.player == player and not s.stand_in]
            room = OwnRoom(
                room=code,
                game=setup.game,
                status=setup.status,
                players=tuple(seat.name for seat in setup.seats),
                your_turn=turns.get(code) in own,
            )
            rooms.append(room)
        return History(
            rooms=tuple(rooms),
            matches=tuple(await self._store.played_by(player)),
            ratings=tuple(await self._ratings_of(player)),
            tournaments=tuple(await self._tournaments_of(player)),
        )
