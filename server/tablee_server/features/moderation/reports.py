"""Files a player's report for the operator, with the room's recent chat."""

import secrets
from collections.abc import Callable

import structlog

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.envelope import Ok
from tablee_protocol.messages.talk import Report, Said
from tablee_server.features.moderation.store import FiledReport, ModerationStore
from tablee_server.rooms.model.decision import OK, require_joined
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.room import Room, Seat
from tablee_server.runtime.clock import Clock

log = structlog.get_logger(__name__)


class ReportService:
    def __init__(
        self, store: ModerationStore, chat_lines: Callable[[str], tuple[Said, ...]], clock: Clock
    ) -> None:
        self._store = store
        self._chat_lines = chat_lines
        self._clock = clock

    async def file(self, room: Room, member: Member, request: Report, now: float) -> Ok:
        lines = self._chat_lines(room.code)
        seated = (seat for seat in room.setup.occupied if not seat.bot)
        people: list[Said | Member | Seat] = [*lines, *room.presence.members, *seated]
        met = {person.player: person.name for person in people}
        # A host must not be able to silence a report by sending its author away.
        if member.player not in met and member.player not in room.setup.barred:
            require_joined(room, member)
        if request.player not in met:
            raise Refusal(ErrorCode.NO_SUCH_PLAYER, "No such person has been here.", "player")
        await self._store.file(
            FiledReport(
                id=secrets.token_hex(6),
                made=self._clock.date(),
                room=room.code,
                reporter=member.player,
                player=request.player,
                name=met[request.player],
                reason=request.reason,
                chat=lines,
            )
        )
        log.info("report filed", room=room.code, player=request.player)
        return OK
