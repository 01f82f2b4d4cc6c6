"""Devine, as a `Game`."""

from collections.abc import Sequence
from random import Random
from types import MappingProxyType

from tablee_engine.devine import baseline, rules, search, view
from tablee_engine.devine.easy import easy
from tablee_engine.devine.memory import rebuild_knowledge
from tablee_engine.devine.state import State
from tablee_engine.devine.view import Knowledge
from tablee_engine.game import Estimate, Game, ViewFields
from tablee_protocol.games.devine import TYPES, Action, Guess, View


class Devine(Game[State, Action]):
    id = "devine"
    title = "Devine"
    credit = "“Hold Up – Devine !” © PGC"
    min_seats = 1
    max_seats = 5
    types = TYPES
    daily_matches = 4
    bots = MappingProxyType(
        {
            "easy": easy,
            "normal": baseline.careful,
            "hard": search.hard,
            "careful": baseline.careful,
            "banker": baseline.banker,
        }
    )

    start = staticmethod(rules.start)
    legal = staticmethod(rules.legal)
    apply = staticmethod(rules.apply)
    outcomes = staticmethod(rules.outcomes)
    open_view = staticmethod(view.open_view)
    knowledge = staticmethod(view.knowledge)
    rebuild_knowledge = staticmethod(rebuild_knowledge)

    def turn(self, state: State) -> int | None:
        return None if state.phase == "over" else state.turn

    def view(self, state: State, seat: int | None) -> View:
        return view.view(state)

    def view_fields(self, state: State) -> ViewFields:
        fields = vars(self.view(state, None))
        return lambda seat: fields

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple(thief.score for thief in state.thieves)

    def judge(self, knowledge: Knowledge, legal: Sequence[Action], rng: Random) -> list[Estimate]:
        return search.judge(knowledge, legal)

    def odds(self, knowledge: Knowledge, action: Action) -> float | None:
        if not isinstance(action, Guess):
            return None
        return baseline.cards_for(knowledge, action) / len(knowledge.pile)
