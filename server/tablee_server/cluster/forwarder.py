"""Carries this node's requests to the owners of their rooms, this node among them."""

import asyncio
import itertools
from collections.abc import Callable
from dataclasses import dataclass, field

import structlog

from tablee_protocol.errors import Refusal
from tablee_protocol.messages import REPLIES
from tablee_protocol.messages.envelope import Error, Reply, RoomRequest
from tablee_protocol.messages.seating import Resume
from tablee_server.cluster.bus import Bus
from tablee_server.cluster.messages import (
    Answer,
    Arrive,
    Ask,
    Depart,
    Dismiss,
    Echo,
    Evict,
    Push,
    Revoke,
    ToSubscriber,
)
from tablee_server.cluster.ownership import Ownership
from tablee_server.cluster.subscription import Pending, RemoteSubscription, is_temporary
from tablee_server.rooms.interfaces import OnReply
from tablee_server.rooms.model.commands import Reattach
from tablee_server.rooms.model.decision import OK, no_such_room
from tablee_server.rooms.model.member import Member
from tablee_server.runtime.caller import TokenReplaced
from tablee_server.runtime.errors import RETRY_SECONDS, Unavailable
from tablee_server.runtime.tasks import Tasks

log = structlog.get_logger(__name__)

_UNAVAILABLE = Error.of(Unavailable())


@dataclass(slots=True)
class _RemoteRoom:
    """Kept for as long as it has subscriptions, so that no request but the first costs a query."""

    owner: str | None = None
    locating: bool = False
    subscriptions: dict[Member, RemoteSubscription] = field(default_factory=dict)


class Forwarder:
    """The `Dispatcher` of a cluster."""

    def __init__(self, ownership: Ownership, bus: Bus, tasks: Tasks) -> None:
        self._ownership = ownership
        self._bus = bus
        self._tasks = tasks
        self._rooms: dict[str, _RemoteRoom] = {}
        self._by_number: dict[int, RemoteSubscription] = {}
        self._waiting: set[RemoteSubscription] = set()
        """Those in a room whose owner was out of reach."""
        self.unreachable: dict[str, bool] = {}
        """Owners that don't listen, each with whether that was seen again since the last echo."""
        self._numbers = itertools.count(1)

    def submit(self, member: Member, request: RoomRequest, on_reply: OnReply) -> None:
        code = request.room
        room = self._rooms.get(code) or self._rooms.setdefault(code, _RemoteRoom())
        sub = room.subscriptions.get(member) or room.subscriptions.setdefault(
            member, RemoteSubscription(member, code)
        )
        sub.pending[number := next(self._numbers)] = Pending(request, on_reply)
        if sub.node:
            self._bus.send(sub.node, _ask(sub, number, request))
        else:
            self._forward(sub)

    def disconnect(self, member: Member, code: str) -> None:
        if (room := self._rooms.get(code)) and (sub := room.subscriptions.get(member)):
            sub.reattach = None
            self._discard_if_over(sub)

    def receive(self, node: str, message: ToSubscriber) -> None:
        for number in (
            message.subscriptions if isinstance(message, Push) else (message.subscription,)
        ):
            if (sub := self._by_number.get(number)) is None:
                self._bus.send(node, Depart(number))
                continue
            match message:
                case Push():
                    sub.push(message.frame)
                case Answer():
                    self._answered(sub, message)
                case Dismiss():
                    sub.dismiss()
                    self._discard_if_over(sub)
                case Evict():
                    if (room := self._rooms[sub.room]).owner == node:
                        room.owner = None
                    self._interrupt(sub)
                    self._resume(sub)

    def on_token_replaced(self, event: TokenReplaced) -> None:
        """A room's owner can't tell which of the player's connections had the old token."""

        def revoke() -> None:
            for sub in self._by_number.values():
                if sub.node and sub.member.player == event.player and sub.member.expelled:
                    self._bus.send(sub.node, Revoke(sub.number))

        # By then their sessions have heard of it too.
        asyncio.get_running_loop().call_soon(revoke)

    def unheard(self, node: str) -> None:
        """It may still have its lease, so there is no use yet in asking who owns its rooms."""
        if node in self.unreachable:
            self.unreachable[node] = True
            return
        for sub in [sub for sub in self._by_number.values() if sub.node == node]:
            self.unreachable[node] = True
            self._interrupt(sub)
        if node in self.unreachable:
            log.warning("a room's owner is not listening on this bus", node=node)

    def lose(self, lost: Callable[[str], bool]) -> None:
        """Start afresh with the rooms of these nodes."""
        self.unreachable = {
            node: again for node, again in self.unreachable.items() if not lost(node)
        }
        for room in self._rooms.values():
            if room.owner and lost(room.owner):
                room.owner = None
        for sub in [s for s in self._by_number.values() if s.node and lost(s.node)]:
            self._interrupt(sub)
        self._resume_waiting()

    async def keep_resuming(self) -> None:
        while True:
            await asyncio.sleep(RETRY_SECONDS)
            self.unreachable = {node: False for node, again in self.unreachable.items() if again}
            for node in self.unreachable:
                self._bus.send(node, Echo())
            self._resume_waiting()

    def _resume_waiting(self) -> None:
        for sub in list(self._waiting):
            self._resume(sub)

    def _resume(self, sub: RemoteSubscription) -> None:
        if sub in self._waiting:
            self._forward(sub)

    def _forward(self, sub: RemoteSubscription) -> None:
        room = self._rooms[sub.room]
        if room.owner:
            self._subscribe(sub, room.owner)
        elif not room.locating:
            room.locating = True
            self._tasks.spawn(self._locate(sub.room, room))

    async def _locate(self, code: str, room: _RemoteRoom) -> None:
        failure = no_such_room()
        try:
            if found := await self._ownership.locate(code):
                room.owner = found[0]
        except Refusal as refusal:
            failure = refusal
        except Exception as error:
            log.error("a room could not be located", room=code, exc_info=error)
            failure = Unavailable()
        room.locating = False
        for sub in [sub for sub in room.subscriptions.values() if sub.node is None]:
            if room.owner:
                self._subscribe(sub, room.owner)
            else:
                self._reattach_first(sub)
                sub.answer_all(Error.of(failure))
                self._discard_if_over(sub)

    def _subscribe(self, sub: RemoteSubscription, node: str) -> None:
        if node in self.unreachable:
            self._interrupt(sub)
            return
        member = sub.member
        if member.expelled:
            # The owner heard of it before this arrival, and would not know.
            sub.answer_all(Error.of(member.expelled.refusal()))
            self._discard_if_over(sub)
            return
        sub.node, sub.number = node, next(self._numbers)
        self._by_number[sub.number] = sub
        self._waiting.discard(sub)
        who = member.player, member.name, member.codec.subprotocol, member.local, member.address
        self._bus.send(node, Arrive(sub.number, sub.room, *who))
        self._reattach_first(sub)
        for number, (request, _) in sub.pending.items():
            self._bus.send(node, _ask(sub, number, request))

    def _reattach_first(self, sub: RemoteSubscription) -> None:
        if sub.reattach:
            sub.pending = {
                next(self._numbers): Pending(sub.reattach, sub.reattached),
                **sub.pending,
            }

    def _answered(self, sub: RemoteSubscription, answer: Answer) -> None:
        fields = answer.reply
        reply: Reply = OK if fields is None else REPLIES[fields["type"]].model_validate(fields)
        if reply is OK and type(sub.pending[answer.number].request) is Resume:
            sub.resumed = answer.number
            return
        pending = sub.pending.pop(answer.number)
        sub.answer(pending, reply)
        if type(pending.request) is Reattach and type(reply) is Error and is_temporary(reply):
            self._interrupt(sub)
        else:
            self._discard_if_over(sub)

    def _interrupt(self, sub: RemoteSubscription) -> None:
        self._depart(sub)
        sub.answer_all(_UNAVAILABLE)
        if sub.reattach:
            self._waiting.add(sub)
        self._discard_if_over(sub)

    def _depart(self, sub: RemoteSubscription) -> None:
        if sub.node:
            self._bus.send(sub.node, Depart(sub.number))
            del self._by_number[sub.number]
            sub.node = None

    def _discard_if_over(self, sub: RemoteSubscription) -> None:
        room = self._rooms.get(sub.room)
        if sub.over and room and room.subscriptions.get(sub.member) is sub:
            self._depart(sub)
            self._waiting.discard(sub)
            del room.subscriptions[sub.member]
            if not room.subscriptions:
                del self._rooms[sub.room]


def _ask(sub: RemoteSubscription, number: int, request: RoomRequest) -> Ask:
    # `configure` tells a field that is null from one that was left out.
    fields = request.model_dump(exclude_unset=True)
    if isinstance(request, Resume):
        # An older owner takes it for a `Reattach`, whose `watch` has no default.
        fields |= {"type": request.type, "watch": request.watch}
    return Ask(sub.number, number, request.type, fields)
