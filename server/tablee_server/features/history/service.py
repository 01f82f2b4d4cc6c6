"""Gives records, replays, and a player's own history."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from typing import Any

from tablee_engine.game import AnyGame, Step
from tablee_engine.records.replay import steps_of
from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.limits import REPLAY_PAGE
from tablee_protocol.messages.matches import (
    GetHistory,
    GetRecord,
    GetReplay,
    History,
    OwnRating,
    OwnRoom,
    Position,
    RecordReply,
    Replay,
)
from tablee_protocol.record import Record
from tablee_server.features.history.store import MatchStore
from tablee_server.rooms.model.decision import require_game
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.room import Room
from tablee_server.rooms.store import RoomStore
from tablee_server.runtime.caller import Caller
from tablee_server.runtime.tasks import cooperatively


class HistoryService:
    def __init__(
        self,
        store: MatchStore,
        room_store: RoomStore,
        ratings_of: Callable[[str], Awaitable[list[OwnRating]]],
        games: Mapping[str, AnyGame],
    ) -> None:
        self._store = store
        self._room_store = room_store
        self._ratings_of = ratings_of
        self._games = games

    async def record(
        self, room: Room, member: Member, request: GetRecord, now: float
    ) -> RecordReply:
        match_id = await self._store.find(request.room, request.match)
        record = await self._store.record(match_id) if match_id else None
        if match_id is None or record is None:
            message = "No such match has finished in this room. Ask once it is over."
            raise Refusal(ErrorCode.WRONG_STATUS, message)
        return RecordReply(record=record, match_id=match_id)

    async def replay(self, caller: Caller, request: GetReplay) -> Replay:
        game, record, steps = await self.open(request.match_id)
        positions, index = [], 0
        async for state, events in steps:
            if index >= request.start:
                position = Position(
                    turn=game.turn(state),
                    view=game.open_view(state).model_dump(mode="json"),
                    events=tuple(event.model_dump(mode="json") for event in events),
                    scores=game.scores(state),
                )
                positions.append(position)
            index += 1
            if len(positions) == REPLAY_PAGE:
                break
        return Replay(
            match_id=request.match_id,
            record=None if request.start else record,
            summary=None if request.start else await self._store.summary(request.match_id),
            start=request.start,
            positions=tuple(positions),
        )

    async def open(self, match_id: str) -> tuple[AnyGame, Record, AsyncIterator[Step[Any]]]:
        record = await self._store.record(match_id)
        if record is None:
            message = "No finished match has this id. It may be in play, or have expired."
            raise Refusal(ErrorCode.NO_SUCH_MATCH, message, "match_id")
        game = require_game(self._games, record.game)
        if record.rules != game.rules:
            message = f"This server no longer has version {record.rules} of that game's rules."
            raise Refusal(ErrorCode.UNKNOWN_GAME, message)
        return game, record, cooperatively(steps_of(game, record))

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
        )
