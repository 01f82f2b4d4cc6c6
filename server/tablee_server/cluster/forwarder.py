"""Leading this node's connections to the owners of their rooms, this node among them."""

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
    ToSubscriber,
)
from tablee_server.cluster.ownership import Ownership
from tablee_server.cluster.subscription import RemoteSubscription, is_temporary
from tablee_server.rooms.model.decision import OK, no_such_room
from tablee_server.rooms.model.member import Member, Reattach
from tablee_server.runtime.errors import RETRY_SECONDS, Unavailable
from tablee_server.runtime.tasks import Tasks

log = structlog.get_logger(__name__)

_UNAVAILABLE = Error.of(Unavailable())


@dataclass(slots=True)
class _Route:
    """Kept for as long as it has subscriptions, so that no request but the first costs a query."""

    owner: str | None = None
    locating: bool = False
    subscriptions: dict[Member, RemoteSubscription] = field(default_factory=dict)


class Forwarder:
    """`Rooms`, for a cluster."""

    def __init__(self, ownership: Ownership, bus: Bus, tasks: Tasks) -> None:
        self._ownership = ownership
        self._bus = bus
        self._tasks = tasks
        self._routes: dict[str, _Route] = {}
        self._by_number: dict[int, RemoteSubscription] = {}
        self._unrouted: set[RemoteSubscription] = set()
        """Those in a room whose owner was out of reach."""
        self.unreachable: dict[str, bool] = {}
        """Owners that don't listen, each with whether that was seen again since the last knock."""
        self._numbers = itertools.count(1)

    def submit(self, member: Member, request: RoomRequest) -> None:
        code = request.room
        route = self._routes.get(code) or self._routes.setdefault(code, _Route())
        subscription = route.subscriptions.get(member) or route.subscriptions.setdefault(
            member, RemoteSubscription(member, code)
        )
        subscription.pending[number := next(self._numbers)] = request
        if subscription.node:
            self._bus.send(subscription.node, _ask(subscription, number, request))
        else:
            self._route(subscription)

    def drop(self, member: Member, code: str) -> None:
        if (route := self._routes.get(code)) and (subscription := route.subscriptions.get(member)):
            subscription.reattach = None
            self._discard_if_over(subscription)

    def receive(self, node: str, message: ToSubscriber) -> None:
        for number in (
            message.subscriptions if isinstance(message, Push) else (message.subscription,)
        ):
            if (subscription := self._by_number.get(number)) is None:
                self._bus.send(node, Depart(number))
                continue
            match message:
                case Push():
                    subscription.push(message.frame)
                case Answer():
                    self._answered(subscription, message)
                case Dismiss():
                    subscription.dismiss()
                    self._discard_if_over(subscription)
                case Evict():
                    if (route := self._routes[subscription.room]).owner == node:
                        route.owner = None
                    self._interrupt(subscription)
                    self._resume(subscription)

    def unheard(self, node: str) -> None:
        """It may still have its lease, so there is no use yet in asking who owns its rooms."""
        if node in self.unreachable:
            self.unreachable[node] = True
            return
        for subscription in [
            subscription for subscription in self._by_number.values() if subscription.node == node
        ]:
            self.unreachable[node] = True
            self._interrupt(subscription)
        if node in self.unreachable:
            log.warning("a room's owner is not listening on this bus", node=node)

    def lose(self, lost: Callable[[str], bool]) -> None:
        """Start afresh with the rooms of these nodes."""
        self.unreachable = {
            node: again for node, again in self.unreachable.items() if not lost(node)
        }
        for route in self._routes.values():
            if route.owner and lost(route.owner):
                route.owner = None
        for subscription in [v for v in self._by_number.values() if v.node and lost(v.node)]:
            self._interrupt(subscription)
        self._resume_unrouted()

    async def keep_resuming(self) -> None:
        while True:
            await asyncio.sleep(RETRY_SECONDS)
            self.unreachable = {node: False for node, again in self.unreachable.items() if again}
            for node in self.unreachable:
                self._bus.send(node, Echo())
            self._resume_unrouted()

    def _resume_unrouted(self) -> None:
        for subscription in list(self._unrouted):
            self._resume(subscription)

    def _resume(self, subscription: RemoteSubscription) -> None:
        if subscription in self._unrouted:
            self._route(subscription)

    def _route(self, subscription: RemoteSubscription) -> None:
        route = self._routes[subscription.room]
        if route.owner:
            self._subscribe(subscription, route.owner)
        elif not route.locating:
            route.locating = True
            self._tasks.spawn(self._locate(subscription.room, route))

    async def _locate(self, code: str, route: _Route) -> None:
        failure = no_such_room()
        try:
            if found := await self._ownership.locate(code):
                route.owner = found[0]
        except Refusal as refusal:
            failure = refusal
        except Exception as error:
            log.error("a room could not be located", room=code, exc_info=error)
            failure = Unavailable()
        route.locating = False
        for subscription in [
            subscription
            for subscription in route.subscriptions.values()
            if subscription.node is None
        ]:
            if route.owner:
                self._subscribe(subscription, route.owner)
            else:
                self._reattach_first(subscription)
                subscription.answer_all(Error.of(failure))
                self._discard_if_over(subscription)

    def _subscribe(self, subscription: RemoteSubscription, node: str) -> None:
        if node in self.unreachable:
            self._interrupt(subscription)
            return
        member = subscription.member
        subscription.node, subscription.number = node, next(self._numbers)
        self._by_number[subscription.number] = subscription
        self._unrouted.discard(subscription)
        arrival = Arrive(
            subscription.number,
            subscription.room,
            member.player,
            member.name,
            member.codec.subprotocol,
        )
        self._bus.send(node, arrival)
        self._reattach_first(subscription)
        for number, request in subscription.pending.items():
            self._bus.send(node, _ask(subscription, number, request))

    def _reattach_first(self, subscription: RemoteSubscription) -> None:
        if subscription.reattach:
            subscription.pending = {
                next(self._numbers): subscription.reattach,
                **subscription.pending,
            }

    def _answered(self, subscription: RemoteSubscription, answer: Answer) -> None:
        fields = answer.reply
        reply: Reply = OK if fields is None else REPLIES[fields["type"]].model_validate(fields)
        if reply is OK and type(subscription.pending[answer.number]) is Resume:
            subscription.resumed = answer.number
            return
        request = subscription.pending.pop(answer.number)
        subscription.answer(request, reply)
        if type(request) is Reattach and type(reply) is Error and is_temporary(reply):
            self._interrupt(subscription)
        else:
            self._discard_if_over(subscription)

    def _interrupt(self, subscription: RemoteSubscription) -> None:
        self._depart(subscription)
        subscription.answer_all(_UNAVAILABLE)
        if subscription.reattach:
            self._unrouted.add(subscription)
        self._discard_if_over(subscription)

    def _depart(self, subscription: RemoteSubscription) -> None:
        if subscription.node:
            self._bus.send(subscription.node, Depart(subscription.number))
            del self._by_number[subscription.number]
            subscription.node = None

    def _discard_if_over(self, subscription: RemoteSubscription) -> None:
        route = self._routes.get(subscription.room)
        if (
            subscription.over
            and route
            and route.subscriptions.get(subscription.member) is subscription
        ):
            self._depart(subscription)
            self._unrouted.discard(subscription)
            del route.subscriptions[subscription.member]
            if not route.subscriptions:
                del self._routes[subscription.room]


def _ask(subscription: RemoteSubscription, number: int, request: RoomRequest) -> Ask:
    # `configure` tells a field that is null from one that was left out.
    fields = request.model_dump(exclude_unset=True)
    if isinstance(request, Resume):
        # An older owner takes it for a `Reattach`, whose `watch` has no default.
        fields |= {"type": request.type, "watch": request.watch}
    return Ask(subscription.number, number, request.type, fields)
