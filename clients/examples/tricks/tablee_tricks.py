"""Tricks: each seat holds three cards, and the highest card played takes the trick."""

from typing import Literal, NamedTuple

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


class Played(Model):
    kind: Literal["played"] = "played"
    seat: int
    card: int


class State(NamedTuple):
    hands: tuple[frozenset[int], ...]
    tricks: tuple[int, ...]
    leader: int
    table: tuple[int, ...] = ()


class Tricks(Game[State, Play]):
    id = "tricks"
    title = "Tricks"
    min_seats = 2
    max_seats = 4
    types = GameTypes(options=Options, action=Play, view=View, event=Played)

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
        if len(state.table) == len(hands):
            winner = (state.leader + state.table.index(max(state.table))) % len(hands)
            tricks = tuple(count + (s == winner) for s, count in enumerate(state.tricks))
            state = State(hands, tricks, leader=winner)
        return Step(state, (Played(seat=seat, card=action.card),))

    def view(self, state: State, seat: int | None) -> View:
        hand = None if seat is None else tuple(sorted(state.hands[seat]))
        return View(hand=hand, table=state.table, tricks=state.tricks)

    def scores(self, state: State) -> tuple[int, ...]:
        return state.tricks
