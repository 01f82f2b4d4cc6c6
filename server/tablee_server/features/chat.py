"""Talk in a room. It is kept only in memory, unless someone reports it."""

import secrets
from collections import deque

import structlog

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.envelope import Ok
from tablee_protocol.messages.talk import Chat, Report, Said, Say
from tablee_server.config.settings import Settings
from tablee_server.features.moderation.store import FiledReport, ModerationStore
from tablee_server.rooms.model.decision import OK, require_joined
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.pushes import broadcast
from tablee_server.rooms.model.room import Room, Seat
from tablee_server.rooms.model.seating import ERASED_NAME
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.events import EventBus, Expelled, Item
from tablee_server.runtime.rate_limiter import RateLimiter

log = structlog.get_logger(__name__)

LINES_KEPT = 50


class ChatService:
    def __init__(
        self, store: ModerationStore, news: EventBus, settings: Settings, clock: Clock
    ) -> None:
        self._store = store
        self._clock = clock
        self._free_text = settings.free_text
        self._says = RateLimiter("messages", settings.limit(settings.says_per_minute), 60, clock)
        self._lines: dict[str, deque[Said]] = {}
        news.listen(self._hear)

    def say(self, room: Room, member: Member, request: Say) -> None:
        require_joined(room, member)
        if request.text is not None and not (self._free_text and room.setup.free_text):
            raise Refusal(ErrorCode.NOT_ALLOWED, "Only reactions are allowed here.", "text")
        self._says.take((room.code, member.player))
        said = Said(
            room=room.code,
            player=member.player,
            name=member.name,
            text=request.text,
            reaction=request.reaction,
            at=self._clock.date(),
        )
        self._lines.setdefault(room.code, deque(maxlen=LINES_KEPT)).append(said)
        member.answer(request, OK)
        broadcast(room.presence.members, said)

    def recent(self, room: Room, member: Member) -> Chat:
        require_joined(room, member)
        return Chat(room=room.code, lines=tuple(self._lines.get(room.code, ())))

    async def report(self, room: Room, member: Member, request: Report) -> Ok:
        lines = tuple(self._lines.get(room.code, ()))
        people: list[Said | Member | Seat] = [*lines, *room.presence.members, *room.people]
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

    def has_lines(self, code: str) -> bool:
        return code in self._lines

    def forget(self, code: str) -> None:
        self._lines.pop(code, None)

    def _hear(self, item: Item) -> None:
        if isinstance(item, Expelled) and item.why == "forgotten":
            for lines in self._lines.values():
                for index in [at for at, said in enumerate(lines) if said.player == item.target]:
                    lines[index] = lines[index].model_copy(update={"name": ERASED_NAME})
