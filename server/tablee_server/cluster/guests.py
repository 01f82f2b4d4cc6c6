"""The members of this node's rooms, as it knows them: by letters."""

from collections.abc import Iterable
from typing import get_args

from pydantic import ValidationError

from tablee_protocol.codecs import CODECS
from tablee_protocol.messages import AnyRequest
from tablee_protocol.messages.envelope import Error, Ok, Reply, Request, RoomRequest
from tablee_server.cluster.bus import Bus
from tablee_server.cluster.letters import Answer, Arrive, Ask, Depart, Dismiss, Evict, Push, ToOwner
from tablee_server.faults import Unavailable
from tablee_server.rooms.member import Internal, Reattach, Rooms

_REQUESTS: dict[str, type[RoomRequest]] = {
    model.model_fields["type"].default: model
    for model in get_args(Internal | AnyRequest)
    if issubclass(model, RoomRequest)
}


def _model_of(ask: Ask) -> type[RoomRequest]:
    # Two requests travel as `resume`, and only a client's repeats its type among its fields.
    return Reattach if ask.type == "resume" and "type" not in ask.request else _REQUESTS[ask.type]


class Guest:
    """To its room, a member like any other."""

    __slots__ = ("_bus", "codec", "name", "node", "player", "room", "visit")

    def __init__(self, bus: Bus, node: str, arrival: Arrive) -> None:
        self._bus, self.node = bus, node
        self.visit, self.room, self.player, self.name, codec = arrival
        self.codec = CODECS[codec]

    def answer(self, request: Request, reply: Reply) -> None:
        assert isinstance(request.id, int)
        self.reply(request.id, reply)

    def reply(self, number: int, reply: Reply) -> None:
        fields = None if type(reply) is Ok else reply.model_dump(mode="json")
        self._bus.send(self.node, Answer(self.visit, number, fields))

    def push(self, frame: bytes) -> None:
        # All of a room's watchers get the same frame, and it travels to each node once.
        last = self._bus.last_unsent(self.node)
        if type(last) is Push and last.frame is frame:
            last.visits.append(self.visit)
        else:
            self._bus.send(self.node, Push([self.visit], frame))

    def dismiss(self, code: str) -> None:
        self._bus.send(self.node, Dismiss(self.visit))


class Guests:
    def __init__(self, rooms: Rooms, bus: Bus) -> None:
        self._rooms = rooms
        self._bus = bus
        self._all: dict[tuple[str, int], Guest] = {}
        self._by_room: dict[str, set[Guest]] = {}

    def receive(self, node: str, letter: ToOwner) -> None:
        guest = self._all.get((node, letter.visit))
        match letter:
            case Ask() if guest:
                self._serve(guest, letter)
            case Ask():
                self._bus.send(node, Evict(letter.visit))
            case Arrive():
                guest = self._all[node, letter.visit] = Guest(self._bus, node, letter)
                self._by_room.setdefault(guest.room, set()).add(guest)
            case Depart() if guest:
                self._forget(guest)

    def evict_from(self, code: str) -> None:
        self._evict(self._by_room.get(code, ()))

    def evict_those_of(self, node: str) -> set[str]:
        """Gives the rooms that they were in."""
        guests = [guest for guest in self._all.values() if guest.node == node]
        self._evict(guests)
        return {guest.room for guest in guests}

    def _serve(self, guest: Guest, ask: Ask) -> None:
        try:
            request = _model_of(ask).model_validate(ask.request | {"id": ask.number})
        except (KeyError, ValidationError):
            guest.reply(ask.number, Error.of(Unavailable("the request is from a newer node")))
        else:
            self._rooms.submit(guest, request)

    def _evict(self, guests: Iterable[Guest]) -> None:
        """Their nodes are always told, so it does no harm to take a live node for dead."""
        for guest in list(guests):
            self._bus.send(guest.node, Evict(guest.visit))
            self._forget(guest)

    def _forget(self, guest: Guest) -> None:
        del self._all[guest.node, guest.visit]
        self._by_room[guest.room].remove(guest)
        if not self._by_room[guest.room]:
            del self._by_room[guest.room]
        self._rooms.drop(guest, guest.room)
