"""Devine: guess whether the next card is higher or lower."""

from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator

from tablee_protocol.games import GameTypes
from tablee_protocol.model import Input, Many, Model

Call = Literal["higher", "lower"]
Phase = Literal["play", "steal", "over"]
EndReason = Literal["pile_empty", "diamonds_paid", "move_limit"]


class Options(Input):
    """Devine's deck and variants, which combine."""

    deck: Many[Annotated[int, Field(ge=0, le=9999)]] = Field(
        default=tuple(range(1, 16)), min_length=5, max_length=40
    )
    """The values of the cards. Repeats are allowed."""
    first: int = Field(default=0, ge=0, le=4)
    """Seat `(first + match) mod seats` starts, and holds the Glove."""
    lives: bool = False
    """Each miss costs one of three lives, and the third costs all that you have."""
    diamonds: bool = False
    """Banked cards go back into the pile, and pay one diamond each."""
    revolver: bool = False
    """Whoever last lost a third life steals 2 points at the end. Needs `lives`."""
    memory_aid: bool = False
    """Views list the values that are still in the pile."""

    @field_validator("revolver")
    @classmethod
    def _needs_lives(cls, revolver: bool, info: ValidationInfo) -> bool:
        if revolver and not info.data.get("lives"):
            raise ValueError("needs the lives variant")
        return revolver


class Guess(Input):
    """Say how the next card compares with the table's top card, and draw it."""

    kind: Literal["guess"] = "guess"
    call: Call
    """An equal card is wrong either way."""


class Pass(Input):
    """Leave the turn to the next seat."""

    kind: Literal["pass"] = "pass"


class Bank(Input):
    """Make your face-up cards count."""

    kind: Literal["bank"] = "bank"


class Steal(Input):
    """Use the Revolver, once play has ended."""

    kind: Literal["steal"] = "steal"
    seat: int
    """The seat that loses up to 2 points."""


Action = Annotated[Guess | Pass | Bank | Steal, Field(discriminator="kind")]


class Thief(Model):
    """What everyone sees of one seat."""

    face_up: Many[int]
    """The cards won and not yet banked, ascending."""
    score: int
    """Banked cards, or diamonds in that variant."""
    lives: int | None
    """Null without that variant."""


class View(Model):
    """Devine's table. Every seat and watcher sees the same."""

    phase: Phase
    """`steal` while the Revolver's holder chooses a seat."""
    first: int
    """The seat that started, and holds the Glove."""
    pile_size: int
    """The number of cards left to draw."""
    table_top: int
    """The card to guess against."""
    table_size: int
    """The number of cards that a right guess takes."""
    passes: int
    """Passes in a row."""
    revolver: int | None
    """The seat that holds the Revolver."""
    diamonds_left: int | None
    """The deck's size less the diamonds ever paid, at least 0; null without that variant."""
    pile_values: Many[int] | None
    """The values in the pile, ascending; null without `memory_aid`."""
    seats: Many[Thief]
    """By seat."""


class OpenView(View):
    """Devine's table in a replay, with all cards shown."""

    pile: Many[int]
    """The pile, from its top."""
    table: Many[int]
    """The table's cards, with the top one last."""
    banked: Many[Many[int]]
    """Each seat's banked cards, ascending."""
    discarded: Many[int]
    """The cards that have left the game, ascending."""


class Started(Model):
    """The deck was shuffled, and its top card turned onto the table."""

    kind: Literal["started"] = "started"
    seat: int
    """The seat that takes the Glove and starts."""
    card: int
    """The card turned."""


class Guessed(Model):
    """A seat guessed, and drew a card."""

    kind: Literal["guessed"] = "guessed"
    seat: int
    call: Call
    against: int
    """The table's top card before the guess."""
    card: int
    """The card drawn, which is now the table's top card."""
    right: bool
    """Whether the call came true."""


class Took(Model):
    """A right guess took the table's cards."""

    kind: Literal["took"] = "took"
    seat: int
    cards: Many[int]
    """Now face up before that seat; ascending."""


class Returned(Model):
    """A miss shuffled a seat's cards into the pile."""

    kind: Literal["returned"] = "returned"
    seat: int
    cards: Many[int]
    """Those that were face up."""
    banked: int
    """How many banked cards went with them, after a third miss."""


class Discarded(Model):
    """A miss put a seat's face-up cards out of the game, in the diamonds variant."""

    kind: Literal["discarded"] = "discarded"
    seat: int
    cards: Many[int]
    """Those that were face up."""


class LifeLost(Model):
    """A miss cost a life."""

    kind: Literal["life_lost"] = "life_lost"
    seat: int
    lives: int
    """The lives left. At 0, `ruined` follows."""


class Ruined(Model):
    """A seat lost its third life, and goes on from zero with three lives."""

    kind: Literal["ruined"] = "ruined"
    seat: int
    points: int
    """The score that it lost."""


class Armed(Model):
    """A seat took the Revolver."""

    kind: Literal["armed"] = "armed"
    seat: int


class Banked(Model):
    """A seat turned its face-up cards face down, for a point each."""

    kind: Literal["banked"] = "banked"
    seat: int
    cards: Many[int]
    """Those that were face up."""
    score: int
    """Its new score."""


class Traded(Model):
    """A seat shuffled its face-up cards into the pile, for a diamond each."""

    kind: Literal["traded"] = "traded"
    seat: int
    cards: Many[int]
    """Those that were face up."""
    score: int
    """Its new score."""


class Passed(Model):
    """A seat passed."""

    kind: Literal["passed"] = "passed"
    seat: int


class Forced(Model):
    """All have passed, so this seat must guess."""

    kind: Literal["forced"] = "forced"
    seat: int


class PlayEnded(Model):
    """No more cards are drawn. The Revolver's steal may follow."""

    kind: Literal["play_ended"] = "play_ended"
    reason: EndReason
    """`move_limit` after 1,000 moves; `diamonds_paid` once a deck's worth has been paid."""


class Stole(Model):
    """The Revolver's holder took points from another seat."""

    kind: Literal["stole"] = "stole"
    seat: int
    victim: int
    """The seat robbed."""
    points: int
    """2, or fewer if that seat had fewer."""


Event = Annotated[
    Started
    | Guessed
    | Took
    | Returned
    | Discarded
    | LifeLost
    | Ruined
    | Armed
    | Banked
    | Traded
    | Passed
    | Forced
    | PlayEnded
    | Stole,
    Field(discriminator="kind"),
]

TYPES = GameTypes(Options, Action, View, Event, OpenView)
