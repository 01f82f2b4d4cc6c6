"""49.3, as a `Game`."""

from collections.abc import Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import Any

from tablee_engine.forty_nine_three import baseline, rules, search
from tablee_engine.forty_nine_three.easy import easy
from tablee_engine.forty_nine_three.level import bounce
from tablee_engine.forty_nine_three.plays import push
from tablee_engine.forty_nine_three.state import SEATS, State
from tablee_engine.forty_nine_three.view import Knowledge, hand, knowledge, open_view, view
from tablee_engine.game import Estimate, Game, Step
from tablee_protocol.games.forty_nine_three import TYPES, Action, Play, RoundEnded, Side


class FortyNineThree(Game[State, Action]):
    id = "49.3"
    title = "49.3"
    min_seats = max_seats = SEATS
    types = TYPES
    advantages = MappingProxyType({"minority": 500})
    bots = MappingProxyType(
        {
            "easy": easy,
            "normal": baseline.cover,
            "hard": search.hard,
            "cover": baseline.cover,
            "beginner": baseline.beginner,
        }
    )

    start = staticmethod(rules.start)
    legal = staticmethod(rules.legal)
    apply = staticmethod(rules.apply)
    view = staticmethod(view)
    open_view = staticmethod(open_view)
    knowledge = staticmethod(knowledge)

    def turn(self, state: State) -> int | None:
        return None if state.phase == "over" else state.turn

    def own_fields(self, state: State, seat: int | None) -> Mapping[str, Any]:
        return {"hand": hand(state, seat)}

    def outcomes(self, state: State, legal: Sequence[Action]) -> list[int] | None:
        return [bounce(state.level + push(a)) for a in legal if isinstance(a, Play)] or None

    def sides(self, state: State) -> tuple[Side, ...]:
        return tuple(state.side(seat) for seat in range(SEATS))

    def round_winner(self, step: Step[State]) -> Side | None:
        return next((event.side for event in step.events if isinstance(event, RoundEnded)), None)

    def judge(
        self, knowledge: Knowledge, legal: Sequence[Action], rng: Random
    ) -> list[Estimate] | None:
        return search.judge(knowledge, legal, rng)

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple(rules.kings_of(state.kings, side) for side in self.sides(state))
