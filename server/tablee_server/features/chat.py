"""Chat and reactions in a room. They are kept only in memory."""

from collections import deque
from collections.abc import Callable

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.talk import Chat, ChatChanged, GetChat, Said, Say
from tablee_server.config.settings import Settings
from tablee_server.rooms.events import RoomChanged, RoomUnloaded
from tablee_server.rooms.model.decision import Decision, require_joined
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.permissions import may_write
from tablee_server.rooms.model.room import ERASED_NAME, Room
from tablee_server.runtime.caller import Expelled, NameChanged, push_to_all
from tablee_server.runtime.clock import Clock, Timer
from tablee_server.runtime.events import EventBus
from tablee_server.runtime.rate_limiter import RateLimiter

LINES_KEPT = 50
KEPT_SECONDS = 30
"""After their room has left memory, so that they outlast a reload."""


class ChatService:
    def __init__(
        self,
        require_may_write: Callable[[str, str, str], None],
        running_here: Callable[[str], Room | None],
        events: EventBus,
        settings: Settings,
        clock: Clock,
    ) -> None:
        self._require_may_write = require_may_write
        self._running_here = running_here
        self._clock = clock
        self._rate = RateLimiter("messages", settings.limit(settings.says_per_minute), 60, clock)
        self._lines: dict[str, deque[Said]] = {}
        self._expiring: dict[str, Timer] = {}
        events.subscribe(RoomChanged, self._on_room_changed)
        events.subscribe(RoomUnloaded, self._on_room_unloaded)
        events.subscribe(Expelled, self._on_expelled)
        events.subscribe(NameChanged, self._on_name_changed)

    def say(self, room: Room, member: Member, request: Say, now: float) -> Decision:
        require_joined(room, member)
        if request.text is not None and not may_write(room, member):
            raise Refusal(ErrorCode.NOT_ALLOWED, "Only reactions are allowed here.", "text")
        self._rate.take((room.code, member.player))
        if request.text is not None:
            self._require_may_write(member.player, request.text, "text")
        said = Said(
            room=room.code,
            player=member.player,
            name=member.name,
            text=request.text,
            reaction=request.reaction,
            at=self._clock.date(),
        )
        self._lines.setdefault(room.code, deque(maxlen=LINES_KEPT)).append(said)
        return Decision(room, notice=said)

    def recent(self, room: Room, member: Member, request: GetChat, now: float) -> Chat:
        require_joined(room, member)
        return Chat(room=room.code, lines=self.lines(room.code))

    def lines(self, code: str) -> tuple[Said, ...]:
        return tuple(self._lines.get(code, ()))

    def _on_room_changed(self, event: RoomChanged) -> None:
        if timer := self._expiring.pop(event.room.code, None):
            timer.cancel()

    def _on_room_unloaded(self, event: RoomUnloaded) -> None:
        def expire() -> None:
            del self._lines[event.code], self._expiring[event.code]

        if event.code in self._lines and event.code not in self._expiring:
            self._expiring[event.code] = self._clock.call_later(KEPT_SECONDS, expire)

    def _on_expelled(self, event: Expelled) -> None:
        self._amend(event.target, ERASED_NAME if event.why == "forgotten" else None)

    def _on_name_changed(self, event: NameChanged) -> None:
        if event.imposed:
            self._amend(event.player, event.name)

    def _amend(self, player: str, name: str | None) -> None:
        """Their lines take this name or, with none, are removed."""
        for code, lines in self._lines.items():
            if not any(said.player == player and said.name != name for said in lines):
                continue
            amended = tuple(
                said.model_copy(update={"name": name}) if said.player == player else said
                for said in lines
                if name or said.player != player
            )
            self._lines[code] = deque(amended, LINES_KEPT)
            if room := self._running_here(code):
                push_to_all(room.presence.members, ChatChanged(room=code, lines=amended))
