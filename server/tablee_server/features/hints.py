"""Tells a player what the hard bot would do in their place."""

from collections.abc import Awaitable, Callable
from typing import Any

from tablee_engine.game import AnyGame
from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.play import GetHint, Hint
from tablee_server.config.settings import Settings
from tablee_server.rooms.model.decision import require_match, require_seat, require_turn
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.room import Room
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.rate_limiter import RateLimiter


class HintService:
    def __init__(
        self,
        think_hard: Callable[[AnyGame, Any, int], Awaitable[Any]],
        settings: Settings,
        clock: Clock,
    ) -> None:
        self._think_hard = think_hard
        self._rate = RateLimiter("hints", settings.limit(settings.hints_per_minute), 60, clock)

    async def hint(self, room: Room, member: Member, request: GetHint, now: float) -> Hint:
        seat, match = require_seat(room, member), require_match(room)
        if not room.setup.hints:
            raise Refusal(ErrorCode.NOT_ALLOWED, "The host has not allowed hints in this room.")
        require_turn(room, seat)
        self._rate.take(member.player)
        action = await self._think_hard(room.game, match.state, seat)
        return Hint(room=room.code, seq=room.seq, action=action.model_dump(mode="json"))
