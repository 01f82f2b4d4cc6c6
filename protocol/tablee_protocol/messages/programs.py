"""Programs that take invitations, and inviting one to a room."""

from typing import Annotated, Literal

from pydantic import Field

from tablee_protocol.messages.envelope import Reply, Request, RoomRequest
from tablee_protocol.messages.seating import GameId
from tablee_protocol.model import Many, Model
from tablee_protocol.text import Identifier


class GetPrograms(Request):
    """Ask which programs can be invited to a game now. Answered by `programs`."""

    type: Literal["programs"] = "programs"
    game: GameId


class Program(Model):
    """A program that is online and takes invitations."""

    player: str
    """What `invite` takes."""
    name: str
    """Not unique."""


class Programs(Reply):
    """The programs that have room for you."""

    type: Literal["programs"] = "programs"
    game: str
    programs: Many[Program]
    """At most 50."""


class Invite(RoomRequest):
    """Ask a program to sit down. Host only. Safe to repeat.

    Answered by `ok` once it has, or refused with `no_answer` after 10 seconds.
    """

    type: Literal["invite"] = "invite"
    player: Identifier
    """From `programs`."""


class TakeInvitations(Request):
    """Be listed in `programs`, until this connection ends or says otherwise. Answered by `ok`.

    Only for a player that was created with `program`.
    """

    type: Literal["take_invitations"] = "take_invitations"
    games: Annotated[Many[GameId], Field(max_length=64)]
    """Those that you play; none to stop."""
    rooms: int = Field(default=8, ge=1, le=1000)
    """How many you play in at once."""


class Invited(Model):
    """You are invited to a room, or wanted back at the seat that you have there: send `accept`."""

    type: Literal["invited"] = "invited"
    room: str
    game: str


class Accept(RoomRequest):
    """Take the seat to which you are invited. Safe to repeat. Answered by `joined`."""

    type: Literal["accept"] = "accept"
