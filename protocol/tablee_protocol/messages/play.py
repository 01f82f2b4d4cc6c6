"""A match in play."""

from typing import Literal

from pydantic import Field, JsonValue

from tablee_protocol.games import GameAction, GameEvent, GameView
from tablee_protocol.limits import SAFE_INTEGER
from tablee_protocol.messages.envelope import Reply, RoomRequest
from tablee_protocol.model import Many, Model
from tablee_protocol.record import Mover, Result


class Start(RoomRequest):
    """Start the room's next match with those seated. Host only. Answered by `ok`."""

    type: Literal["start"] = "start"


class Move(RoomRequest):
    """Play one of the actions in `legal`. Safe to repeat. Answered by `ok` once it is stored."""

    type: Literal["move"] = "move"
    seq: int = Field(ge=-SAFE_INTEGER, le=SAFE_INTEGER)
    """The `seq` of the update that this answers."""
    action: GameAction
    """One item of that update's `legal`."""


class Skip(RoomRequest):
    """Alone with bots, have them move at once until your turn. Safe to repeat. Answered by `ok`."""

    type: Literal["skip"] = "skip"


class GiveUp(RoomRequest):
    """Vote to abandon the match. Answered by `ok`.

    It ends, with no winner, once all the people who count have voted.
    """

    type: Literal["give_up"] = "give_up"
    agree: bool = True
    """False takes your vote back, or says no to the others'."""


class GetHint(RoomRequest):
    """On your turn, in a room that allows it, ask what the hard bot would do.

    Answered by `hint`.
    """

    type: Literal["hint"] = "hint"


class Hint(Reply):
    """What the hard bot would do, knowing only what your seat could know."""

    type: Literal["hint"] = "hint"
    room: str
    seq: int
    """The position that it is for."""
    action: GameAction


class Update(Model):
    """One position of a match, as you may see it."""

    type: Literal["update"] = "update"
    room: str
    game: str
    match: int
    """The match's number in this room, from 0."""
    seq: int
    """The position's number in this room, from 1. It is never reset."""
    turn: int | None
    """The seat to move; null when the match is over."""
    events: Many[GameEvent]
    """What just happened, in order; empty when a position is sent again."""
    clock_ms: int | None
    """The time left for this turn; null without a clock."""
    result: Result | None
    """Null until the match is over."""
    seat: int | None
    """Yours; null when watching."""
    view: GameView
    """All that you may see. No earlier message is needed to draw it."""
    legal: Many[GameAction]
    """Every action that you may send now, each once; empty when it is not your turn."""
    outcomes: Many[JsonValue] | None
    """What each action of `legal` leads to, where the game tells: in 49.3, the level."""
    by: Mover | None = None
    """Who chose the move that led here; null after a deal or an abandon."""
    aid: JsonValue = None
    """The game's help for your seat, if it has any and the room's `aid` is on."""
