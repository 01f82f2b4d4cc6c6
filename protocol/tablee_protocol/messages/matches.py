"""Matches that are over: records, replays, reviews and a player's history."""

from typing import Annotated, Literal

from pydantic import Field

from tablee_protocol.games import GameAction, GameEvent, GameView
from tablee_protocol.messages.envelope import Reply, Request, RoomRequest
from tablee_protocol.messages.seating import Status
from tablee_protocol.messages.summary import MatchSummary, Outcome
from tablee_protocol.messages.tournaments import OwnTournament
from tablee_protocol.model import Many, Model
from tablee_protocol.record import Record, Result
from tablee_protocol.text import Identifier

Cursor = Annotated[str, Field(pattern=r"^[0-9]{1,16}-[0-9A-Za-z_-]{1,64}$")]


class GetRecord(RoomRequest):
    """Ask for the record of one of a room's finished matches. Answered by `record`."""

    type: Literal["record"] = "record"
    match: int | None = Field(default=None, ge=0, lt=2**31)
    """The match's number; by default, the last that finished."""


class RecordReply(Reply):
    """A finished match's record."""

    type: Literal["record"] = "record"
    record: Record
    match_id: str
    """What `replay` and `review` take."""


class GetReplay(Request):
    """Ask for a finished match's positions, with all cards shown. Answered by `replay`."""

    type: Literal["replay"] = "replay"
    match_id: Identifier
    """From `room`, `record` or `history`."""
    start: int = Field(default=0, ge=0, lt=2**31)
    """The first position wanted. Position `n` is the one after `n` moves."""


class Position(Model):
    """One position of a replay."""

    turn: int | None
    """The seat to move; null at the end of a match that was played out."""
    view: GameView
    """With all cards shown, if the game can; else the watcher's view."""
    events: Many[GameEvent]
    """What led to it."""
    scores: Many[int]
    """By seat."""


class Replay(Reply):
    """Up to 200 positions of a match. It has one more than it has moves."""

    type: Literal["replay"] = "replay"
    match_id: str
    record: Record | None
    """Given when `start` is 0."""
    start: int
    """The number of the first position given."""
    positions: Many[Position]
    summary: MatchSummary | None = None
    """Given when `start` is 0."""


class GetReview(Request):
    """Ask what the hard bot makes of a finished match's moves. Answered by `review`.

    The first request starts the work: ask again, each second or so, until it is `done`.
    """

    type: Literal["review"] = "review"
    match_id: Identifier
    """From `room`, `record` or `history`."""
    start: int = Field(default=0, ge=0, lt=2**31)
    """The first move wanted, from 0."""


class Note(Model):
    """One move, judged only by what its seat could know."""

    best: GameAction
    """The action that the hard bot rates best, or the one played if that was about as good."""
    chance: float | None
    """From 0 to 1, the mover's prospects after the action played: the chance to win the round in
    49.3 and the match in Devine; alone in Devine, the expected score over the deck's size."""
    thrown_away: float | None
    """How much higher `chance` would have been with `best`; null if that is within noise."""
    odds: float | None
    """For a gamble such as a guess in Devine, the true chance that it had to come off."""


class Review(Reply):
    """The notes that are ready, one for each move from `start`; up to 200."""

    type: Literal["review"] = "review"
    match_id: str
    start: int
    """The number of the first move judged."""
    notes: Many[Note]
    done: bool
    """Whether these notes reach the match's last move."""


class GetHistory(Request):
    """Ask for your rooms, your latest matches, ratings and tournaments. Answered by `history`."""

    type: Literal["history"] = "history"
    before: Cursor | None = None
    """The `next` of an earlier reply, for the matches that are older than its own."""


class OwnRoom(Model):
    """A room where you have a seat."""

    room: str
    game: str
    status: Status
    players: Many[str]
    """Names, by seat."""
    your_turn: bool = False
    """Whether its match waits for your move."""


class PastMatch(Model):
    """A match that you played."""

    match_id: str
    game: str
    players: Many[str]
    """Names, by seat."""
    seat: int
    """Yours."""
    result: Result
    at: int
    """When it ended, in milliseconds since 1970."""
    rating_change: int | None
    """Null unless it was rated."""
    outcome: Outcome | None = None
    """What was counted for you."""
    stand_in: bool = False
    """Whether a bot was playing for you at the end."""


class OwnRating(Model):
    """Your rating in one game."""

    game: str
    rating: int
    matches: int
    """The rated matches behind it."""
    opponents_needed: int = 0
    """How many more people you must meet in rated matches, to be on the leaderboard."""


class History(Reply):
    """What the server remembers of you."""

    type: Literal["history"] = "history"
    rooms: Many[OwnRoom]
    """Latest first."""
    matches: Many[PastMatch]
    """Latest first; at most 50."""
    ratings: Many[OwnRating]
    """One for each game in which you have played a rated match."""
    tournaments: Many[OwnTournament] = ()
    """Latest first; at most 50."""
    next: str | None = None
    """What to send as `before`, for older matches; null if there are none."""


class GetExport(Request):
    """Ask for a page of your own data, to keep. Answered by `export`."""

    type: Literal["export"] = "export"
    before: Cursor | None = None
    """The `next` of an earlier reply."""


class ExportedMatch(PastMatch):
    """A match that you played, whole."""

    record: Record | None
    """Null while its cards are held back."""


class Export(Reply):
    """Your identity and your ratings, with a page of your finished matches. It has no token."""

    type: Literal["export"] = "export"
    player: str
    name: str
    address: str
    """Where you last came from."""
    seen: int
    """When, in milliseconds since 1970."""
    ratings: Many[OwnRating]
    matches: Many[ExportedMatch]
    """Latest first; at most 50, and fewer if they are long."""
    next: str | None
    """What to send as `before`, for older matches; null if there are none."""
