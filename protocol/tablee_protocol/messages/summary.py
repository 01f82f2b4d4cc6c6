"""How a match was counted."""

from typing import Literal

from tablee_protocol.games import GameOptions
from tablee_protocol.model import Many, Model
from tablee_protocol.record import Result

Outcome = Literal["won", "lost", "forfeit", "abandoned"]


class Participant(Model):
    """One seat of a finished match."""

    player: str
    name: str
    bot: bool
    portrait: int
    """As in the room's seats; in a replay, the seat's number."""
    stand_in: bool
    """Whether a bot was playing for them at the end."""
    outcome: Outcome
    """What was counted. After a forfeit, it can differ from the game's own result."""
    rating_change: int | None
    """Null if there is none, and for a moment after the result."""
    side: str | None = None
    """In a game that has sides."""
    program: bool = False
    """Whether its player was created as a program."""


class MatchSummary(Model):
    """A finished match, with those who played it."""

    match_id: str
    match: int
    """Its number in its room."""
    game: str
    options: GameOptions
    result: Result
    """The game's own, as in the record."""
    rated: bool
    """Whether it counts for anyone's rating."""
    seats: Many[Participant]
