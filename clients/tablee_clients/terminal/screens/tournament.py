"""A tournament: its standings, what happens next, and what its organiser can do."""

from collections.abc import Iterator
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from tablee_clients.sdk import Client, Connection
from tablee_clients.terminal.chooser import Choice, Chooser
from tablee_clients.terminal.entry import Entry
from tablee_clients.terminal.people import number_namesakes
from tablee_clients.terminal.ranking import Line, Ranking
from tablee_clients.terminal.screens.page import Page
from tablee_clients.terminal.screens.reading import rules_of
from tablee_clients.terminal.style import BAD, FAINT, GOLD, GOOD
from tablee_protocol.limits import MAX_ENTRANTS
from tablee_protocol.messages import AnyPush
from tablee_protocol.messages.tournaments import TournamentPush, TournamentStanding
from tablee_protocol.text import clean

MOST_WINNERS_NAMED = 3


class TournamentPage(Page):
    keys = ("screen.rules", "screen.turn(1)")
    AUTO_FOCUS = "Chooser"
    BINDINGS = [("f1", "rules"), ("pagedown", "turn(1)"), ("pageup", "turn(-1)")]  # noqa: RUF012

    def __init__(self, client: Client, entry: Entry) -> None:
        super().__init__()
        self.entry = entry
        self._me = client.welcome.player

    @property
    def state(self) -> TournamentPush:
        return self.entry.state

    def body(self) -> ComposeResult:
        yield Static(id="about")
        yield Ranking()
        yield Static(id="prompt")
        yield Chooser()

    def heading(self) -> str:
        game, title = self.terminal.title_of(self.state.game), self.state.title
        return f"{game} · {clean(title)}" if title else self.words("tournament.untitled", game=game)

    def on_mount(self) -> None:
        self.set_interval(0.5, self._draw_prompt)

    def hear(self, push: AnyPush | Connection) -> None:
        if isinstance(push, TournamentPush | Connection):
            self.draw()

    def draw_body(self) -> None:
        state, say = self.state, self.words
        about = Text(" · ".join(self._progress()), "bold")
        link = "" if state.status == "finished" else self.entry.tournament.link
        self.write("#about", Text.assemble(about, "\n", (link, FAINT)))
        columns = ["table"] * (state.status == "playing")
        if state.status != "waiting":
            columns += ["score" if state.duplicate else "points", "opponents.label"]
        headings = [say(f"tournament.columns.{name}") for name in columns]
        self.query_one(Ranking).show(
            [say("ranking.columns.player"), *headings], list(self._lines(columns))
        )
        choices = list(self._choices())
        # This screen comes unasked, so an Enter that was meant for a move must do nothing here.
        topic = (state.status, state.stage, state.state)
        self.query_one(Chooser).offer([choices], topic, lit=False)
        self._draw_prompt()

    def action_turn(self, pages: int) -> None:
        self.query_one(Ranking).turn(pages)

    def action_rules(self) -> None:
        self.app.push_screen(rules_of(self.terminal, self.state.game))

    def _progress(self) -> Iterator[str]:
        state, say = self.state, self.words
        yield say(f"tournament.status.{state.status}", stage=state.stage, stages=state.stages)
        if state.status == "waiting":
            yield say("tournament.stages", count=state.stages)
        yield say("tournament.entrants", count=len(state.standings))
        if state.duplicate:
            yield say("tournament.form.duplicate.label")
            if state.status == "playing":
                yield say("tournament.countsLater")

    def _lines(self, columns: list[str]) -> Iterator[Line]:
        state, say, names = self.state, self.words, self._names()
        for line in state.standings:
            shown = Text(names[line.player])
            if line.program:
                shown.append(f"  {say('room.program')}", FAINT)
            if line.state != "entered" and state.status != "finished":
                shown.append(f"  {say(f'tournament.states.{line.state}')}", FAINT)
            figures = {
                "table": self._table_of(line),
                "points": say.number(line.points),
                "score": self._percent(line),
                "opponents.label": say.number(line.opponents),
            }
            rank = "" if state.status == "waiting" else str(line.rank)
            yield Line(rank, shown, [figures[name] for name in columns], line.player == self._me)

    def _names(self) -> dict[str, str]:
        return number_namesakes({line.player: line.name for line in self.state.standings})

    def _table_of(self, line: TournamentStanding) -> str:
        if line.table is None:
            return "–"
        table = self.state.tables[line.table - 1]
        return f"{line.table} ({table.played}/{self.state.matches})"

    def _percent(self, line: TournamentStanding) -> str:
        if line.percent is None:
            return "–"
        return self.words("percent", count=self.words.number(line.percent, digits=1))

    def _draw_prompt(self) -> None:
        self.write("#prompt", Text.assemble(self._own_news(), "\n", self._next()))

    def _own_news(self) -> Text:
        state, say = self.state, self.words
        own = next((line for line in state.standings if line.player == self._me), None)

        def news(key: str, more: str = "", colour: str = GOLD, **values: object) -> Text:
            headline = say(f"tournament.you.{key}", **values)
            return Text.assemble((headline, f"bold {colour}"), "  ", more)

        if state.state == "removed":
            return Text(say("tournament.errors.barred"), BAD)
        if state.status == "finished":
            place = own and say.place(own.rank, len(state.standings))
            return news("finished", place=place) if place else Text()
        if state.state == "absent" and state.status == "playing" and state.stage == state.stages:
            return Text()
        if state.state in ("absent", "left"):
            return news(f"{state.state}.label", say(f"tournament.you.{state.state}.help"), BAD)
        if not self.entry.playing:
            role = "organising" if state.organiser == self._me else "watching"
            return Text(say("tournament.errors.room_full")) if self._full() else news(role)
        if self.entry.table:
            return news("playing", say("tournament.you.clockRuns"))
        if state.status != "playing":
            return news("entered", say("tournament.stay"), name=self.terminal.player_name)
        if state.room:
            return news("done")
        late = "tooLate" if state.stage == state.stages else "nextStage"
        return news("late", say(f"tournament.you.{late}"), stage=state.stage)

    def _next(self) -> Text:
        state, say, delay = self.state, self.words, self.entry.next
        first = state.status == "waiting"
        if state.status == "finished":
            return Text(self._winners(), f"bold {GOOD}")
        if state.closing:
            keys = ["next.closing"]
        elif state.status == "playing":
            keys = ["next.tables", *["next.closesIn"] * bool(delay)]
        elif delay:
            keys = ["next.stageIn"]
        elif not self._enough():
            keys = ["run.needsTwo" if first else "run.nobody"]
        elif state.organiser == self._me:
            keys = ["next.yourStart" if first else "next.yourStage"]
        else:
            keys = ["next.start" if first else "next.stage"]
        busy = sum(not table.finished for table in state.tables)
        said = (
            say(f"tournament.{key}", stage=self._stage(), time=delay, count=busy) for key in keys
        )
        return Text(" ".join(said), FAINT)

    def _winners(self) -> str:
        names = self._names()
        best = [
            names[line.player] for line in self.state.standings if line.rank == 1 and line.points
        ]
        if len(best) > MOST_WINNERS_NAMED:
            return self.words("tournament.manyWon", total=len(best))
        key = "tournament.won" if best else "tournament.noResult"
        return self.words(key, count=len(best), names=", ".join(best))

    def _stage(self) -> int:
        """The one in play, or else the next."""
        return self.state.stage + (self.state.status == "between_stages")

    def _enough(self) -> bool:
        entered = sum(line.state == "entered" for line in self.state.standings)
        return entered >= (2 if self.state.status == "waiting" else 1)

    def _full(self) -> bool:
        state = self.state
        return (
            not state.state and state.status != "finished" and len(state.standings) >= MAX_ENTRANTS
        )

    def _choices(self) -> Iterator[Choice]:
        state, say, terminal = self.state, self.words, self.terminal
        tournament, stage = self.entry.tournament, self._stage()
        if table := self.entry.table:
            yield Choice(say("tournament.menu.table"), partial(terminal.enter, table))
        if state.organiser == self._me:
            if state.status == "playing" and not state.closing:
                close = partial(tournament.request, "close_stage", stage=stage)
                confirm = Choice(say("tournament.menu.close_now"), close)
                yield Choice(say("tournament.menu.close"), [[confirm]])
            elif state.status in ("waiting", "between_stages") and self._enough():
                start = partial(tournament.request, "start_stage", stage=stage)
                yield Choice(say("tournament.menu.start", stage=stage), start)
        if state.status != "finished" and state.state != "removed":
            if not (self.entry.playing or self._full()):
                key = "come_back" if state.state in ("absent", "left") else "enter"
                enter = partial(terminal.show_tournament, tournament.code, watch=False)
                yield Choice(say(f"tournament.menu.{key}"), enter)
            if state.state in ("entered", "absent") and not self.entry.watching:
                confirm = Choice(say("tournament.menu.leave_now"), self._leave)
                yield Choice(say("tournament.menu.leave"), [[confirm]])
        yield Choice(say("menu.home"), partial(terminal.show, None))

    async def _leave(self) -> None:
        await self.entry.tournament.leave()
        await self.terminal.show_tournament(self.entry.tournament.code, watch=True)
