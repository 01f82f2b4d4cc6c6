"""One connection's dealings with one room, which outlive any owner of that room."""

from tablee_protocol.errors import ErrorCode
from tablee_protocol.messages.envelope import Error, Ok, Reply, RoomRequest
from tablee_protocol.messages.seating import Claim, Join, Joined, Leave, Removed, Resume
from tablee_server.rooms.model.member import Member, Reattach

_REASONS: dict[str, str] = {ErrorCode.BARRED: "barred", ErrorCode.NOT_SEATED: "removed"}


class RemoteSubscription:
    __slots__ = ("member", "node", "number", "pending", "reattach", "resumed", "room")

    def __init__(self, member: Member, room: str) -> None:
        self.member, self.room = member, room
        self.node: str | None = None
        """The owner that it has been led to, if any."""
        self.number = 0
        """Its name there. Each arrival has a new one, so that late messages are for nobody."""
        self.pending: dict[int, RoomRequest] = {}
        self.resumed = 0
        """A pending `resume` that an older owner has answered `ok`, which names no seat."""
        self.reattach: Reattach | None = None
        """While the member is in the room: what puts it back there, under another owner."""

    @property
    def over(self) -> bool:
        return self.reattach is None and not self.pending

    def push(self, frame: bytes) -> None:
        if request := self.pending.pop(self.resumed, None):
            seat = self.member.codec.decode(frame)["seat"]
            self.answer(request, Joined(room=self.room, seat=seat))
        self.member.push(frame)

    def answer(self, request: RoomRequest, reply: Reply) -> None:
        if type(request) is Reattach:
            if type(reply) is Error and not is_temporary(reply) and self.reattach:
                removed = Removed(room=self.room, reason=_REASONS.get(reply.code, "closed"))
                self.member.push(self.member.codec.encode(removed))
                self.dismiss()
            return
        if isinstance(request, Join | Resume) and type(reply) is Joined:
            self.reattach = Reattach(room=self.room, watch=request.watch)
        elif type(request) is Leave and type(reply) is Ok:
            self.reattach = None
        elif type(request) is Claim and type(reply) is Ok and self.reattach:
            self.reattach = self.reattach.model_copy(update={"claimed": True})
        self.member.answer(request, reply)

    def answer_all(self, reply: Error) -> None:
        pending, self.pending = self.pending, {}
        for request in pending.values():
            self.answer(request, reply)

    def dismiss(self) -> None:
        self.reattach = None
        self.member.dismiss(self.room)


def is_temporary(reply: Error) -> bool:
    """Whether the same request may succeed later."""
    return reply.retry_ms is not None
