"""The members of this node's rooms, as it knows them: by messages."""

from collections.abc import Iterable
from typing import get_args

from pydantic import ValidationError

from tablee_protocol.codecs import CODECS
from tablee_protocol.messages import AnyRequest
from tablee_protocol.messages.envelope import Error, Ok, Reply, Request, RoomRequest
from tablee_server.cluster.bus import Bus
from tablee_server.cluster.messages import (
    Answer,
    Arrive,
    Ask,
    Depart,
    Dismiss,
    Evict,
    Push,
    ToOwner,
)
from tablee_server.rooms.model.member import Internal, Reattach, Rooms
from tablee_server.runtime.errors import Unavailable

_REQUESTS: dict[str, type[RoomRequest]] = {
    model.model_fields["type"].default: model
    for model in get_args(Internal | AnyRequest)
    if issubclass(model, RoomRequest)
}


def _model_of(ask: Ask) -> type[RoomRequest]:
    # Two requests travel as `resume`, and only a client's repeats its type among its fields.
    return Reattach if ask.type == "resume" and "type" not in ask.request else _REQUESTS[ask.type]


class RemoteMember:
    """To its room, a member like any other."""

    __slots__ = ("_bus", "codec", "name", "node", "player", "room", "subscription")

    def __init__(self, bus: Bus, node: str, arrival: Arrive) -> None:
        self._bus, self.node = bus, node
        self.subscription, self.room, self.player, self.name, codec = arrival
        self.codec = CODECS[codec]

    def answer(self, request: Request, reply: Reply) -> None:
        assert isinstance(request.id, int)
        self.reply(request.id, reply)

    def reply(self, number: int, reply: Reply) -> None:
        fields = None if type(reply) is Ok else reply.model_dump(mode="json")
        self._bus.send(self.node, Answer(self.subscription, number, fields))

    def push(self, frame: bytes) -> None:
        # All of a room's watchers get the same frame, and it travels to each node once.
        last = self._bus.last_unsent(self.node)
        if type(last) is Push and last.frame is frame:
            last.subscriptions.append(self.subscription)
        else:
            self._bus.send(self.node, Push([self.subscription], frame))

    def dismiss(self, code: str) -> None:
        self._bus.send(self.node, Dismiss(self.subscription))


class RemoteMembers:
    def __init__(self, rooms: Rooms, bus: Bus) -> None:
        self._rooms = rooms
        self._bus = bus
        self._all: dict[tuple[str, int], RemoteMember] = {}
        self._by_room: dict[str, set[RemoteMember]] = {}

    def receive(self, node: str, message: ToOwner) -> None:
        member = self._all.get((node, message.subscription))
        match message:
            case Ask() if member:
                self._serve(member, message)
            case Ask():
                self._bus.send(node, Evict(message.subscription))
            case Arrive():
                member = self._all[node, message.subscription] = RemoteMember(
                    self._bus, node, message
                )
                self._by_room.setdefault(member.room, set()).add(member)
            case Depart() if member:
                self._forget(member)

    def evict_from(self, code: str) -> None:
        self._evict(self._by_room.get(code, ()))

    def evict_those_of(self, node: str) -> set[str]:
        """Gives the rooms that they were in."""
        members = [member for member in self._all.values() if member.node == node]
        self._evict(members)
        return {member.room for member in members}

    def _serve(self, member: RemoteMember, ask: Ask) -> None:
        try:
            request = _model_of(ask).model_validate(ask.request | {"id": ask.number})
        except (KeyError, ValidationError):
            member.reply(ask.number, Error.of(Unavailable("the request is from a newer node")))
        else:
            self._rooms.submit(member, request)

    def _evict(self, members: Iterable[RemoteMember]) -> None:
        """Their nodes are always told, so it does no harm to take a live node for dead."""
        for member in list(members):
            self._bus.send(member.node, Evict(member.subscription))
            self._forget(member)

    def _forget(self, member: RemoteMember) -> None:
        del self._all[member.node, member.subscription]
        self._by_room[member.room].remove(member)
        if not self._by_room[member.room]:
            del self._by_room[member.room]
        self._rooms.drop(member, member.room)
