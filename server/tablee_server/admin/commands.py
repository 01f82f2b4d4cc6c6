"""What an operator can ask."""

from typing import Annotated, Literal

from pydantic import Field

from tablee_protocol.model import Input
from tablee_protocol.text import Code, Identifier, Line

MOST_LISTED = 500


class Listing(Input):
    limit: int = Field(ge=1, le=MOST_LISTED)


class ListRooms(Listing):
    kind: Literal["rooms"]


class ListReports(Listing):
    kind: Literal["reports"]


class ListBans(Listing):
    kind: Literal["bans"]


class FindPlayers(Listing):
    kind: Literal["players"]
    text: Line


class Dismiss(Input):
    kind: Literal["dismiss"]
    report: Identifier


class Close(Input):
    kind: Literal["close"]
    room: Code


class Ban(Input):
    kind: Literal["ban"]
    target: Line
    reason: Line | None
    with_address: bool


class Unban(Input):
    kind: Literal["unban"]
    target: Line


class Announce(Input):
    kind: Literal["announce"]
    text: Line


Command = Annotated[
    ListRooms | ListReports | ListBans | FindPlayers | Dismiss | Close | Ban | Unban | Announce,
    Field(discriminator="kind"),
]
