"""49.3: a minority of one tries to end each round with the level at 9."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from tablee_protocol.games import GameTypes
from tablee_protocol.model import Input, Many, Model, Reused

Side = Literal["minority", "majority"]
Source = Literal["pile", "opponent"]
Phase = Literal["play", "king", "over"]


def _ascending(cards: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(cards))


SignedCards = Annotated[Many[int], AfterValidator(_ascending)]


class Options(Input):
    """Who is the minority in 49.3, how signs are read, and how long a match is."""

    minority: int = Field(default=2, ge=0, le=2)
    """Seat `(minority + match) mod 3` is the minority for the whole match."""
    mixed_signs: bool = False
    """Cards played together may each have their own sign.
    The minority can then force a win in 99% of deals."""
    rounds: int | None = Field(default=None, ge=1, le=20, exclude_if=lambda rounds: not rounds)
    """The short form: so many rounds, a point each, and no kings. Left out when it is not set."""


class Play(Reused, Input):
    """Move the level. Each number is a card with its sign; any order is accepted."""

    kind: Literal["play"] = "play"
    cards: SignedCards
    """One card from the hand, or two for the minority's double."""
    bonus: SignedCards = ()
    """The bonus 3, the bonus 4, both or neither, with the minority's seventh card."""


class TakeKing(Input):
    """Take a king for the side that won the round."""

    kind: Literal["take_king"] = "take_king"
    source: Source
    """The pile, or the other side."""


Action = Annotated[Play | TakeKing, Field(discriminator="kind")]


class Kings(Reused):
    """Where the four kings are. In the short form: each side's rounds won, and the rounds left."""

    minority: int
    majority: int
    pile: int


class PastPlay(Reused):
    """One turn of this round."""

    seat: int
    cards: Many[int]
    """With their signs, ascending."""
    bonus: Many[int]
    """With their signs, ascending."""
    level: int
    """The level that it led to."""


class View(Model):
    """49.3's table, as one seat or a watcher sees it."""

    phase: Phase
    """`king` while the side that won the round takes a king."""
    minority: int
    """The minority's seat."""
    round: int
    """From 1."""
    level: int
    """From 0 to 19. The minority wins a round that ends on 9."""
    hand: Many[int] | None
    """Your cards, ascending; null when watching."""
    hand_sizes: Many[int]
    """By seat, bonus cards aside."""
    double_used: bool
    """Whether the minority has played two cards at once in this round."""
    kings: Kings
    plays: Many[PastPlay]
    """This round's turns, in order."""


class OpenView(View):
    """49.3's table in a replay, with all cards shown."""

    hands: Many[Many[int]]
    """By seat, ascending."""
    unseen: Many[int]
    """The 15 cards that were not dealt, ascending."""


class Dealt(Model):
    """A round began."""

    kind: Literal["dealt"] = "dealt"
    round: int
    seat: int
    """The seat that plays first."""
    level: int
    """Where the level starts."""


class Played(Reused):
    """A seat moved the level."""

    kind: Literal["played"] = "played"
    seat: int
    cards: Many[int]
    """From the hand, with their signs."""
    bonus: Many[int]
    """The bonus cards added, with their signs."""
    path: Many[int]
    """The level before, each end that it bounced off, and the level after."""


class RoundEnded(Model):
    """The minority has had its seventh turn."""

    kind: Literal["round_ended"] = "round_ended"
    round: int
    level: int
    """Where the level ended."""
    side: Side
    """The side that won."""


class KingTaken(Model):
    """A side took a king."""

    kind: Literal["king_taken"] = "king_taken"
    seat: int
    side: Side
    source: Source
    kings: Kings
    """Where the kings now are."""


Event = Annotated[Dealt | Played | RoundEnded | KingTaken, Field(discriminator="kind")]

TYPES = GameTypes(Options, Action, View, Event, OpenView)
