"""Devine's table."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tablee_clients.sdk import DEVINE, Update
from tablee_clients.terminal.boards import (
    BACK,
    BAD,
    DARK,
    FAINT,
    GOLD,
    GOOD,
    Board,
    Callback,
    Choice,
    Rows,
    card,
    chips,
    literal,
    side_by_side,
    spelled,
)
from tablee_protocol.games import devine

LIVES = 3


class DevineBoard(Board):
    options = devine.Options

    @cached_property
    def typed(self) -> Update[devine.View, devine.Action, devine.Event]:
        return DEVINE.read(self.update)

    def draw(self) -> RenderableType:
        view = self.typed.view
        back = card("?", 9, 3, BACK if view.pile_size else DARK)
        pile = [*back, Text(self.say("pile", count=view.pile_size).center(9), FAINT)]
        table = [*card(str(view.table_top), 9, 3), Text(self.say("table").center(9), FAINT)]
        # The memory aid of a large deck needs the spare line.
        key, values = self._listing()
        gap = [Text()] * (len(values) <= 20)
        middle = Table.grid(padding=(0, 3))
        middle.add_row(side_by_side([pile, table], gap=2), Text("\n").join(self._notes()))
        parts: list[RenderableType] = [middle, *gap, self._seats(), *gap]
        if values:
            parts.append(Text.assemble((self.say(key), FAINT), " ", " ".join(map(str, values))))
        return Group(*parts)

    def choices(self, move: Callable[[Any], Callback]) -> Rows:
        legal, seats = self.typed.legal, self.typed.view.seats
        labels = [self._label(action) for action in legal]
        for index, points in enumerate(self.typed.outcomes or ()):
            if isinstance(steal := legal[index], devine.Steal):
                labels[index] += self.say(
                    "steal_takes", count=points, score=seats[steal.seat].score
                )
        return [[Choice(label, move(action)) for label, action in zip(labels, legal, strict=True)]]

    def describe(self, action: dict[str, Any]) -> str:
        return spelled(self._label(devine.TYPES.read_action(action))).plain

    def tell(self) -> Iterator[Text]:
        # It is a memory game: the history counts cards and never shows their values.
        for event in self.typed.events:
            values: dict[str, object] = {"count": len(getattr(event, "cards", ()))}
            key: str = event.kind
            match event:
                case devine.Guessed():
                    key = "right" if event.right else "wrong"
                    values["call"] = self.say(f"call_{event.call}")
                case devine.Returned():
                    values["count"] = len(event.cards) + event.banked
                case devine.Stole():
                    values = {"count": event.points, "victim": self.people.names[event.victim]}
                case devine.PlayEnded():
                    yield Text(self.say(event.reason), GOLD)
                    continue
            line = self.say(key, name=self.people.names[event.seat], **values)
            yield Text(line, {"right": GOOD, "wrong": BAD, "ruined": BAD}.get(key, ""))

    @cached_property
    def _deck(self) -> list[int]:
        return sorted(self.chosen.get("deck", devine.Options().deck))

    @property
    def _deck_is_a_run(self) -> bool:
        return self._deck == list(range(self._deck[0], self._deck[-1] + 1))

    def _listing(self) -> tuple[str, Sequence[int]]:
        """The most that may be told of the pile, and the key of its label."""
        if "pile" in self.update.view:
            return "pile_order", self.update.view["pile"]
        if self.typed.view.pile_values is not None:
            return "in_pile", self.typed.view.pile_values
        return "in_deck", () if self._deck_is_a_run else self._deck

    def _notes(self) -> Iterator[Text]:
        view = self.typed.view
        ends = {"from": self._deck[0], "to": self._deck[-1], "count": len(self._deck)}
        yield Text(self.say("deck.run" if self._deck_is_a_run else "deck.range", **ends), FAINT)
        for event in self.typed.events:
            if isinstance(event, devine.Guessed):
                call = self.say(f"call_{event.call}")
                line = self.say("drawn", call=call, against=event.against, card=event.card)
                mark, colour = ("✓", GOOD) if event.right else ("✗", BAD)
                yield Text(f"{mark} {line}", f"bold {colour}")
        unbanked = sum(len(thief.face_up) for thief in view.seats)
        if view.phase == "play":
            last_diamonds = view.diamonds_left is not None and unbanked >= view.diamonds_left
            near = last_diamonds or view.pile_size <= len(view.seats)
            warning = f"  {self.say('endIsNear')}" if near else ""
            yield Text.assemble(
                self.say("at_stake", count=view.table_size), (warning, f"bold {GOLD}")
            )
        elif unbanked:
            yield Text(self.say("unbanked", count=unbanked), BAD)
        if view.diamonds_left is not None:
            yield Text(self.say("diamonds_left", count=view.diamonds_left))
        if view.passes:
            yield Text(self.say("passes", count=view.passes))

    def _seats(self) -> Table:
        view = self.typed.view
        seats = Table.grid(padding=(0, 1))
        seats.add_column(max_width=22, no_wrap=True)
        for _ in range(2):
            seats.add_column(no_wrap=True)
        seats.add_column(ratio=1)
        seats.expand = True
        for seat, thief in enumerate(view.seats):
            unit = "points" if view.diamonds_left is None else "diamonds"
            marks = Text()
            if thief.lives is not None:
                marks.append("♥" * thief.lives + "♡" * (LIVES - thief.lives), BAD)
            if seat == view.first:
                marks.append(f" {self.say('glove')}", FAINT)
            if seat == view.revolver:
                marks.append(f" {self.say('revolver')}", GOLD)
            score = Text(self.say(unit, count=thief.score), "bold")
            seats.add_row(
                self.people.label(seat, self.typed.turn), score, marks, chips(thief.face_up)
            )
        return seats

    def _label(self, action: devine.Action) -> str:
        match action:
            case devine.Guess():
                return self.say(action.call)
            case devine.Steal():
                return self.say("steal", name=literal(self.people.names[action.seat]))
            case _:
                return self.say(action.kind)
