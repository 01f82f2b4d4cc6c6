"""What an operator can ask."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from tablee_protocol.model import Input, Many
from tablee_protocol.text import Code, Identifier, Line, Name, Title

MOST_LISTED = 500
WORDS_AT_ONCE = 50
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}
_LONGEST_DAYS = 3650
_PART = r"([0-9]{1,9}(?:[.,][0-9]{1,3})?) *([smhd]) *"


def milliseconds(duration: str) -> int:
    """Of `90s`, `1.5h` or `1h30m`. Raises `ValueError`."""
    if not re.fullmatch(f"(?:{_PART})+", typed := duration.strip().lower()):
        raise ValueError("must be a number and s, m, h or d, such as 90s, 10m, 1h or 7d")
    parts = re.findall(_PART, typed)
    seconds = sum(float(count.replace(",", ".")) * _SECONDS[unit] for count, unit in parts)
    if not 1 <= seconds <= _LONGEST_DAYS * _SECONDS["d"]:
        raise ValueError(f"must be from 1s to {_LONGEST_DAYS}d")
    return round(seconds * 1000)


def _duration(text: str) -> str:
    milliseconds(text)
    return text.strip()


Duration = Annotated[str, Field(max_length=40), AfterValidator(_duration)]


# Those that only look


class Listing(Input):
    limit: int = Field(default=50, ge=1, le=MOST_LISTED)


class List(Listing):
    kind: Literal["rooms", "bans", "mutes", "blocked", "queues", "tournaments", "pairs", "log"]


class ListReports(Listing):
    kind: Literal["reports"]
    closed: bool = False


class ListOnline(Listing):
    kind: Literal["online"]
    text: Line | None = None


class FindPlayers(Listing):
    kind: Literal["players"]
    text: Line


class GetStatus(Input):
    kind: Literal["status"]
    since: int = 0
    """Only the charts' samples that are later than this date."""


# Those that act, and are logged


class Dismiss(Input):
    kind: Literal["dismiss"]
    report: Identifier


class Close(Input):
    kind: Literal["close"]
    room: Code


class Sanction(Input):
    target: Line
    reason: Line | None = None
    duration: Duration | None = None
    message: Line | None = None


class Ban(Sanction):
    kind: Literal["ban"]
    with_address: bool = False


class Mute(Sanction):
    kind: Literal["mute"]


class Lift(Input):
    kind: Literal["unban", "unmute"]
    target: Line


class Unblock(Input):
    kind: Literal["unblock"]
    target: Line
    whole_name: bool = False


class Untitle(Input):
    kind: Literal["untitle"]
    target: Code


class Rename(Input):
    kind: Literal["rename"]
    target: Line
    name: Name


class Block(Input):
    kind: Literal["block"]
    words: Many[Title] = Field(min_length=1, max_length=WORDS_AT_ONCE)
    whole_name: bool = False


class Announce(Input):
    kind: Literal["announce"]
    text: Line
    duration: Duration = "5m"


class Withdraw(Input):
    kind: Literal["withdraw"]


class Maintenance(Input):
    kind: Literal["maintenance"]
    on: bool
    message: Line | None = None


Question = List | ListReports | ListOnline | FindPlayers | GetStatus
Order = (
    Dismiss
    | Close
    | Untitle
    | Ban
    | Mute
    | Lift
    | Rename
    | Block
    | Unblock
    | Announce
    | Withdraw
    | Maintenance
)
Command = Annotated[Question | Order, Field(discriminator="kind")]
