"""A room, as an immutable value."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from tablee_engine.game import AnyGame
from tablee_protocol.messages.seating import Pace, Status
from tablee_protocol.messages.summary import MatchSummary
from tablee_protocol.record import Mover, Result
from tablee_server.rooms.model.member import Member
from tablee_server.runtime.player_ids import is_program

NOTHING: Mapping[Any, Any] = MappingProxyType({})
ERASED_NAME = "?"

Departure = Literal["left", "barred", "expelled"]


class RoomConfig(Struct, frozen=True):
    """What is the same for all the rooms of a server."""

    games: Mapping[str, AnyGame]
    random_bytes: Callable[[int], bytes]
    public: bool = False
    free_text: bool = True
    bot_delay: float = 0
    watchers_per_room: int | None = None


class Seat(Struct, frozen=True):
    player: str
    name: str
    bot: str | None = None
    stand_in: bool = False
    ready: bool = True
    wins: int = 0
    portrait: int = 0
    gone: Departure | None = None
    """Why its player went during the match. Such a seat always has a stand-in."""
    invited: bool = False
    """A program that the host asked in. It is let go when it is not needed, and called back."""

    @property
    def is_person(self) -> bool:
        return not (self.bot or is_program(self.player))

    @property
    def self_seated(self) -> bool:
        """Its player came of their own accord, and not at the host's asking."""
        return not (self.bot or self.invited)

    @property
    def may_return(self) -> bool:
        return self.gone in (None, "left")


class FormerPlayer(Struct, frozen=True):
    """What someone finds again if they come back."""

    player: str
    wins: int
    portrait: int


class Displaced(Struct, frozen=True):
    """Someone whose seat was granted to another during a match."""

    player: str
    seat: int
    match: int
    wins: int
    hosted: bool
    """The host's role went with the seat."""


class Schedule(Struct, frozen=True):
    """Matches that the room deals by itself, one after another, to seats that never change."""

    part_of: str
    """What it was opened for. Rooms only pass it on."""
    matches: int
    secret: str | None = None
    """In hex. Rooms with the same one get the same deals; with none, each is left to chance."""
    never_pauses: bool = False
    hurried: bool = False
    """Bots make every move that is left, without waiting."""


class Setup(Struct, frozen=True):
    """What is stored of a room, besides its matches."""

    game: str
    options: Mapping[str, Any]
    status: Status = "waiting"
    seats: tuple[Seat, ...] = ()
    host: str | None = None
    turn_seconds: int | None = None
    listed: bool = False
    hints: bool = False
    free_text: bool = True
    barred: tuple[str, ...] = ()
    next_match: int = 0
    played: int = 0
    stand_ins: bool = True
    pace: Pace = "normal"
    aid: bool = True
    quick: bool = False
    """Its first match was made by the server, for people who waited for one."""
    strangers: bool = False
    """Its people met while it was listed, even if it no longer is."""
    series_from: int = 0
    """The first match since the game, its options or the seats last changed."""
    former: tuple[FormerPlayer, ...] = ()
    displaced: tuple[Displaced, ...] = ()
    """The earliest first."""
    schedule: Schedule | None = None

    @property
    def keeps_seats(self) -> bool:
        """Whether a seat stays its player's when they go."""
        return self.status == "playing" or self.schedule is not None

    @property
    def deals_again(self) -> bool:
        """Whether its schedule has a match that is not yet dealt."""
        return self.schedule is not None and self.next_match < self.schedule.matches

    @property
    def schedule_finished(self) -> bool:
        return self.schedule is not None and not self.deals_again and self.status != "playing"

    @property
    def occupied(self) -> tuple[Seat, ...]:
        """All the seats but those that are vacant."""
        if self.keeps_seats:
            return self.seats
        return tuple(seat for seat in self.seats if not seat.gone)

    @property
    def displaced_players(self) -> set[str]:
        return {was.player for was in self.displaced}

    @property
    def active(self) -> set[str]:
        """The people who have a part in the room: its host, and all who play their own seat."""
        seated = {seat.player for seat in self.seats if not (seat.bot or seat.stand_in)}
        return seated if self.host is None else seated | {self.host}


class Match(Struct, frozen=True):
    id: str
    number: int
    seed: bytes
    first_seq: int
    rated: bool
    state: Any
    result: Result | None = None
    outdated: bool = False
    """It was played under another version of the rules, so it has no state and can't be shown."""
    by: Mover | None = None
    """Who chose the move that led to its position."""


class PendingClaim(Struct, frozen=True):
    member: Member
    """The one connection that is to be shown the hand. Another may be a shared screen."""
    owner: str


class Presence(Struct, frozen=True):
    """Who is there. None of it is stored, so time spent down is charged to nobody."""

    members: Mapping[Member, bool] = NOTHING
    """Whether each asked to watch."""
    away: Mapping[str, float] = NOTHING
    """Since when each seated person has had no connection at their seat."""
    host_away: float | None = None
    acting_host: str | None = None
    """A watcher who was made host for want of anyone seated."""
    idle: bool = False
    """Whoever is on turn, with no clock, has kept the table waiting for too long."""
    pause_began: float | None = None
    """Since when the room has been waiting to deal the next match of its schedule."""
    skipping: bool = False
    """The bots move without waiting, until it is a person's turn."""
    timeouts: Mapping[str, int] = NOTHING
    """How many turns in a row each player has let the clock play."""
    claims: Mapping[str, PendingClaim] = NOTHING
    """By the player who asks."""
    giving_up: tuple[str, ...] = ()
    playing_on: tuple[str, ...] = ()
    """Those who have said no to the vote under way."""
    left_watching: tuple[str, ...] = ()
    """Seated players whose watching connection left, so that a repeated `leave` frees no seat."""


class Room(Struct, frozen=True):
    code: str
    config: RoomConfig
    game: AnyGame
    setup: Setup
    revision: int = 0
    seq: int = 0
    match: Match | None = None
    """The match on show; None while waiting."""
    presence: Presence = Presence()
    turn_began: float | None = None
    """None unless a match is running: it is paused, or there is none."""
    last: MatchSummary | None = None
    """Between matches, the one that ended last."""

    @property
    def playing(self) -> bool:
        return self.setup.status == "playing"

    @property
    def paused(self) -> bool:
        return self.playing and self.turn_began is None

    @property
    def turn(self) -> int | None:
        return self.game.turn(self.match.state) if self.match and self.playing else None

    def has_say(self, player: str) -> bool:
        """Whether they vote, are waited for and keep the room awake.

        A program does as the host, as an entrant, or where it came by itself and no person has a
        seat or the host's role. How it came is its own choice, so that alone must give it nothing.
        """
        setup = self.setup
        if not is_program(player) or player == setup.host or setup.schedule:
            return True
        if setup.host is not None and not is_program(setup.host):
            return False
        if any(seat.is_person and seat.may_return for seat in setup.occupied):
            return False
        return not any(seat.invited and seat.player == player for seat in setup.seats)

    @property
    def seats_with_say(self) -> list[Seat]:
        return [seat for seat in self.setup.occupied if not seat.bot and self.has_say(seat.player)]

    @property
    def members_with_say(self) -> Mapping[Member, bool]:
        return {m: watch for m, watch in self.presence.members.items() if self.has_say(m.player)}

    def seat_of(self, player: str | None) -> int | None:
        for index, seat in enumerate(self.setup.seats):
            if seat.player == player:
                return index
        return None

    def own_seat(self, player: str) -> int | None:
        """Theirs, unless it is vacant."""
        for index, seat in enumerate(self.setup.seats):
            if seat.player == player:
                return None if seat.gone and not self.setup.keeps_seats else index
        return None

    def seat_shown_to(self, member: Member) -> int | None:
        return None if self.presence.members.get(member, True) else self.own_seat(member.player)

    def with_setup(self, **changes: Any) -> "Room":
        return replace(self, setup=replace(self.setup, **changes))

    def with_presence(self, **changes: Any) -> "Room":
        return replace(self, presence=replace(self.presence, **changes))

    def with_seat(self, index: int, **changes: Any) -> "Room":
        seats = self.setup.seats
        seat = replace(seats[index], **changes)
        return self.with_setup(seats=(*seats[:index], seat, *seats[index + 1 :]))
