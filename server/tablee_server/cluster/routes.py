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
from tablee_server.cluster.letters import (
    Answer,
    Arrive,
    Ask,
    Depart,
    Dismiss,
    Echo,
    Evict,
    Push,
    ToVisitor,
)
from tablee_server.cluster.ownership import Ownership
from tablee_server.cluster.visit import Visit, passing
from tablee_server.faults import RETRY_SECONDS, Unavailable
from tablee_server.rooms.decision import OK, no_such_room
from tablee_server.rooms.member import Member, Reattach
from tablee_server.tasks import Tasks

log = structlog.get_logger(__name__)

_UNAVAILABLE = Error.of(Unavailable())


@dataclass(slots=True)
class _Route:
    """Kept for as long as it has visits, so that no request but the first costs a query."""

    owner: str | None = None
    locating: bool = False
    visits: dict[Member, Visit] = field(default_factory=dict)


class Routes:
    """`Rooms`, for a cluster."""

    def __init__(self, ownership: Ownership, bus: Bus, tasks: Tasks) -> None:
        self._ownership = ownership
        self._bus = bus
        self._tasks = tasks
        self._routes: dict[str, _Route] = {}
        self._arrived: dict[int, Visit] = {}
        self._strays: set[Visit] = set()
        """Those in a room whose owner was out of reach."""
        self.deaf: dict[str, bool] = {}
        """Owners that don't listen, each with whether that was seen again since the last knock."""
        self._numbers = itertools.count(1)

    def submit(self, member: Member, request: RoomRequest) -> None:
        code = request.room
        route = self._routes.get(code) or self._routes.setdefault(code, _Route())
        visit = route.visits.get(member) or route.visits.setdefault(member, Visit(member, code))
        visit.pending[number := next(self._numbers)] = request
        if visit.node:
            self._bus.send(visit.node, _ask(visit, number, request))
        else:
            self._lead(visit)

    def drop(self, member: Member, code: str) -> None:
        if (route := self._routes.get(code)) and (visit := route.visits.get(member)):
            visit.stay = None
            self._tidy(visit)

    def receive(self, node: str, letter: ToVisitor) -> None:
        for number in letter.visits if isinstance(letter, Push) else (letter.visit,):
            if (visit := self._arrived.get(number)) is None:
                self._bus.send(node, Depart(number))
                continue
            match letter:
                case Push():
                    visit.push(letter.frame)
                case Answer():
                    self._answered(visit, letter)
                case Dismiss():
                    visit.dismiss()
                    self._tidy(visit)
                case Evict():
                    if (route := self._routes[visit.room]).owner == node:
                        route.owner = None
                    self._break_off(visit)
                    self._resume(visit)

    def unheard(self, node: str) -> None:
        """It may still have its lease, so there is no use yet in asking who owns its rooms."""
        if node in self.deaf:
            self.deaf[node] = True
            return
        for visit in [visit for visit in self._arrived.values() if visit.node == node]:
            self.deaf[node] = True
            self._break_off(visit)
        if node in self.deaf:
            log.warning("a room's owner is not listening on this bus", node=node)

    def lose(self, lost: Callable[[str], bool]) -> None:
        """Start afresh with the rooms of these nodes."""
        self.deaf = {node: again for node, again in self.deaf.items() if not lost(node)}
        for route in self._routes.values():
            if route.owner and lost(route.owner):
                route.owner = None
        for visit in [v for v in self._arrived.values() if v.node and lost(v.node)]:
            self._break_off(visit)
        self._resume_strays()

    async def keep_resuming(self) -> None:
        while True:
            await asyncio.sleep(RETRY_SECONDS)
            self.deaf = {node: False for node, again in self.deaf.items() if again}
            for node in self.deaf:
                self._bus.send(node, Echo())
            self._resume_strays()

    def _resume_strays(self) -> None:
        for visit in list(self._strays):
            self._resume(visit)

    def _resume(self, visit: Visit) -> None:
        if visit in self._strays:
            self._lead(visit)

    def _lead(self, visit: Visit) -> None:
        route = self._routes[visit.room]
        if route.owner:
            self._arrive(visit, route.owner)
        elif not route.locating:
            route.locating = True
            self._tasks.spawn(self._locate(visit.room, route))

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
        for visit in [visit for visit in route.visits.values() if visit.node is None]:
            if route.owner:
                self._arrive(visit, route.owner)
            else:
                self._put_back_first(visit)
                visit.answer_all(Error.of(failure))
                self._tidy(visit)

    def _arrive(self, visit: Visit, node: str) -> None:
        if node in self.deaf:
            self._break_off(visit)
            return
        member = visit.member
        visit.node, visit.number = node, next(self._numbers)
        self._arrived[visit.number] = visit
        self._strays.discard(visit)
        arrival = Arrive(
            visit.number, visit.room, member.player, member.name, member.codec.subprotocol
        )
        self._bus.send(node, arrival)
        self._put_back_first(visit)
        for number, request in visit.pending.items():
            self._bus.send(node, _ask(visit, number, request))

    def _put_back_first(self, visit: Visit) -> None:
        if visit.stay:
            visit.pending = {next(self._numbers): visit.stay, **visit.pending}

    def _answered(self, visit: Visit, answer: Answer) -> None:
        fields = answer.reply
        reply: Reply = OK if fields is None else REPLIES[fields["type"]].model_validate(fields)
        if reply is OK and type(visit.pending[answer.number]) is Resume:
            visit.resumed = answer.number
            return
        request = visit.pending.pop(answer.number)
        visit.answer(request, reply)
        if type(request) is Reattach and type(reply) is Error and passing(reply):
            self._break_off(visit)
        else:
            self._tidy(visit)

    def _break_off(self, visit: Visit) -> None:
        self._depart(visit)
        visit.answer_all(_UNAVAILABLE)
        if visit.stay:
            self._strays.add(visit)
        self._tidy(visit)

    def _depart(self, visit: Visit) -> None:
        if visit.node:
            self._bus.send(visit.node, Depart(visit.number))
            del self._arrived[visit.number]
            visit.node = None

    def _tidy(self, visit: Visit) -> None:
        route = self._routes.get(visit.room)
        if visit.over and route and route.visits.get(visit.member) is visit:
            self._depart(visit)
            self._strays.discard(visit)
            del route.visits[visit.member]
            if not route.visits:
                del self._routes[visit.room]


def _ask(visit: Visit, number: int, request: RoomRequest) -> Ask:
    # `configure` tells a field that is null from one that was left out.
    fields = request.model_dump(exclude_unset=True)
    if isinstance(request, Resume):
        # An older owner takes it for a `Reattach`, whose `watch` has no default.
        fields |= {"type": request.type, "watch": request.watch}
    return Ask(visit.number, number, request.type, fields)
