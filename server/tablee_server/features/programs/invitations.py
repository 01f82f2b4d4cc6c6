"""A host's invitation, from `invite` to the program's `accept`. It holds no seat meanwhile."""

import asyncio
from collections.abc import Awaitable
from typing import NamedTuple

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.envelope import Error, Reply
from tablee_protocol.messages.programs import Accept, Invite
from tablee_server.features.programs.bookings import Bookings
from tablee_server.features.programs.directory import ProgramDirectory
from tablee_server.features.programs.release import is_present
from tablee_server.rooms.events import RoomChanged
from tablee_server.rooms.model import permissions, seating
from tablee_server.rooms.model.decision import OK, Decision
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.room import Room
from tablee_server.runtime.clock import Clock, Timer
from tablee_server.runtime.errors import rate_limited
from tablee_server.runtime.events import EventBus

ANSWER_SECONDS = 10


class _Invitation(NamedTuple):
    game: str
    reply: asyncio.Future[Reply]
    timer: Timer


class InvitationService:
    def __init__(
        self, directory: ProgramDirectory, bookings: Bookings, events: EventBus, clock: Clock
    ) -> None:
        self._directory, self._bookings, self._clock = directory, bookings, clock
        self._open: dict[str, dict[str, _Invitation]] = {}
        """By room, and then by program."""
        events.subscribe(RoomChanged, self._on_room_changed)

    def invite(
        self, room: Room, member: Member, request: Invite, now: float
    ) -> Reply | Awaitable[Reply]:
        code, player, game = room.code, request.player, room.setup.game
        permissions.invite(room, member, player)
        if is_present(room, player):
            return OK
        if player not in self._open.get(code, {}):
            self._require_available(room, player, member.address)
            silence = Refusal(ErrorCode.NO_ANSWER, "That program did not answer.", "player")
            timer = self._clock.call_later(ANSWER_SECONDS, lambda: self._end(code, player, silence))
            reply = asyncio.get_running_loop().create_future()
            self._open.setdefault(code, {})[player] = _Invitation(game, reply, timer)
            self._bookings.add_invitation(room, player, member.address)
        return asyncio.shield(self._open[code][player].reply)

    def accept(self, room: Room, member: Member, request: Accept, now: float) -> Decision:
        player = member.player
        kept = any(s.player == player and s.invited and not s.gone for s in room.setup.seats)
        if not (kept or player in self._open.get(room.code, {})):
            raise Refusal(ErrorCode.NOT_ALLOWED, "You are not invited to this room, or no longer.")
        try:
            return seating.join_invited(room, member, now)
        except Refusal as refusal:
            self._end(room.code, player, refusal)
            raise

    def _require_available(self, room: Room, player: str, address: str) -> None:
        if (listing := self._directory.listing_of(player, room.setup.game)) is None:
            message = "No program with this id takes invitations to this game now. Ask programs."
            raise Refusal(ErrorCode.NO_SUCH_PLAYER, message, "player")
        counted = any(booking.room == room.code for booking in self._directory.served(listing))
        if not (counted or self._directory.has_room(listing, address)):
            refusal = rate_limited("rooms for that program", 60)
            raise Refusal(refusal.code, refusal.message, "player", refusal.retry_ms)

    def _on_room_changed(self, event: RoomChanged) -> None:
        room = event.room
        for player, invitation in list(self._open.get(room.code, {}).items()):
            if is_present(room, player):
                self._end(room.code, player, None)
            elif invitation.game != room.setup.game:
                changed = Refusal(ErrorCode.WRONG_STATUS, "The room's game has changed meanwhile.")
                self._end(room.code, player, changed)

    def _end(self, code: str, player: str, refusal: Refusal | None) -> None:
        if invitation := self._open.get(code, {}).pop(player, None):
            if not self._open[code]:
                del self._open[code]
            invitation.timer.cancel()
            invitation.reply.set_result(Error.of(refusal) if refusal else OK)
            self._bookings.end_invitation(code, player)
