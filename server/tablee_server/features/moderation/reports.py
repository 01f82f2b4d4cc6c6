"""Files a player's report for the operator, with the room's recent chat."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace

import structlog

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.envelope import Ok
from tablee_protocol.messages.talk import Report, Said
from tablee_server.db.database import Statement
from tablee_server.features.moderation.cache import ModerationCache
from tablee_server.features.moderation.report_store import FiledReport, ReportStore, dismissing
from tablee_server.rooms.model.decision import OK, require_joined
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.room import Room, Seat
from tablee_server.runtime import metrics
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import Conflict

log = structlog.get_logger(__name__)

LINES_AT_EACH_END = 50
"""What a repeated report keeps of its chat, so that a flood can't push the first lines out."""
REASONS_LENGTH = 600
"""From this, it takes no further reason."""


class ReportService:
    def __init__(
        self,
        store: ReportStore,
        cache: ModerationCache,
        chat_lines: Callable[[str], tuple[Said, ...]],
        clock: Clock,
    ) -> None:
        self._store = store
        self._cache = cache
        self._chat_lines = chat_lines
        self._clock = clock
        cache.loaders.append(self._count)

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
        subject = f"{room.code} {member.player} {request.player}"
        report = FiledReport(
            id=hashlib.sha256(subject.encode()).hexdigest()[:12],
            made=self._clock.date(),
            room=room.code,
            reporter=member.player,
            player=request.player,
            name=met[request.player],
            reason=request.reason,
            chat=lines,
        )
        if earlier := await self._store.find(report.id):
            report = _merged(earlier, report)
            if earlier.closed and _complaint(report) == _complaint(earlier):
                return OK
        await self._store.file(report)
        if not earlier or earlier.closed:
            metrics.OPEN_REPORTS.inc()
            log.info("report filed", room=room.code, player=request.player)
        return OK

    async def dismiss(self, report: str, *also: Statement) -> None:
        try:
            await self._cache.write(dismissing(report), *also)
        except Conflict:
            raise Refusal(ErrorCode.BAD_REQUEST, "No report has this id.") from None

    async def _count(self) -> None:
        metrics.OPEN_REPORTS.set(await self._store.count_open())


def _merged(earlier: FiledReport, later: FiledReport) -> FiledReport:
    known = set(map(_line_key, earlier.chat))
    chat: Sequence[Said] = [*earlier.chat, *(s for s in later.chat if _line_key(s) not in known)]
    if len(chat) > 2 * LINES_AT_EACH_END:
        chat = [*chat[:LINES_AT_EACH_END], *chat[-LINES_AT_EACH_END:]]
    # While it is open, the name that was reported is evidence.
    name = later.name if earlier.closed else earlier.name
    reason = earlier.reason or later.reason
    if reason and later.reason and later.reason not in reason and len(reason) < REASONS_LENGTH:
        reason = f"{reason} / {later.reason}"
    return replace(later, name=name, reason=reason, chat=chat)


def _complaint(report: FiledReport) -> object:
    """A closed report opens again only if there is something new to complain of."""
    theirs = [_line_key(said) for said in report.chat if said.player == report.player]
    return report.reason, theirs


def _line_key(said: Said) -> object:
    return said.at, said.player, said.text, said.reaction
