"""A finished match, as a file that anyone can check."""

from typing import Literal

from pydantic import Field

from tablee_protocol.games import GameAction, GameOptions
from tablee_protocol.model import Many, Model

Mover = Literal["player", "bot", "clock", "stand_in"]
Ending = Literal["played", "abandoned"]

FORMAT = 1


class Result(Model):
    """How a match ended."""

    winners: Many[int]
    """Seats, ascending; empty if the match was abandoned."""
    scores: Many[int]
    """By seat."""
    ended: Ending
    """`abandoned` if the table gave the match up."""


class RecordedMove(Model):
    """One move of a record."""

    seat: int
    action: GameAction
    by: Mover
    """Who chose the action: the seat's player or bot, the clock, or a stand-in."""


class Record(Model):
    """All that it takes to replay a match and check it."""

    format: int
    """The version of this layout: 1."""
    game: str
    rules: int
    """The version of the game's rules."""
    options: GameOptions
    """One that is left out has its default."""
    match: int = Field(ge=0)
    """The match's number in its room, from 0. It decides who starts."""
    players: Many[str]
    """Names, by seat."""
    commitment: str
    """The SHA-256 of the seed, in hex, as shown before the first move."""
    seed: str
    """32 bytes, in hex."""
    moves: Many[RecordedMove]
    """In the order played."""
    result: Result
