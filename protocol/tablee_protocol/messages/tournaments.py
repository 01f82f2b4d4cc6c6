"""Tournaments: entering, running and following one."""

from typing import Annotated, Literal

from pydantic import Field

from tablee_protocol.games import GameOptions
from tablee_protocol.limits import MAX_STAGES
from tablee_protocol.messages.envelope import Reply, Request
from tablee_protocol.messages.seating import GameId, TurnSeconds
from tablee_protocol.model import Many, Model
from tablee_protocol.record import Result
from tablee_protocol.text import Code, Identifier, Title

TournamentStatus = Literal["waiting", "playing", "between_stages", "finished"]
EntrantState = Literal["entered", "absent", "left", "removed"]
StageNumber = Annotated[int, Field(ge=1, le=MAX_STAGES)]


class CreateTournament(Request):
    """Open a tournament, as its organiser. Answered by `tournament_joined`."""

    type: Literal["create_tournament"] = "create_tournament"
    game: GameId
    """The id of one of `welcome`'s games."""
    stages: StageNumber
    """How many times people are seated."""
    title: Title | None = None
    """1 to 60 characters."""
    options: GameOptions | None = None
    """Those left out are as in the game's short match, such as one round of 49.3."""
    turn_seconds: TurnSeconds | None = None
    """The time for each turn; by default, 30."""
    table_size: int | None = Field(default=None, ge=1, lt=2**31)
    """Within the game's range; by default, the smallest at which everyone has an opponent."""
    duplicate: bool = False
    """All the tables of a stage get the same deals."""
    automatic: bool = False
    """Each stage after the first starts by itself."""
    watch: bool = False
    """Organise without playing."""


class TournamentRequest(Request):
    tournament: Code
    """The tournament's code. Case, spaces and dashes don't matter."""


class JoinTournament(TournamentRequest):
    """Enter, come back, or watch. Safe to repeat. Answered by `tournament_joined`."""

    type: Literal["join_tournament"] = "join_tournament"
    watch: bool = False
    """Only follow it. This connection is given no `room`, even if you play on another."""
    resume: bool = False
    """Neither enter nor come back, but be given your `room` whenever you have one."""


class TournamentJoined(Reply):
    """You follow the tournament. A `tournament` push follows."""

    type: Literal["tournament_joined"] = "tournament_joined"
    tournament: str
    """Its code."""


class LeaveTournament(TournamentRequest):
    """Stop its pushes and, unless this connection only watches, stop playing. Answered by `ok`.

    You keep your points, and an organiser keeps that role.
    """

    type: Literal["leave_tournament"] = "leave_tournament"
    watch: bool = False
    """Only stop the pushes. A watcher that may repeat the request says so."""


class StartStage(TournamentRequest):
    """Seat everyone, and start the next stage. Organiser only. Answered by `ok`."""

    type: Literal["start_stage"] = "start_stage"
    stage: StageNumber | None = None
    """The one that you mean. With it, the request is safe to repeat."""


class CloseStage(TournamentRequest):
    """Have bots finish the stage's matches at once. Organiser only. Answered by `ok`."""

    type: Literal["close_stage"] = "close_stage"
    stage: StageNumber | None = None
    """The one that you mean. With it, the request is safe to repeat."""


class EndTournament(TournamentRequest):
    """Start no more stages: one in play is the last. Organiser only. Answered by `ok`."""

    type: Literal["end_tournament"] = "end_tournament"


class ConfigureTournament(TournamentRequest):
    """Change how the tournament runs. Organiser only. Answered by `ok`."""

    type: Literal["configure_tournament"] = "configure_tournament"
    automatic: bool | None = None
    """As in `create_tournament`."""


class RemoveEntrant(TournamentRequest):
    """Take someone out of the tournament for good. Organiser only. Answered by `ok`."""

    type: Literal["remove_entrant"] = "remove_entrant"
    player: Identifier
    """Their public id."""


class TournamentStanding(Model):
    """One line of a tournament's standings."""

    player: str
    name: str
    points: float
    rank: int
    """From 1. Those who are level on `points` and on `opponents` share one."""
    opponents: float
    """The points of the people whom they have met, added up."""
    percent: float | None
    """In duplicate, `points` over the most that the stages so far could give; else null."""
    state: EntrantState
    """Only those who are `entered` are seated at the next stage."""
    table: int | None
    """Theirs in this stage, from 1; null if they have none."""
    program: bool = False
    """Whether they were created as a program."""


class TableProgress(Model):
    """How far a table is in its stage."""

    room: str
    played: int
    """Its finished matches."""
    finished: bool


class TournamentPush(Model):
    """The tournament, whole, after a join and whenever it changes."""

    type: Literal["tournament"] = "tournament"
    tournament: str
    """Its code."""
    title: str | None
    game: str
    options: GameOptions
    """With the defaults filled in."""
    turn_seconds: int
    table_size: int
    duplicate: bool
    automatic: bool
    organiser: str | None
    """A player."""
    status: TournamentStatus
    stage: int
    """From 1: the one in play or last played or, while `waiting`, the first."""
    stages: int
    matches: int
    """How many each table plays in this stage; 0 while `waiting`."""
    tables: Many[TableProgress]
    """This stage's, from table 1."""
    closing: bool
    """Whether bots are finishing this stage's matches."""
    next_ms: int | None
    """The time until this stage closes or the next starts by itself; null if neither will."""
    standings: Many[TournamentStanding]
    """Best first. In duplicate, a stage counts once it is over."""
    state: EntrantState | None
    """Yours; null if you have not entered."""
    room: str | None
    """Yours in this stage: `join` it. Null if you have none, and on a connection that watches."""


class GetStageResults(TournamentRequest):
    """Ask what happened at each table of a stage. Answered by `stage_results`."""

    type: Literal["stage_results"] = "stage_results"
    stage: StageNumber


class TableSeat(Model):
    """Who sat in a seat for a stage."""

    player: str | None
    """Null for a bot."""
    name: str | None
    """Null for a bot."""


class TableMatch(Model):
    """One finished match of a table."""

    match: int
    """Its number in its room. In duplicate, it is the same deal at every table."""
    match_id: str
    """What `replay` and `review` take."""
    result: Result
    sides: Many[str | None]
    """By seat; nulls in a game without sides."""
    margins: Many[int]
    """By seat: its score, less the best of its opponents'."""
    points: Many[float]
    """By seat: what it earned in the tournament."""


class TableResults(Model):
    """One table of a stage."""

    room: str
    seats: Many[TableSeat]
    matches: Many[TableMatch]


class StageResults(Reply):
    """A stage's tables, with the matches that they have finished."""

    type: Literal["stage_results"] = "stage_results"
    tournament: str
    stage: int
    top: int | None
    """In duplicate, the most that one match can earn; else null."""
    tables: Many[TableResults]
    """From table 1."""


class GetStandingsCsv(TournamentRequest):
    """Ask for the standings as a spreadsheet's file. Answered by `standings_csv`."""

    type: Literal["standings_csv"] = "standings_csv"
    language: Literal["fr", "en"] = "fr"
    """Of its headings."""


class StandingsCsv(Reply):
    """The standings, with semicolons and decimal commas."""

    type: Literal["standings_csv"] = "standings_csv"
    filename: str
    text: str
    """Save it as it is, in UTF-8. It begins with a byte order mark."""


class OwnTournament(Model):
    """A tournament that you have entered or organised."""

    tournament: str
    """Its code."""
    title: str | None
    game: str
    status: TournamentStatus
    state: EntrantState | None
    """Yours; null if you only organise it."""
    at: int
    """When it last changed, in milliseconds since 1970."""
    rank: int | None
    """Yours, once it is finished."""
    players: int | None
    """The people in its standings, once it is finished."""
