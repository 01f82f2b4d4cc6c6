"""A tournament, as an immutable value. The fields of `Plan`, `Stage` and `Table` are stored."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from tablee_protocol.messages.tournaments import EntrantState, TournamentStatus
from tablee_server.rooms.results import MatchResult


class Plan(Struct, frozen=True):
    options: Mapping[str, Any]
    stages: int
    turn_seconds: int
    table_size: int
    duplicate: bool
    automatic: bool


class Entrant(Struct, frozen=True):
    player: str
    name: str
    since: int
    state: EntrantState | None
    """None for an organiser who does not play."""
    expelled: bool = False
    """They are banned from the server, or deleted."""
    address: str = ""
    """The last that they connected from."""
    placed: bool = False
    """They were in the final standings, and so keep their line there whatever becomes of them."""

    @property
    def takes_part(self) -> bool:
        return self.state in ("entered", "absent") and not self.expelled


class Table(Struct, frozen=True):
    room: str
    seats: tuple[str | None, ...]
    """Players; None for a bot."""
    first: int
    """The seat that starts its first match."""
    results: tuple[MatchResult, ...] = ()
    finished: bool = False

    @property
    def people(self) -> list[str]:
        return [player for player in self.seats if player]


class Stage(Struct, frozen=True):
    matches: int
    """At each table."""
    tables: tuple[Table, ...]
    closing: bool = False

    @property
    def unfinished(self) -> list[str]:
        return [table.room for table in self.tables if not table.finished]


class Tournament(Struct, frozen=True):
    code: str
    game: str
    plan: Plan
    founder: str
    title: str | None
    entrants: Mapping[str, Entrant]
    """By player, the earliest first. The founder is always among them."""
    revision: int = 0
    status: TournamentStatus = "waiting"
    due: int | None = None
    """The date at which its stage closes, or the next starts, by itself."""
    stages: tuple[Stage, ...] = ()
    """Those that have started."""

    @property
    def organiser(self) -> str | None:
        """If the founder is expelled, the earliest of those who take part."""
        if not self.entrants[self.founder].expelled:
            return self.founder
        return next((one.player for one in self.entrants.values() if one.takes_part), None)

    @property
    def to_seat(self) -> list[str]:
        return [e.player for e in self.entrants.values() if e.takes_part and e.state == "entered"]

    @property
    def counted(self) -> tuple[Stage, ...]:
        """In duplicate, a stage in play has no points yet, and its results are secret."""
        return self.stages[:-1] if self.plan.duplicate and self.status == "playing" else self.stages

    @property
    def ever_seated(self) -> set[str]:
        return {
            player for stage in self.stages for table in stage.tables for player in table.people
        }

    def table_of(self, player: str) -> Table | None:
        """Theirs, in a stage that is in play."""
        tables = self.stages[-1].tables if self.status == "playing" else ()
        return next((table for table in tables if player in table.seats), None)
