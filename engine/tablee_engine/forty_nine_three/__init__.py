"""49.3, as a `Game`."""

from collections.abc import Sequence
from random import Random
from types import MappingProxyType

from tablee_engine.forty_nine_three import baseline, rules, search
from tablee_engine.forty_nine_three.easy import easy
from tablee_engine.forty_nine_three.skipping import skip_rounds
from tablee_engine.forty_nine_three.state import SEATS, State
from tablee_engine.forty_nine_three.view import Knowledge, aid, knowledge, open_view, view
from tablee_engine.game import Estimate, Game, Seen, Step, ViewFields
from tablee_protocol.games.forty_nine_three import TYPES, Action, RoundEnded, Side


class FortyNineThree(Game[State, Action]):
    id = "49.3"
    title = "49.3"
    min_seats = max_seats = SEATS
    types = TYPES
    advantages = MappingProxyType({"minority": 500})
    short_options = MappingProxyType({"rounds": 1})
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
    outcomes = staticmethod(rules.outcomes)
    view = staticmethod(view)
    aid = staticmethod(aid)
    open_view = staticmethod(open_view)
    knowledge = staticmethod(knowledge)

    def turn(self, state: State) -> int | None:
        return None if state.phase == "over" else state.turn

    def fast_forward(self, state: State, actions: Sequence[Action]) -> tuple[State, int]:
        # A variant with moves of its own must have them all made.
        return skip_rounds(state, actions) if self.apply is rules.apply else (state, 0)

    def view_fields(self, state: State) -> ViewFields:
        return lambda seat: dict(view(state, seat))

    def sides(self, state: State) -> tuple[Side, ...]:
        return tuple(state.side(seat) for seat in range(SEATS))

    def round_winner(self, step: Step[State]) -> Side | None:
        return next((event.side for event in step.events if isinstance(event, RoundEnded)), None)

    def rebuild_knowledge(self, memory: None, seen: Seen) -> tuple[Knowledge, None]:
        return Knowledge(seen.options, seen.view, seen.seat), None

    def judge(
        self, knowledge: Knowledge, legal: Sequence[Action], rng: Random
    ) -> list[Estimate] | None:
        return search.judge(knowledge, legal, rng)

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple(rules.kings_of(state.kings, side) for side in self.sides(state))
