"""A finished match, move by move, with what the hard bot makes of it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Static

from tablee_clients.sdk import Disconnected, Refusal, Update
from tablee_clients.sdk.room import PlainUpdate
from tablee_clients.terminal.boards.board import Board
from tablee_clients.terminal.boards.installed import board_for
from tablee_clients.terminal.chooser import Choice, Chooser
from tablee_clients.terminal.finished_match import FinishedMatch
from tablee_clients.terminal.people import People
from tablee_clients.terminal.screens.page import Page
from tablee_clients.terminal.style import BAD, FAINT, GOOD
from tablee_clients.terminal.verdict import counted_verdict

LEAP = 10


class ReplayPage(Page):
    keys = ("app.pop_screen", "screen.leap")
    AUTO_FOCUS = "Chooser"
    BINDINGS = [  # noqa: RUF012
        ("escape", "app.pop_screen"),
        ("pagedown", "leap"),
        ("pageup", f"leap({-LEAP})"),
        ("home", "seek(0)"),
        ("end", "seek(1_000_000)"),
    ]

    def __init__(self, match: FinishedMatch) -> None:
        super().__init__()
        self.match = match
        self.at = 0
        """The number of moves before the position on show."""
        self._refusal: Refusal | None = None

    def body(self) -> ComposeResult:
        with Horizontal(id="table"):
            with VerticalScroll(id="felt", can_focus=False):
                yield Static(id="board")
            with VerticalScroll(id="side", can_focus=False):
                yield Static(id="note")
        yield Static(id="prompt")
        yield Chooser()

    def heading(self) -> str:
        return self.words("replay.title", game=self.terminal.title_of(self.match.record.game))

    def on_mount(self) -> None:
        async def fetch() -> None:
            try:
                with suppress(Disconnected):
                    async for _ in self.match.fetch_the_rest():
                        self.draw()
            except Refusal as refusal:
                self._refusal = refusal
                self.draw()

        self.run_worker(fetch())

    def draw_body(self) -> None:
        say, match, board = self.words, self.match, self._board(self.at)
        self.query_one("#board", Static).update(board.draw())
        self.write("#note", Text("\n").join([*self._note(), Text(), *board.tell()]))
        prompt = Text(say("replay.moveOf", move=self.at, moves=len(match.record.moves)))
        if match.summary:
            prompt += Text("   ") + counted_verdict(match.summary, "", say)
        self.write("#prompt", prompt)
        choices = [
            Choice(say("replay.next"), partial(self.action_leap, 1)),
            Choice(say("replay.previous"), partial(self.action_leap, -1)),
            Choice(say("replay.save"), self._save),
        ]
        if mistakes := [n for n, note in enumerate(match.notes, 1) if note.thrown_away is not None]:
            following = next((move for move in mistakes if move > self.at), mistakes[0])
            label = say("replay.mistake", count=len(mistakes))
            choices.append(Choice(label, partial(self.action_seek, following)))
        self.query_one(Chooser).offer([choices])

    async def action_leap(self, moves: int = LEAP) -> None:
        await self.action_seek(self.at + moves)

    async def action_seek(self, position: int) -> None:
        self.at = max(0, min(position, len(self.match.positions) - 1))
        self.draw()

    async def _save(self) -> None:
        try:
            path = self.match.save_record(Path.cwd())
        except OSError as error:
            self.terminal.warn(error)
        else:
            self.notify(self.words("replay.saved", path=path), timeout=15, markup=False)

    def _board(self, at: int) -> Board:
        record, position = self.match.record, self.match.positions[at]
        update: PlainUpdate = Update(
            room="",
            game=record.game,
            match=record.match,
            seq=at,
            seat=None,
            turn=position.turn,
            view=position.view,
            legal=(),
            outcomes=None,
            events=position.events,
            clock_ms=None,
            result=record.result if at == len(record.moves) else None,
        )
        return board_for(update, People(record.players), self.words, record.options)

    def _note(self) -> Iterator[Text]:
        """On the move that led to the position on show."""
        say, match = self.words, self.match
        if self.at == 0:
            yield Text(say("replay.opening"), FAINT)
            return
        move, before = match.record.moves[self.at - 1], self._board(self.at - 1)
        name, played = before.people.names[move.seat], before.describe(move.action)
        yield Text(say("replay.played", name=name, action=played), "bold")
        if move.by in ("clock", "stand_in"):
            yield Text(say(f"replay.by.{move.by}"), FAINT)
        if self.at > len(match.notes):
            yield Text(
                say.explain(self._refusal) if self._refusal else say("replay.thinking"), FAINT
            )
            return
        note = match.notes[self.at - 1]
        if (best := before.describe(note.best)) == played:
            yield Text(say("replay.agrees"), GOOD)
        else:
            yield Text(say("replay.prefers", action=best))
            if note.thrown_away is None:
                yield Text(say("replay.noise"), FAINT)
            else:
                yield Text(say("replay.thrown", share=say.percent(note.thrown_away)), BAD)
        if note.odds is not None:
            yield Text(say("replay.odds", share=say.percent(note.odds)))
