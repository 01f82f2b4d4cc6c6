"""Tricks: each seat plays a card in turn, and the highest takes the trick."""

from random import Random
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import Field

from tablee_engine import Game, IllegalMove, Shuffler, Step
from tablee_protocol.games import GameTypes
from tablee_protocol.model import Input, Many, Model


class Options(Input):
    cards: int = Field(default=3, ge=1, le=5)
    """How many cards each seat is dealt."""


class Play(Input):
    kind: Literal["play"] = "play"
    card: int


class View(Model):
    hand: Many[int] | None
    table: Many[int]
    tricks: Many[int]
    leader: int


class Played(Model):
    kind: Literal["played"] = "played"
    seat: int
    card: int


class Took(Model):
    kind: Literal["took"] = "took"
    seat: int


Event = Annotated[Played | Took, Field(discriminator="kind")]


class State(NamedTuple):
    hands: tuple[frozenset[int], ...]
    tricks: tuple[int, ...]
    leader: int
    table: tuple[int, ...] = ()


def thrifty(view: View, legal: list[Play], rng: Random) -> Play:
    """Win with the lowest card that is likely to, or else throw the lowest away."""
    last = len(view.table) == len(view.tricks) - 1
    to_beat = max(view.table) if last else max((*view.table, 12))
    return next((play for play in legal if play.card > to_beat), legal[0])


class Tricks(Game[State, Play]):
    id = "tricks"
    title = "Tricks"
    min_seats = 2
    max_seats = 4
    types = GameTypes(options=Options, action=Play, view=View, event=Event)
    bots: ClassVar = {"normal": thrifty}

    def start(self, options: Options, seats: int, match: int, shuffler: Shuffler) -> Step[State]:
        deck, _ = shuffler.shuffle(range(1, 21))
        hands = tuple(frozenset(deck[seat::seats][: options.cards]) for seat in range(seats))
        return Step(State(hands, tricks=(0,) * seats, leader=match % seats))

    def turn(self, state: State) -> int | None:
        return (state.leader + len(state.table)) % len(state.hands) if any(state.hands) else None

    def legal(self, state: State) -> list[Play]:
        seat = self.turn(state)
        return [] if seat is None else [Play(card=card) for card in sorted(state.hands[seat])]

    def apply(self, state: State, action: Play) -> Step[State]:
        seat = self.turn(state)
        if seat is None or action.card not in state.hands[seat]:
            raise IllegalMove("You don't hold that card.")
        hands = tuple(hand - {action.card} for hand in state.hands)
        state = state._replace(hands=hands, table=(*state.table, action.card))
        played = Played(seat=seat, card=action.card)
        if len(state.table) < len(hands):
            return Step(state, (played,))
        winner = (state.leader + state.table.index(max(state.table))) % len(hands)
        tricks = tuple(count + (s == winner) for s, count in enumerate(state.tricks))
        return Step(State(hands, tricks, leader=winner), (played, Took(seat=winner)))

    def view(self, state: State, seat: int | None) -> View:
        hand = None if seat is None else tuple(sorted(state.hands[seat]))
        return View(hand=hand, table=state.table, tricks=state.tricks, leader=state.leader)

    def scores(self, state: State) -> tuple[int, ...]:
        return state.tricks
