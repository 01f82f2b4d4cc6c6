"""One connection's requests to a room and its place there, which outlive any owner of that room."""

from typing import NamedTuple

from tablee_protocol.errors import ErrorCode
from tablee_protocol.messages.envelope import Error, Ok, Reply, RoomRequest
from tablee_protocol.messages.seating import Claim, Joined, Leave, Reclaim, Removed
from tablee_server.rooms.interfaces import OnReply
from tablee_server.rooms.model.commands import Reattach
from tablee_server.rooms.model.member import Member

_REASONS: dict[str, str] = {ErrorCode.BARRED: "barred", ErrorCode.NOT_SEATED: "removed"}


class Pending(NamedTuple):
    request: RoomRequest
    on_reply: OnReply


class RemoteSubscription:
    __slots__ = ("member", "node", "number", "pending", "reattach", "resumed", "room")

    def __init__(self, member: Member, room: str) -> None:
        self.member, self.room = member, room
        self.node: str | None = None
        """The owner that it is subscribed at, if any."""
        self.number = 0
        """Its name there. Each arrival has a new one, so that late messages are for nobody."""
        self.pending: dict[int, Pending] = {}
        self.resumed = 0
        """A pending `resume` that an older owner has answered `ok`, which names no seat."""
        self.reattach: Reattach | None = None
        """While the member is in the room: what puts it back there, under another owner."""

    @property
    def over(self) -> bool:
        return self.reattach is None and not self.pending

    def push(self, frame: bytes) -> None:
        if pending := self.pending.pop(self.resumed, None):
            seat = self.member.codec.decode(frame)["seat"]
            self.answer(pending, Joined(room=self.room, seat=seat))
        self.member.push(frame)

    def reattached(self, reply: Reply) -> None:
        if type(reply) is Error and not is_temporary(reply) and self.reattach:
            removed = Removed(room=self.room, reason=_REASONS.get(reply.code, "closed"))
            self.member.push(self.member.codec.encode(removed))
            self.dismiss()

    def answer(self, pending: Pending, reply: Reply) -> None:
        request = pending.request
        if type(reply) is Joined:
            self.reattach = Reattach(room=self.room, watch=reply.seat is None)
        elif type(request) is Leave and type(reply) is Ok:
            self.reattach = None
        elif isinstance(request, Claim | Reclaim) and type(reply) is Ok and self.reattach:
            self.reattach = self.reattach.model_copy(update={"claimed": True})
        pending.on_reply(reply)

    def answer_all(self, reply: Error) -> None:
        waiting, self.pending = self.pending, {}
        for pending in waiting.values():
            self.answer(pending, reply)

    def dismiss(self) -> None:
        self.reattach = None
        self.member.dismiss(self.room)


def is_temporary(reply: Error) -> bool:
    """Whether the same request may succeed later."""
    return reply.retry_ms is not None
