"""Lists the programs that take invitations, and tells those on this node where they are wanted."""

import secrets
from collections.abc import Mapping, Set
from dataclasses import dataclass

from tablee_engine.game import AnyGame
from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.envelope import Ok
from tablee_protocol.messages.programs import (
    GetPrograms,
    Invited,
    Program,
    Programs,
    TakeInvitations,
)
from tablee_server.features.programs.directory import Booking, Offer, ProgramDirectory
from tablee_server.rooms.model.decision import OK, require_game
from tablee_server.runtime.caller import Caller, Disconnected, NameChanged, push_to_all
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.events import EventBus
from tablee_server.runtime.player_ids import is_program
from tablee_server.runtime.tasks import Tasks


@dataclass
class _OwnOffer:
    offer: Offer
    told: Set[str] = frozenset()
    """The rooms that wait for it, and of which it has heard."""


class OfferService:
    def __init__(
        self,
        directory: ProgramDirectory,
        games: Mapping[str, AnyGame],
        rooms_per_connection: int | None,
        events: EventBus,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        self._directory, self._games, self._most_rooms = directory, games, rooms_per_connection
        self._events, self._clock, self._tasks = events, clock, tasks
        self._own: dict[str, dict[Caller, _OwnOffer]] = {}
        """By player."""
        events.subscribe(Disconnected, lambda event: self._withdraw(event.caller))
        events.subscribe(NameChanged, self._on_name_changed)
        events.subscribe(Offer, self._on_change)
        events.subscribe(Booking, self._on_change)

    def list(self, caller: Caller, request: GetPrograms) -> Programs:
        game = require_game(self._games, request.game).id
        offers = self._directory.available(game, caller.address)
        programs = (Program(player=offer.player, name=offer.name) for offer in offers)
        return Programs(game=game, programs=tuple(programs))

    def take_invitations(self, caller: Caller, request: TakeInvitations) -> Ok:
        if not is_program(caller.player):
            message = "Only a program takes invitations. Create one, with program in its hello."
            raise Refusal(ErrorCode.NOT_ALLOWED, message)
        games = tuple({require_game(self._games, game).id for game in request.games})
        self._withdraw(caller)
        if games:
            offer = Offer(
                id=secrets.token_hex(8),
                player=caller.player,
                name=caller.name,
                address=caller.address,
                games=games,
                rooms=min(request.rooms, self._most_rooms or request.rooms),
                since=self._clock.date(),
            )
            self._own.setdefault(caller.player, {})[caller] = _OwnOffer(offer)
            self._events.broadcast(offer)
        return OK

    def _withdraw(self, caller: Caller) -> None:
        theirs = self._own.get(caller.player, {})
        if own := theirs.pop(caller, None):
            if not theirs:
                del self._own[caller.player]
            self._events.broadcast(own.offer.withdrawn())

    def _on_name_changed(self, event: NameChanged) -> None:
        for own in self._own.get(event.player, {}).values():
            own.offer = own.offer.model_copy(update={"name": event.name})
            self._events.broadcast(own.offer)

    def _on_change(self, event: Offer | Booking) -> None:
        for own in self._own.get(event.player, {}).values():
            if isinstance(event, Booking):
                own.told -= {event.room}
        if event.player in self._own:
            self._tasks.spawn(self._tell(event.player))

    async def _tell(self, player: str) -> None:
        """In a task of its own, so that the reply to `take_invitations` goes first."""
        theirs = self._own.get(player, {})
        latest = {self._directory.offer_of(player, game) for game in self._games}
        for caller, own in [pair for pair in theirs.items() if pair[1].offer in latest]:
            served = self._directory.served(own.offer)
            awaited = {one.room: one.game for one in served if one.state == "awaited"}
            told, own.told = own.told, set(awaited)
            for room, game in awaited.items():
                if room not in told:
                    caller.add_own_room(room)
                    push_to_all([caller], Invited(room=room, game=game))
