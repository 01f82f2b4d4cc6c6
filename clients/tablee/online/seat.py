"""What a program knows of one match, from the updates that it has received."""

from typing import Any

from pydantic import TypeAdapter

from tablee_clients.sdk import Update
from tablee_engine.game import AnyGame, Seen
from tablee_protocol.messages.seating import RoomPush
from tablee_protocol.model import from_wire


class Seat:
    """With no `game`, its knowledge is the view as plain data."""

    def __init__(self, game: AnyGame | None, room: RoomPush, number: int) -> None:
        self.match, self.number = room.match_id, number
        self.seq = 0
        """That of the position which `knowledge` is about; 0 before the first."""
        self.knowledge: Any = None
        self.failures = 0
        self._game = game
        self._memory: Any = None
        if game:
            self._options = from_wire(TypeAdapter(game.types.options), room.options, extra="ignore")

    def see(self, update: Update[Any, Any, Any]) -> None:
        if update.seq == self.seq:
            return
        if self._game is None:
            self.knowledge = update.view
        else:
            # A server that was restored from a backup goes back in time.
            moves = update.seq - self.seq if 0 < self.seq < update.seq else 0
            seen = Seen(self._options, self.number, update.view, update.events, moves)
            memory = self._memory if moves else None
            self.knowledge, self._memory = self._game.rebuild_knowledge(memory, seen)
        self.seq = update.seq
