"""Gives records, and a player's own history and data."""

from collections.abc import Awaitable, Callable

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.matches import (
    Export,
    ExportedMatch,
    GetExport,
    GetHistory,
    GetRecord,
    History,
    OwnRating,
    OwnRoom,
    RecordReply,
)
from tablee_protocol.messages.tournaments import OwnTournament
from tablee_protocol.record import Record
from tablee_server.features.history.store import HISTORY, MatchStore, cursor_after
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.room import Room
from tablee_server.rooms.store import RoomStore
from tablee_server.runtime.budget import current_budget
from tablee_server.runtime.caller import Caller, Expelled

EXPORTED_MOVES = 3000
"""A page of `export` ends with the match that takes it past this."""


class HistoryService:
    def __init__(
        self,
        store: MatchStore,
        room_store: RoomStore,
        ratings_of: Callable[[str], Awaitable[list[OwnRating]]],
        tournaments_of: Callable[[str], Awaitable[list[OwnTournament]]],
        last_visit_of: Callable[[str], Awaitable[tuple[str, int] | None]],
    ) -> None:
        self._store = store
        self._room_store = room_store
        self._ratings_of = ratings_of
        self._tournaments_of = tournaments_of
        self._last_visit_of = last_visit_of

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
        matches = await self._store.played_by(player, request.before)
        return History(
            rooms=tuple(rooms),
            matches=tuple(matches[:HISTORY]),
            ratings=tuple(await self._ratings_of(player)),
            tournaments=tuple(await self._tournaments_of(player)),
            next=cursor_after(matches[HISTORY - 1]) if len(matches) > HISTORY else None,
        )

    async def export(self, caller: Caller, request: GetExport) -> Export:
        if (visit := await self._last_visit_of(caller.player)) is None:
            raise Expelled(target=caller.player, why="forgotten").refusal()
        matches = await self._store.played_by(caller.player, request.before)
        page: list[ExportedMatch] = []
        moves = 0
        async with current_budget().one_at_a_time():
            for past in matches[:HISTORY]:
                record = await self._released_record(past.match_id)
                page.append(ExportedMatch(**vars(past), record=record))
                if (moves := moves + len(record.moves if record else ())) >= EXPORTED_MOVES:
                    break
        return Export(
            player=caller.player,
            name=caller.name,
            address=visit[0],
            seen=visit[1],
            ratings=tuple(await self._ratings_of(caller.player)),
            matches=tuple(page),
            next=cursor_after(page[-1]) if len(page) < len(matches) else None,
        )

    async def _released_record(self, match_id: str) -> Record | None:
        try:
            return await self._store.record_of(await self._store.require(match_id))
        except Refusal as refusal:
            if refusal.code in (ErrorCode.HELD_BACK, ErrorCode.NO_SUCH_MATCH):
                return None
            raise
