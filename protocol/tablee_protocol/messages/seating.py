"""Rooms, and who sits in them."""

from typing import Annotated, Literal

from pydantic import Field

from tablee_protocol.games import GameOptions
from tablee_protocol.limits import MAX_TURN_SECONDS, MIN_TURN_SECONDS
from tablee_protocol.messages.envelope import Reply, Request, RoomRequest
from tablee_protocol.messages.summary import MatchSummary
from tablee_protocol.model import Many, Model
from tablee_protocol.text import Identifier

Level = Literal["easy", "normal", "hard"]
Pace = Literal["slow", "normal", "fast"]
Status = Literal["waiting", "playing", "finished"]
SeatState = Literal["present", "away", "stood_in", "left", "barred", "expelled", "vacant"]
GameId = Annotated[str, Field(max_length=64)]
TurnSeconds = Annotated[int, Field(ge=MIN_TURN_SECONDS, le=MAX_TURN_SECONDS)]


class Create(Request):
    """Open a room, as its host. Answered by `joined`."""

    type: Literal["create"] = "create"
    game: GameId
    """The id of one of `welcome`'s games."""
    options: GameOptions | None = None
    """Those left out have their defaults."""
    turn_seconds: TurnSeconds | None = None
    """The time for each turn, after which a bot makes that move; null for no clock."""
    listed: bool = False
    """Show the room in the lobby."""
    watch: bool = False
    """Take no seat."""
    hints: bool = False
    """Let players ask what the hard bot would do."""
    free_text: bool = True
    """Allow chat, and not only reactions."""


class Join(RoomRequest):
    """Take a seat, come back to yours, or watch. Safe to repeat. Answered by `joined`."""

    type: Literal["join"] = "join"
    watch: bool = False
    """Get the watcher's view on this connection, even if you have a seat."""


class Resume(RoomRequest):
    """After a lost connection, come back to your seat, or to watching. Answered by `joined`.

    Unlike `join`, it takes no new seat and does not say that you are ready: if your seat is gone,
    it is refused with `not_seated` or `seat_granted`. Safe to repeat.
    """

    type: Literal["resume"] = "resume"
    watch: bool = False
    """You were watching."""


class Joined(Reply):
    """You are in the room. A `room` push follows and, unless it is waiting, an `update`."""

    type: Literal["joined"] = "joined"
    room: str
    """The room's code."""
    seat: int | None
    """Null when watching."""


class Leave(RoomRequest):
    """Stop the room's pushes and give up your seat; during a match, a bot stands in for you.

    Safe to repeat. Answered by `ok`.
    """

    type: Literal["leave"] = "leave"


class AddBot(RoomRequest):
    """Seat a bot, between matches. Host only. Answered by `ok`."""

    type: Literal["add_bot"] = "add_bot"
    level: Level
    """How well it plays."""


class Configure(RoomRequest):
    """Change the room. Host only. What is left out stays as it is. Answered by `ok`.

    During a match, only `free_text`, `stand_ins`, `pace`, `aid` and `host` can change.
    """

    type: Literal["configure"] = "configure"
    game: GameId | None = None
    """Another game, with its default options unless `options` is given too."""
    options: GameOptions | None = None
    """Replaces all options: those left out of it go back to their defaults."""
    turn_seconds: TurnSeconds | None = None
    """An explicit null removes the clock."""
    listed: bool | None = None
    """Show the room in the lobby."""
    hints: bool | None = None
    """Let players ask what the hard bot would do."""
    free_text: bool | None = None
    """Allow chat, and not only reactions."""
    stand_ins: bool | None = None
    """Let players call a stand-in for each other. Among strangers, they always may."""
    pace: Pace | None = None
    """How long bots wait before they move."""
    aid: bool | None = None
    """Send each seat the game's aid, if it has one."""
    order: Many[Identifier] | None = None
    """Every seated player and bot once, in their new order."""
    host: Identifier | None = None
    """Hand the host's role to this seated person."""


class Remove(RoomRequest):
    """Send a player, a watcher or a bot away. Host only. Answered by `ok`."""

    type: Literal["remove"] = "remove"
    player: Identifier
    """Their public id."""
    bar: bool = False
    """Keep them from coming back. Only so can a seated player be removed during a match."""


class Ready(RoomRequest):
    """Say whether you want to play the next match. Answered by `ok`."""

    type: Literal["ready"] = "ready"
    ready: bool = True
    """False takes it back."""


class CallStandIn(RoomRequest):
    """Have a bot play for someone until they come back or move. For anyone seated.

    They must have been away for 15 seconds, or on turn for 2 minutes. Answered by `ok`.
    """

    type: Literal["stand_in"] = "stand_in"
    player: Identifier
    """Whose seat the bot is to play."""


class Claim(RoomRequest):
    """Ask for the seat of someone who is away: yours, if you lost your token.

    The claim shows in the `room` push until `claim_ended` follows. Answered by `ok`.
    """

    type: Literal["claim"] = "claim"
    player: Identifier
    """Whose seat you want."""


class Grant(RoomRequest):
    """Settle a claim, if the room's `may` offers it. Answered by `ok`."""

    type: Literal["grant"] = "grant"
    player: Identifier
    """Who made the claim."""
    allow: bool = True
    """False turns the claim down."""


class Reclaim(RoomRequest):
    """Take back your seat, which was granted to someone else during this match.

    Join as a watcher first. Safe to repeat. Answered by `ok`.
    """

    type: Literal["reclaim"] = "reclaim"


class SeatInfo(Model):
    """Who sits in a seat."""

    player: str
    """A public id. Bots have one too."""
    name: str
    """Not unique."""
    bot: str | None
    """A built-in bot's level; null for a person or a program."""
    connected: bool
    """Always true for a bot."""
    stand_in: bool
    """Whether a bot plays for this person until they come back."""
    stand_in_ms: int | None
    """For someone who is away from a match, the time until `stand_in` can be called."""
    claim_ms: int | None = None
    """The time until this seat can be claimed; null if it can't be."""
    ready: bool
    """Whether they want to play the next match."""
    gives_up: bool
    """Whether they want to give this match up."""
    wins: int
    """Matches won in this room, as they were counted."""
    state: SeatState | None = None
    """Where its player is. A bot is always `present`."""
    portrait: int | None = None
    """A small number to choose a face by, which stays theirs when seats move."""
    timeouts_left: int | None = None
    """Once the clock has played for them, how many more turns in a row bring a stand-in."""
    program: bool = False
    """Whether its player was created as a program."""
    invited: bool = False
    """Whether that program sits here by `invite`, and so is let go when it is not needed."""


class ClaimInfo(Model):
    """Someone who asks for another's seat."""

    player: str
    """Who asks."""
    name: str
    owner: str
    """The player whose seat it is."""


class ClaimEnded(Model):
    """Your claim no longer waits."""

    type: Literal["claim_ended"] = "claim_ended"
    room: str
    owner: str
    """The player whose seat you asked for."""
    outcome: str
    """`granted`, `refused`, or `lapsed` if the seat can no longer be claimed."""


class Offer(Model):
    """Something that the room lets you do."""

    what: str
    """A request's type, or `bar`, `make_host`, or `set_` and a field of `configure`."""
    player: str | None
    """Whom it is about, if anyone."""
    wait_ms: int
    """The time until you may; 0 for now."""


class ScheduleInfo(Model):
    """The matches of a room that deals them by itself. It has no host, and its seats are fixed."""

    part_of: str
    """What it was opened for, as the end of a link: `tournament/CODE` or `daily/GAME`."""
    matches: int
    """How many it plays."""
    next_ms: int | None
    """Between two of them, the time until the next is dealt; else null."""
    finished: bool
    """Whether the last has ended."""


class RoomPush(Model):
    """The room, whole, whenever it changes."""

    type: Literal["room"] = "room"
    room: str
    """The room's code."""
    game: str
    options: GameOptions
    """With the defaults filled in."""
    status: Status
    match: int
    """The number of the match on show or, when waiting, of the next; from 0."""
    match_id: str | None
    """What `replay` and `review` take once the match is over; null when waiting."""
    commitment: str | None
    """The SHA-256 of the match's secret seed, in hex; null when waiting."""
    host: str | None
    """A player."""
    seats: Many[SeatInfo]
    """Those taken, in order."""
    turn_seconds: int | None
    """Null without a clock."""
    listed: bool
    """Whether the lobby shows the room."""
    hints: bool
    """Whether `hint` is allowed."""
    free_text: bool
    """False if the host or the operator allows reactions only."""
    needs_ready: bool
    """Whether `start` waits until every seat is ready."""
    rated: bool
    """Whether the match on show counts for ratings."""
    paused: bool
    """Whether bots and the clock are stopped, since nobody seated is present."""
    played: int
    """Matches played to their end in this room."""
    claims: Many[ClaimInfo]
    """Those that wait for `grant`."""
    seat: int | None
    """Yours; null when watching."""
    may: Many[Offer] | None = None
    """What you may do now or soon, moves and talk aside."""
    claims_go_to: str | None = None
    """Who is there to answer your claim: the `table`, only the `server`'s machine, or null."""
    host_name: str | None = None
    """For a host who is there with no seat, such as a shared screen."""
    stand_ins: bool = True
    """Whether players may call a stand-in for each other."""
    pace: Pace = "normal"
    """How long bots wait before they move."""
    aid: bool = False
    """Whether updates carry the game's aid, if it has one."""
    series: int = 0
    """The matches dealt since the game, its options or the seats last changed."""
    last: MatchSummary | None = None
    """Between matches, the one that ended last."""
    schedule: ScheduleInfo | None = None
    """For a tournament's table or a deal of the day; else null."""


class Removed(Model):
    """You are no longer in this room, and its pushes stop."""

    type: Literal["removed"] = "removed"
    room: str
    reason: str
    """`removed` or `barred` by the host, `closed` by the operator, or `ended` with its schedule.

    An invited program gets `ended` when it is no longer needed, and `asleep` if it keeps its seat.
    """
