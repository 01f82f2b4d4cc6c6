"""A room: its seats before a match, then the board, the choices, the history and the chat."""

import math
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Input, Static

from tablee_clients.sdk import Client, Connection, Refusal, Room, Update
from tablee_clients.sdk.games import plain
from tablee_clients.terminal.boards.board import Board
from tablee_clients.terminal.boards.installed import board_of
from tablee_clients.terminal.chooser import Callback, Chooser
from tablee_clients.terminal.people import People
from tablee_clients.terminal.screens.options import option_label
from tablee_clients.terminal.screens.page import Page
from tablee_clients.terminal.screens.reading import Reading
from tablee_clients.terminal.screens.room_menu import RoomMenu
from tablee_clients.terminal.style import BAD, FAINT, GOLD, GOOD, card, side_by_side
from tablee_protocol.limits import CHAT_LENGTH
from tablee_protocol.messages import AnyPush, play
from tablee_protocol.messages.talk import Chat, Said
from tablee_protocol.text import clean

HISTORY_LINES = 100
RULE = ("label", "help")


class RoomPage(Page):
    keys = ("screen.rules", "screen.chat")
    AUTO_FOCUS = "Chooser"
    BINDINGS = [("f1", "rules"), ("escape", "choose")]  # noqa: RUF012

    def __init__(self, client: Client, room: Room) -> None:
        super().__init__()
        self.client = client
        self.room = room
        self._history: deque[Text] = deque(maxlen=HISTORY_LINES)
        self._heard = time.monotonic()
        self._answered: int | None = None

    @property
    def people(self) -> People:
        return People(self.room.state, self.words)

    def body(self) -> ComposeResult:
        with Horizontal(id="table"):
            with VerticalScroll(id="felt", can_focus=False):
                yield Static(id="board")
            with Vertical(id="side"):
                with VerticalScroll(id="scroll", can_focus=False):
                    yield Static(id="history")
                yield Input(max_length=CHAT_LENGTH, id="chat", compact=True)
        yield Static(id="prompt")
        yield Chooser()

    def heading(self) -> str:
        title = self.terminal.title_of(self.room.state.game)
        return self.words("room.heading", game=title, code=self.room.code)

    def on_mount(self) -> None:
        self.query_one("#scroll").anchor()
        self.set_interval(0.5, self._draw_prompt)
        self.attempt(self._catch_up)

    def hear(self, push: AnyPush | Connection) -> None:
        if getattr(push, "room", self.room.code) != self.room.code:
            return
        if isinstance(push, Said):
            self._history.append(self._said(push))
        elif isinstance(push, play.Update):
            self._heard = time.monotonic()
            if self.room.update and self.room.update.match == push.match:
                self._history.extend(self._board(plain(push)).tell())
        self.draw()

    def draw_body(self) -> None:
        update = self.room.update
        board = update and self._board(update)
        self.query_one("#board", Static).update(board.draw() if board else self._seating())
        self.write("#history", Text("\n").join(self._history))
        chat = self.query_one(Input)
        chat.disabled = not self.room.state.free_text
        chat.placeholder = self.words("room.no_chat" if chat.disabled else "room.chat")
        moves = board.choices(self._move(board.update)) if board and self._to_move() else ()
        topic = (self.room.state.status, update and self._to_move() and update.seq)
        self.query_one(Chooser).offer(RoomMenu(self, self.client, self.room).after(moves), topic)
        self._draw_prompt()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        async def say() -> None:
            try:
                await self.room.say(event.value)
            except Refusal:
                event.input.value = event.input.value or event.value
                raise

        if event.value.strip():
            self.attempt(say)
        event.input.clear()
        self.action_choose()

    def action_chat(self) -> None:
        self.query_one(Input).focus()

    def action_choose(self) -> None:
        self.query_one(Chooser).focus()

    def action_rules(self) -> None:
        game = self.room.state.game

        def rules() -> str:
            say = self.words.of(game)
            steps = [
                "".join(f"{say.either(f'rules.{name}.{part}', '')}\n" for part in RULE)
                for name in say.keys("rules")
            ]
            text = (
                say("rules") if "rules" in say else "\n".join(steps) or self.words("room.no_rules")
            )
            return f"{text}\n{self.terminal.credit_of(game)}"

        self.app.push_screen(Reading(self.terminal.title_of(game), rules))

    def _board(self, update: Update[Any, Any, Any]) -> Board:
        return board_of(update.game)(update, self.people, self.words)

    def _to_move(self) -> bool:
        update = self.room.update
        return bool(update and update.legal and update.seq != self._answered)

    def _move(self, update: Update[Any, Any, Any]) -> Callable[[Any], Callback]:
        async def move(action: Any) -> None:
            # A second press must not answer the same position with another action.
            if self._answered == update.seq:
                return
            self._answered = update.seq
            self.draw()
            try:
                await self.room.move(update, action)
            except Refusal:
                self._answered = None
                self.draw()
                raise

        return lambda action: partial(move, action)

    async def _catch_up(self) -> None:
        lines = Chat.model_validate(await self.room.request("chat")).lines
        shown = {line.plain for line in self._history}
        earlier = [text for text in map(self._said, lines) if text.plain not in shown]
        self._history = deque([*earlier, *self._history], HISTORY_LINES)
        self.draw()
        # The home screen's lobby is followed until the next request for it.
        await self.client.lobby()

    def _said(self, said: Said) -> Text:
        text = said.text or self.words.either(
            f"chat.reactions.{said.reaction}", said.reaction or ""
        )
        name = self.people.name_of(said.player, said.name)
        return Text.assemble((name, f"bold {GOLD}"), (" › ", GOLD), clean(text))

    def _seating(self) -> RenderableType:
        state, say = self.room.state, self.words
        code = side_by_side([card(letter, 5) for letter in clean(state.room)])
        lines = [code, Text(self.room.link, FAINT), Text()]
        for number, seat in enumerate(state.seats):
            notes = [
                seat.player == state.host and say("room.host"),
                seat.bot and say.either(f"room.levels.{seat.bot}", seat.bot),
                state.needs_ready and seat.ready and say("room.isReady"),
                seat.wins and say("room.wins", count=seat.wins),
            ]
            said = " · ".join(note for note in notes if isinstance(note, str))
            lines.append(self.people.label(number) + Text(f"  {said}", FAINT))
        variants = [
            option_label(say.of(state.game), name).partition(":")[0].strip()
            for name, value in state.options.items()
            if value is True
        ]
        variants += [say("room.clock", count=state.turn_seconds)] if state.turn_seconds else []
        credit = Text(self.terminal.credit_of(state.game), FAINT)
        return Group(*lines, Text(), Text(" · ".join(variants)), credit)

    def _draw_prompt(self) -> None:
        state, update, say = self.room.state, self.room.update, self.words
        names = self.people.names
        if update is None:
            hosting = state.host == self.client.welcome.player
            prompt = Text(say("room.invite" if hosting else "room.wait_for_host"))
        elif result := update.result:
            winners = ", ".join(names[seat] for seat in result.winners)
            verdict = say("result.won", count=len(result.winners), names=winners)
            prompt = Text(verdict if winners else say("result.abandoned"), f"bold {GOOD}")
            prompt.append("  " + " – ".join(map(str, result.scores)), FAINT)
        elif update.legal:
            prompt = Text(say("room.your_turn"), f"bold {GOLD}")
        else:
            prompt = Text(say("room.turn_of", name=names[update.turn or 0]))
        if state.paused and state.status == "playing":
            prompt.append(f"  {say('room.paused')}", FAINT)
        elif update and update.clock_ms is not None:
            left = max(0, math.ceil(update.clock_ms / 1000 - (time.monotonic() - self._heard)))
            prompt.append(f"  {left // 60}:{left % 60:02}", BAD if left <= 10 else FAINT)
        if voters := [name for name, seat in zip(names, state.seats, strict=True) if seat.gives_up]:
            prompt.append(f"  {say('room.gives_up', names=', '.join(voters))}", BAD)
        self.write("#prompt", prompt)
