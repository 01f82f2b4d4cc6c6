"""A room: its seats before a match, then the board, the choices, the history and the chat."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from rich.console import Group, RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Input, Static

from tablee_clients.sdk import Client, Connection, Refusal, Room, Update
from tablee_clients.sdk.games import plain
from tablee_clients.terminal.boards.board import Board
from tablee_clients.terminal.boards.installed import board_for, board_of
from tablee_clients.terminal.chooser import Callback, Chooser
from tablee_clients.terminal.countdown import Countdown
from tablee_clients.terminal.people import SeatedPeople
from tablee_clients.terminal.programs import REFRESH_SECONDS, Programs
from tablee_clients.terminal.screens.options import option_label
from tablee_clients.terminal.screens.page import Page
from tablee_clients.terminal.screens.reading import rules_of
from tablee_clients.terminal.screens.room_menu import RoomMenu
from tablee_clients.terminal.style import BAD, FAINT, GOLD, card, side_by_side
from tablee_clients.terminal.verdict import counted_verdict, verdict
from tablee_protocol.limits import CHAT_LENGTH
from tablee_protocol.messages import AnyPush, play
from tablee_protocol.messages.seating import ClaimEnded, RoomPush
from tablee_protocol.messages.summary import MatchSummary
from tablee_protocol.messages.talk import Chat, ChatChanged, Said
from tablee_protocol.text import clean

HISTORY_LINES = 100
LAST_RESULT_MS = 7000
"""How long the last match of a schedule stays on show."""


class RoomPage(Page):
    keys = ("screen.rules", "screen.chat")
    AUTO_FOCUS = "Chooser"
    BINDINGS = [("f1", "rules"), ("escape", "choose")]  # noqa: RUF012

    def __init__(self, client: Client, room: Room) -> None:
        super().__init__()
        self.client = client
        self.room = room
        self._history: deque[tuple[str | None, Text]] = deque(maxlen=HISTORY_LINES)
        """Each line with the game that it is about; None for chat."""
        self._clock = Countdown(room.update.clock_ms if room.update else None)
        self._pause = Countdown(None)
        """In a room with a schedule, until its next match or, after the last, until going back."""
        self._over = False
        self._answered: int | None = None
        self._due: list[bool] = []
        self._watched: int | None = None
        """The number of the match that was last on show."""
        self._turn = room.update.turn if room.update else None
        self._options = {room.state.game: room.state.options}
        """The latest of each game at this table."""
        self._programs = Programs(self, client, room)

    @property
    def people(self) -> SeatedPeople:
        return SeatedPeople(self.room.state, self.words)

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
        state = self.room.state
        title = self.terminal.title_of(state.game)
        if schedule := state.schedule:
            match = self.words("room.matchOf", match=state.match + 1, matches=schedule.matches)
            return f"{title} · {match}"
        return self.words("room.heading", game=title, code=self.room.code)

    def on_mount(self) -> None:
        self.query_one("#scroll").anchor()
        self._follow_schedule(self.room.state)
        self.set_interval(0.5, self._tick)
        self.set_interval(REFRESH_SECONDS, self._programs.refresh)
        self._programs.follow()
        self.attempt(self._catch_up)

    def hear(self, push: AnyPush | Connection) -> None:
        if getattr(push, "room", self.room.code) != self.room.code:
            return
        if isinstance(push, Said):
            self._history.append((None, self._said(push)))
        elif isinstance(push, ChatChanged):
            chat = [(None, self._said(said)) for said in push.lines]
            self._history = deque([*chat, *(one for one in self._history if one[0])], HISTORY_LINES)
        elif isinstance(push, ClaimEnded) and push.outcome != "granted":
            told = self.words.either(f"prompts.claimEnded.{push.outcome}", push.outcome)
            self.notify(told, markup=False)
        elif isinstance(push, play.Update):
            self._clock, self._watched = Countdown(push.clock_ms), push.match
            mover, self._turn = self._turn, push.turn
            if self.room.update and self.room.update.match == push.match:
                if push.events and mover is not None and push.by in ("clock", "stand_in"):
                    told = self.words(f"table.by.{push.by}", name=self.people.names[mover])
                    self._history.append((push.game, Text(told, FAINT)))
                self._history.extend((push.game, line) for line in self._board(plain(push)).tell())
        elif isinstance(push, RoomPush):
            self._follow_schedule(push)
            self._programs.follow()
            self._options[push.game] = push.options
            kept = [line for line in self._history if line[0] in (None, push.game)]
            self._history = deque(kept, HISTORY_LINES)
        self.draw()

    def draw_body(self) -> None:
        update = self.room.update
        board = update and self._board(update)
        self.query_one("#board", Static).update(board.draw() if board else self._seating())
        self.write("#history", Text("\n").join(line for _, line in self._history))
        chat = self.query_one(Input)
        chat.disabled = not self.room.state.free_text
        chat.placeholder = self.words("room.no_chat" if chat.disabled else "room.chat")
        moves = board.choices(self._move(board.update)) if board and self._to_move() else ()
        topic = (self.room.state.status, update and self._to_move() and update.seq)
        # An Enter that was meant for the last move must not start the next match.
        lit = not (self.room.state.status == "finished" or (update and update.result))
        menu = RoomMenu(self, self.client, self.room, self._options, self._programs)
        self.query_one(Chooser).offer(menu.after(moves), topic, lit)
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
        self.app.push_screen(rules_of(self.terminal, self.room.state.game))

    def _follow_schedule(self, state: RoomPush) -> None:
        if state.schedule and not self._over:
            self._over = state.schedule.finished
            self._pause = Countdown(LAST_RESULT_MS if self._over else state.schedule.next_ms)

    def _board(self, update: Update[Any, Any, Any]) -> Board:
        return board_for(update, self.people, self.words, self.room.state.options)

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
        shown = {line.plain for _, line in self._history}
        earlier = [(None, text) for text in map(self._said, lines) if text.plain not in shown]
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
        if state.host_name:
            lines.append(Text(f"  {say('room.host_is', name=clean(state.host_name))}", FAINT))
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
        variants += self._typed_options()
        variants += [say("room.clock", count=state.turn_seconds)] if state.turn_seconds else []
        credit = Text(self.terminal.credit_of(state.game), FAINT)
        return Group(*lines, Text(), Text(" · ".join(variants)), credit)

    def _typed_options(self) -> Iterator[str]:
        """Those that are no switch, less any that is known to be at its default."""
        state = self.room.state
        model = board_of(state.game).options
        usual = model().model_dump(mode="json") if model else {}
        for name, value in state.options.items():
            if not isinstance(value, bool) and value not in (None, [], usual.get(name)):
                words = self.words.of(state.game)
                label = words.either(f"chosen_{name}", words.either(f"options.{name}.label", name))
                shown = ", ".join(map(str, value)) if isinstance(value, list) else value
                yield self.words("room.option", label=label, value=shown)

    def _draw_prompt(self) -> None:
        state, update, say = self.room.state, self.room.update, self.words
        names = self.people.names
        me = self.client.welcome.player
        if state.last and state.last.game == state.game and (update or self._saw(state.last)):
            prompt = counted_verdict(state.last, me, say)
        elif update is None and state.schedule:
            prompt = Text()
        elif update is None:
            prompt = Text(say("room.invite" if state.host == me else "room.wait_for_host"))
        elif result := update.result:
            # An older server does not say how it was counted, and a newer one is about to.
            prompt = verdict(result, [names[seat] for seat in result.winners], say)
        elif update.legal:
            prompt = Text(say("room.your_turn"), f"bold {GOLD}")
        else:
            prompt = Text(say("room.turn_of", name=names[update.turn or 0]))
        if state.paused and state.status == "playing":
            prompt.append(f"  {say('room.paused')}", FAINT)
        elif update and update.clock_ms is not None:
            prompt.append(f"  {self._clock}", BAD if self._clock.seconds <= 10 else FAINT)
        if voters := [name for name, seat in zip(names, state.seats, strict=True) if seat.gives_up]:
            prompt.append(f"  {say('room.gives_up', names=', '.join(voters))}", BAD)
        if warning := self._warning():
            prompt.append(f"  {warning}", BAD)
        if self._pause and state.schedule:
            coming = say(
                "room.results_in" if self._over else "room.nextMatchIn",
                match=state.match + 2,
                matches=state.schedule.matches,
                seconds=self._pause.seconds,
            )
            prompt.append(f"\n{coming}", FAINT)
        self.set_class(bool(self._pause), "pausing")
        self.write("#prompt", prompt)

    def _saw(self, last: MatchSummary) -> bool:
        played = any(seat.player == self.client.welcome.player for seat in last.seats)
        return played or last.match == self._watched

    def _warning(self) -> str:
        state, say, me = self.room.state, self.words, self.client.welcome
        if self.room.may("reclaim"):
            return say("prompts.granted", name=clean(me.name))
        if state.seat is None:
            if state.paused and state.may is not None and state.claims_go_to is None:
                return say("prompts.stranded")
            if state.claims_go_to == "server" and any(c.player == me.player for c in state.claims):
                page = urlsplit(self.room.link)
                address = (
                    f"{page.scheme}://localhost:{page.port or 80}{page.path}#screen/{state.room}"
                )
                return say("prompts.askServer", address=address)
        elif count := state.seats[state.seat].timeouts_left:
            return say("prompts.timeoutsRated" if state.rated else "prompts.timeouts", count=count)
        return ""

    def _tick(self) -> None:
        """An offer comes due with no push, and so does the end of the last pause."""
        schedule, busy = self.room.state.schedule, not self.is_active or self.query_one(Input).value
        if schedule and self._over and self._pause and not (self._pause.seconds or busy):
            self._pause = Countdown(None)
            self.attempt(partial(self.terminal.go_back, schedule))
        due = [self.room.may(offer.what, offer.player) for offer in self.room.state.may or ()]
        before, self._due = self._due, due
        if due == before:
            self._draw_prompt()
        else:
            self.draw()
