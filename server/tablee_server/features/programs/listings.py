"""Lists the programs that take invitations, and tells those on this node where they are wanted."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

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
from tablee_server.features.programs.directory import Booking, ProgramDirectory, ProgramListing
from tablee_server.rooms.model.decision import OK, require_game
from tablee_server.runtime.budget import Budgets, current_budget
from tablee_server.runtime.caller import Caller, Disconnected, NameChanged, push_to_all
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.events import EventBus
from tablee_server.runtime.player_ids import is_program
from tablee_server.runtime.tasks import Tasks

CONNECTIONS_PER_PROGRAM = 16
"""On one node. The earliest gives way, since it may have died unnoticed."""


@dataclass
class _OwnListing:
    listing: ProgramListing
    told: set[str] = field(default_factory=set)
    """The rooms that wait for it, and of which it has heard."""


class ListingService:
    def __init__(
        self,
        directory: ProgramDirectory,
        games: Mapping[str, AnyGame],
        rooms_per_connection: int | None,
        budgets: Budgets,
        events: EventBus,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        self._directory, self._games, self._most_rooms = directory, games, rooms_per_connection
        self._budgets, self._events, self._clock, self._tasks = budgets, events, clock, tasks
        self._own: dict[str, dict[Caller, _OwnListing]] = {}
        """By player."""
        self._to_tell: set[str] = set()
        events.subscribe(Disconnected, lambda event: self._withdraw(event.caller))
        events.subscribe(NameChanged, self._on_name_changed)
        events.subscribe(ProgramListing, self._on_change)
        events.subscribe(Booking, self._on_change)

    def list(self, caller: Caller, request: GetPrograms) -> Programs:
        game = require_game(self._games, request.game).id
        listings = self._directory.available(game, caller.address)
        programs = (Program(player=listing.player, name=listing.name) for listing in listings)
        return Programs(game=game, programs=tuple(programs))

    def take_invitations(self, caller: Caller, request: TakeInvitations) -> Ok:
        if not is_program(caller.player):
            message = "Only a program takes invitations. Create one, with program in its hello."
            raise Refusal(ErrorCode.NOT_ALLOWED, message)
        games = tuple({require_game(self._games, game).id for game in request.games})
        self._withdraw(caller)
        if games:
            if len(theirs := self._own.get(caller.player, {})) >= CONNECTIONS_PER_PROGRAM:
                self._withdraw(next(iter(theirs)))
            listing = ProgramListing(
                id=secrets.token_hex(8),
                player=caller.player,
                name=caller.name,
                address=caller.address,
                games=games,
                rooms=min(request.rooms, self._most_rooms or request.rooms),
                since=self._clock.date(),
            )
            self._own.setdefault(caller.player, {})[caller] = _OwnListing(listing)
            self._events.broadcast(listing)
        return OK

    def _withdraw(self, caller: Caller) -> None:
        theirs = self._own.get(caller.player, {})
        if own := theirs.pop(caller, None):
            if not theirs:
                del self._own[caller.player]
            self._events.broadcast(own.listing.withdrawn())

    def _on_name_changed(self, event: NameChanged) -> None:
        for own in self._own.get(event.player, {}).values():
            own.listing = own.listing.model_copy(update={"name": event.name})
            self._events.broadcast(own.listing)

    def _on_change(self, event: ProgramListing | Booking) -> None:
        theirs = self._own.get(event.player, {})
        if isinstance(event, Booking):
            for own in theirs.values():
                own.told.discard(event.room)
        if theirs and event.player not in self._to_tell:
            self._to_tell.add(event.player)
            # What comes from a timer or from another node has no budget with it.
            budget = self._budgets.of(current_budget().address or event.address)
            self._tasks.spawn(self._tell(event.player), budget)

    async def _tell(self, player: str) -> None:
        """In a task, so that the reply to `take_invitations` goes first and changes are merged."""
        self._to_tell.remove(player)
        for caller, own in list(self._own.get(player, {}).items()):
            served = self._directory.served(own.listing)
            awaited = {one.room: one.game for one in served if one.state == "awaited"}
            told, own.told = own.told, set(awaited)
            for room, game in awaited.items():
                if room not in told:
                    caller.add_own_room(room)
                    push_to_all([caller], Invited(room=room, game=game))
