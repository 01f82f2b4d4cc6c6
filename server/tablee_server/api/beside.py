"""The services that need to see a live room. They run where it runs, and never change it."""

from collections.abc import Awaitable
from dataclasses import dataclass

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.envelope import Reply, RoomRequest
from tablee_protocol.messages.matches import GetRecord
from tablee_protocol.messages.play import GetHint, Hint
from tablee_protocol.messages.talk import GetChat, Report, Say
from tablee_server.features.bots import BotService
from tablee_server.features.chat import ChatService
from tablee_server.features.history.archive import Archive
from tablee_server.features.lobby import LobbyService
from tablee_server.features.ratings.service import RatingService
from tablee_server.rooms.model.decision import require_match, require_seat, require_turn
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.room import Room
from tablee_server.runtime.rate_limiter import RateLimiter
from tablee_server.runtime.replies import answer_with
from tablee_server.runtime.tasks import Tasks

LINGER_SECONDS = 2
CHAT_LINGER_SECONDS = 30
"""Chat is not stored, and should outlast a reload."""


@dataclass(frozen=True)
class RoomServices:
    chats: ChatService
    lobbies: LobbyService
    archive: Archive
    ratings: RatingService
    bots: BotService
    hints: RateLimiter
    tasks: Tasks

    def serve(self, room: Room, member: Member, request: RoomRequest) -> None:
        work: Awaitable[Reply]
        match request:
            case Say():
                return self.chats.say(room, member, request)
            case GetChat():
                return member.answer(request, self.chats.recent(room, member))
            case Report():
                work = self.chats.report(room, member, request)
            case GetRecord():
                work = self.archive.record(request)
            case GetHint():
                work = self._hint(room, member)
            case _:
                raise NotImplementedError(request.type)
        return self.tasks.spawn(answer_with(member, request, work))

    def changed(self, room: Room) -> None:
        self.lobbies.show(room.code, room)
        if room.match and room.match.rated and room.match.result:
            self.tasks.spawn(self.ratings.catch_up())

    def linger(self, code: str) -> float:
        return CHAT_LINGER_SECONDS if self.chats.has_lines(code) else LINGER_SECONDS

    def unloaded(self, code: str) -> None:
        self.lobbies.show(code, None)
        self.chats.forget(code)

    async def _hint(self, room: Room, member: Member) -> Hint:
        seat, match = require_seat(room, member), require_match(room)
        if not room.setup.hints:
            raise Refusal(ErrorCode.NOT_ALLOWED, "The host has not allowed hints in this room.")
        require_turn(room, seat)
        self.hints.take(member.player)
        action = await self.bots.think_hard(room.game, match.state, seat)
        return Hint(room=room.code, seq=room.seq, action=action.model_dump(mode="json"))
