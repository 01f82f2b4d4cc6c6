"""Stands in, on a room's owner, for the connections that other nodes forward to it."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import cast

from pydantic import ValidationError

from tablee_protocol.codecs import CODECS
from tablee_protocol.messages import REQUESTS
from tablee_protocol.messages.envelope import Error, Ok, Reply, RoomRequest
from tablee_server.cluster.bus import Bus
from tablee_server.cluster.messages import (
    Answer,
    Arrive,
    Ask,
    Depart,
    Dismiss,
    Evict,
    Push,
    Revoke,
    ToOwner,
)
from tablee_server.rooms.interfaces import Dispatcher
from tablee_server.rooms.model.commands import Command
from tablee_server.rooms.model.member import Member
from tablee_server.runtime.budget import Budgets
from tablee_server.runtime.caller import Expelled, NameChanged
from tablee_server.runtime.errors import Unavailable
from tablee_server.runtime.events import EventBus


def _model_of(member: Member, ask: Ask) -> type[RoomRequest]:
    """Raises `KeyError`. A command may have the same `type` as a client's request."""
    # Of the two that travel as `resume`, only a client's repeats its type among its fields.
    if not member.name or (ask.type == "resume" and "type" not in ask.request):
        return {c.model_fields["type"].default: c for c in Command.__subclasses__()}[ask.type]
    return cast(type[RoomRequest], REQUESTS[ask.type])


class RemoteMember:
    """To its room, a member like any other."""

    __slots__ = (
        "_bus",
        "address",
        "codec",
        "expelled",
        "local",
        "name",
        "node",
        "player",
        "room",
        "subscription",
    )

    def __init__(self, bus: Bus, node: str, arrival: Arrive) -> None:
        self._bus, self.node = bus, node
        self.subscription, self.room, self.player, self.name, codec, self.local, self.address = (
            arrival
        )
        self.codec = CODECS[codec]
        self.expelled: Expelled | None = None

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
    def __init__(self, rooms: Dispatcher, bus: Bus, budgets: Budgets, events: EventBus) -> None:
        self._budgets = budgets
        self._rooms = rooms
        self._bus = bus
        self._all: dict[tuple[str, int], RemoteMember] = {}
        self._by_room: dict[str, set[RemoteMember]] = {}
        events.subscribe(Expelled, self._on_expelled)
        events.subscribe(NameChanged, self._on_name_changed)

    def receive(self, node: str, message: ToOwner) -> None:
        member = self._all.get((node, message.subscription))
        match message:
            case Ask() if member:
                self._in_turn(member, partial(self._serve, member, message))
            case Ask():
                self._bus.send(node, Evict(message.subscription))
            case Arrive():
                member = self._all[node, message.subscription] = RemoteMember(
                    self._bus, node, message
                )
                self._by_room.setdefault(member.room, set()).add(member)
            case Revoke() if member:
                member.expelled = Expelled(target=member.player, why="token_replaced")
            case Depart() if member:
                self._in_turn(member, partial(self._forget, member))

    def evict_from(self, code: str) -> None:
        self._evict(self._by_room.get(code, ()))

    def evict_those_of(self, node: str) -> set[str]:
        """Gives the rooms that they were in."""
        members = [member for member in self._all.values() if member.node == node]
        self._evict(members)
        return {member.room for member in members}

    def _in_turn(self, member: RemoteMember, work: Callable[[], None]) -> None:
        """An address has a budget on each node that works for it."""

        def unless_evicted() -> None:
            if self._all.get((member.node, member.subscription)) is member:
                work()

        # A command must not wait behind the requests of whoever it is about.
        self._budgets.of(member.address if member.name else "").run(unless_evicted)

    def _serve(self, member: RemoteMember, ask: Ask) -> None:
        try:
            request = _model_of(member, ask).model_validate(ask.request)
        except (KeyError, ValidationError):
            member.reply(ask.number, Error.of(Unavailable("the request is from a newer node")))
        else:
            self._rooms.submit(member, request, partial(member.reply, ask.number))

    def _on_name_changed(self, event: NameChanged) -> None:
        for member in self._all.values():
            if member.player == event.player and member.name:
                member.name = event.name

    def _on_expelled(self, event: Expelled) -> None:
        for member in self._all.values():
            # The commands that carry the expulsion out are about the same player, and have no name.
            if member.player == event.target and member.name:
                member.expelled = event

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
        self._rooms.disconnect(member, member.room)
