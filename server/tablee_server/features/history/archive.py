"""Looking back: records, replays and a player's history."""

from collections.abc import AsyncIterator
from typing import Any

from tablee_engine.game import AnyGame, Step
from tablee_engine.records.replay import steps_of
from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.limits import REPLAY_PAGE
from tablee_protocol.messages.hall import GetLeaderboard, Leaderboard
from tablee_protocol.messages.matches import (
    GetRecord,
    GetReplay,
    History,
    OwnRoom,
    Position,
    RecordReply,
    Replay,
)
from tablee_protocol.record import Record
from tablee_server.db.stores import Stores
from tablee_server.rooms.model.decision import require_game
from tablee_server.rooms.model.room import RoomConfig
from tablee_server.runtime.tasks import cooperatively


class Archive:
    def __init__(self, stores: Stores, config: RoomConfig) -> None:
        self._stores = stores
        self._config = config

    async def record(self, request: GetRecord) -> RecordReply:
        match_id = await self._stores.matches.find(request.room, request.match)
        record = await self._stores.matches.record(match_id) if match_id else None
        if match_id is None or record is None:
            message = "No such match has finished in this room. Ask once it is over."
            raise Refusal(ErrorCode.WRONG_STATUS, message)
        return RecordReply(record=record, match_id=match_id)

    async def replay(self, request: GetReplay) -> Replay:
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
            start=request.start,
            positions=tuple(positions),
        )

    async def open(self, match_id: str) -> tuple[AnyGame, Record, AsyncIterator[Step[Any]]]:
        record = await self._stores.matches.record(match_id)
        if record is None:
            message = "No finished match has this id. It may be in play, or have expired."
            raise Refusal(ErrorCode.NO_SUCH_MATCH, message, "match_id")
        game = require_game(self._config, record.game)
        if record.rules != game.rules:
            message = f"This server no longer has version {record.rules} of that game's rules."
            raise Refusal(ErrorCode.UNKNOWN_GAME, message)
        return game, record, cooperatively(steps_of(game, record))

    async def history(self, player: str) -> History:
        rooms = []
        for code, setup in (await self._stores.rooms.seated_in(player)).items():
            names = tuple(seat.name for seat in setup.seats)
            rooms.append(OwnRoom(room=code, game=setup.game, status=setup.status, players=names))
        return History(
            rooms=tuple(rooms),
            matches=tuple(await self._stores.matches.played_by(player)),
            ratings=tuple(await self._stores.ratings.of(player)),
        )

    async def leaderboard(self, request: GetLeaderboard) -> Leaderboard:
        game = require_game(self._config, request.game)
        return Leaderboard(game=game.id, standings=tuple(await self._stores.ratings.best(game.id)))
