"""49.3's table."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import groupby
from typing import Any

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tablee_clients.sdk import FORTY_NINE_THREE, Update
from tablee_clients.terminal.boards import (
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
    side_by_side,
    spelled,
)
from tablee_protocol.games import forty_nine_three as game

TOP = 19
TARGET = 9


class FortyNineThreeBoard(Board):
    options = game.Options

    @cached_property
    def typed(self) -> Update[game.View, game.Action, game.Event]:
        return FORTY_NINE_THREE.read(self.update)

    def draw(self) -> RenderableType:
        view = self.typed.view
        parts: list[RenderableType] = [Text(), self._score(), Text(), self._gauge(), self._seats()]
        if view.hand is not None:
            side = "minority" if self.typed.seat == view.minority else "majority"
            hand = side_by_side([card(str(value), 4) for value in view.hand])
            aim = self.say("aim_aided" if self.typed.aid else f"aim_{side}")
            parts += [Text(), Text(aim, FAINT), hand]
        for seat, held in enumerate(self.update.view.get("hands", ())):
            parts += [Text()] * (seat == 0) + [self.people.label(seat) + Text(" ") + chips(held)]
        return Group(*parts)

    def choices(self, move: Callable[[Any], Callback]) -> Rows:
        legal = self.typed.legal
        levels = self.typed.outcomes or ("?",) * len(legal)
        plays = {a: level for a, level in zip(legal, levels, strict=True) if a.kind == "play"}

        def choice(play: game.Play, first: int) -> tuple[int, Choice]:
            """With the card that decides its row: the last one shown."""
            cards = [first, sum(play.cards) - first][: len(play.cards)]
            label = f"{_signed(cards, play.bonus)}→{plays[play]:<2}"
            return (*cards, *play.bonus)[-1], Choice(label, move(play))

        def by_first_card(key: str, some: list[game.Play]) -> list[Choice]:
            def after(first: int) -> Choice:
                rest = _by_sign(choice(play, first) for play in some if first in play.cards)
                return Choice(_signed([first]), rest)

            firsts = {value for play in some for value in play.cards}
            rows = _by_sign((first, after(first)) for first in firsts)
            return [Choice(self.say(key), rows)] if some else []

        singles = [play for play in plays if len(play.cards) == 1 and not play.bonus]
        return [
            *_by_sign(choice(play, play.cards[0]) for play in singles),
            by_first_card("double", [play for play in plays if len(play.cards) > 1]),
            by_first_card("bonus", [play for play in plays if play.bonus]),
            [Choice(self.say(f"from_{a.source}"), move(a)) for a in legal if a.kind == "take_king"],
        ]

    def describe(self, action: dict[str, Any]) -> str:
        if action["kind"] == "play":
            return _signed(action["cards"], action["bonus"])
        return spelled(self.say(f"from_{action['source']}")).plain

    def tell(self) -> Iterator[Text]:
        names = self.people.names
        for event in self.typed.events:
            match event:
                case game.Dealt():
                    yield Text(self.say("round", count=event.round), f"bold {GOLD}")
                case game.Played():
                    path = "→".join(str(level) for level, _ in groupby(event.path))
                    played = _signed(event.cards, event.bonus)
                    yield Text.assemble(
                        names[event.seat], " ", (played, "bold"), " ", (path, FAINT)
                    )
                case game.RoundEnded():
                    yield Text(self.say(f"won_{event.side}", level=event.level), GOLD)
                case game.KingTaken():
                    yield Text(self.say(f"took_{event.source}", name=names[event.seat]))

    def _score(self) -> Text:
        view, rounds = self.typed.view, self.chosen.get("rounds")
        if rounds:
            line = Text(self.say("roundOf", round=view.round, rounds=rounds), "bold")
            held = [(side, f"★{count}") for side, count in view.kings if side != "pile"]
        else:
            line = Text(self.say("round", count=view.round), "bold")
            held = [(holder, "♚" * count or "–") for holder, count in view.kings]
        for holder, shown in held:
            line += Text.assemble("  ", (self.say(holder), FAINT), " ", (shown, GOLD))
        return line

    def _gauge(self) -> Text:
        level = self.typed.view.level
        aimed = BAD if self.typed.seat not in (None, self.typed.view.minority) else GOOD
        covered = {reached for levels in self.typed.aid or () for reached in levels}
        marker, scale, aid = Text(), Text(), Text(style=GOOD)
        for value in range(TOP + 1):
            cell = f" {value}" if value < 10 else f" {value:2}"
            style = f"bold {aimed}" if value == TARGET else FAINT
            aid.append(("•" if value in covered else "").rjust(len(cell)))
            marker.append(("▼" if value == level else "").rjust(len(cell)), GOLD)
            scale.append(" ")
            scale.append(cell[1:], f"bold {DARK} on {GOLD}" if value == level else style)
        target = Text(" " * (2 * TARGET + 1) + "▲", aimed)
        return Text("\n", no_wrap=True).join([marker, scale, target, aid])

    def _seats(self) -> Table:
        view = self.typed.view
        seats = Table.grid(padding=(0, 1), expand=True)
        seats.add_column(max_width=17, no_wrap=True)
        seats.add_column(no_wrap=True)
        seats.add_column(ratio=1)
        for seat, size in enumerate(view.hand_sizes):
            side = self.say("short_minority" if seat == view.minority else "short_majority")
            plays = " ".join(_signed(p.cards, p.bonus) for p in view.plays if p.seat == seat)
            seats.add_row(
                self.people.label(seat, self.typed.turn),
                Text(side, BAD if seat == view.minority else FAINT),
                Text.assemble(plays, " " * bool(plays), ("▮" * size, FAINT)),
            )
        return seats


def _signed(cards: Iterable[int], bonus: Iterable[int] = ()) -> str:
    return "".join([*(f"{c:+}" for c in cards), *(f"{c:+}*" for c in bonus)]).replace("-", "−")


def _by_sign(choices: Iterable[tuple[int, Choice]]) -> Rows:
    ordered = sorted(choices, key=lambda pair: abs(pair[0]))
    return [[choice for value, choice in ordered if (value > 0) == plus] for plus in (True, False)]
