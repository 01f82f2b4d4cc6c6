"""Meeting people: the lobby, quick match and the leaderboard."""

from typing import Literal

from pydantic import Field

from tablee_protocol.messages.envelope import Reply, Request
from tablee_protocol.messages.seating import GameId, Status
from tablee_protocol.model import Many, Model


class GetLobby(Request):
    """Ask for a page of the listed rooms that have someone in them. Answered by `lobby`."""

    type: Literal["lobby"] = "lobby"
    game: GameId | None = None
    """Only the rooms of this game."""
    page: int = Field(default=0, ge=0, lt=2**31)
    """From 0. Past the end, you get the last page."""
    follow: bool = False
    """Get `lobby_changed` for this page, until your next `lobby` request."""


class Listing(Model):
    """A room in the lobby."""

    room: str
    game: str
    status: Status
    players: Many[str]
    """Names, in the order of their seats."""
    free_seats: int
    """0 during a match."""
    turn_seconds: int | None
    """Null without a clock."""
    rated: bool
    """Whether a match is being played that counts for ratings."""
    programs: Many[int] = ()
    """Which of `players` are programs, from 0."""


class LobbyPage(Model):
    rooms: Many[Listing]
    """Up to 20. Those with a free seat come first, and the newest first among them."""
    page: int
    """From 0."""
    pages: int
    """At least 1."""


class Lobby(LobbyPage, Reply):
    """A page of the lobby."""

    type: Literal["lobby"] = "lobby"


class LobbyChanged(LobbyPage):
    """The page of the lobby that you follow, whole; at most twice a second."""

    type: Literal["lobby_changed"] = "lobby_changed"


class QuickMatch(Request):
    """Wait for others who want this game. Answered by `ok`; `queue` and `matched` follow.

    You wait until `leave_queue` or the end of this connection.
    """

    type: Literal["quick_match"] = "quick_match"
    game: GameId
    bots: bool = False
    """Start now, with bots in the seats that nobody waits for. Such a match is not rated."""
    resume: bool = False
    """If you are playing a quick match already, get `matched` for that one, and start no other."""


class LeaveQueue(Request):
    """Stop waiting for a quick match. Answered by `ok`."""

    type: Literal["leave_queue"] = "leave_queue"


class Queue(Model):
    """How your wait for a quick match is going."""

    type: Literal["queue"] = "queue"
    game: str
    waiting: int
    """The people waiting, you included."""
    needed: int
    """The people that a match takes."""
    offer_bots: bool
    """True after 10 seconds: offer to send `quick_match` again with `bots`."""


class Matched(Model):
    """Your quick match has started, and you have a seat in it: `join` its room."""

    type: Literal["matched"] = "matched"
    room: str
    game: str


class GetLeaderboard(Request):
    """Ask for a game's best ratings. Answered by `leaderboard`."""

    type: Literal["leaderboard"] = "leaderboard"
    game: GameId


class Standing(Model):
    """One line of a leaderboard."""

    player: str
    name: str
    rating: int
    matches: int
    """The rated matches behind it."""


class Leaderboard(Reply):
    """A game's best ratings."""

    type: Literal["leaderboard"] = "leaderboard"
    game: str
    standings: Many[Standing]
    """Best first; at most 50. No program is here, nor anyone who has met too few opponents."""
