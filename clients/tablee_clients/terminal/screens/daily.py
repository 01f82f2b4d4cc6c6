"""A game's deal of the day: the way into it, today's and yesterday's results, a line to share."""

import asyncio
import math
from collections.abc import Iterator
from functools import partial
from urllib.parse import quote

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static

from tablee_clients.sdk import Client, Disconnected, Refusal
from tablee_clients.sdk.links import Target
from tablee_clients.terminal.chooser import Choice, Chooser, literal
from tablee_clients.terminal.ranking import Line, Ranking
from tablee_clients.terminal.screens.page import Page
from tablee_clients.terminal.screens.reading import rules_of
from tablee_clients.terminal.style import FAINT, GOLD
from tablee_protocol.errors import ErrorCode
from tablee_protocol.messages.daily import DailyDay, DailyResults
from tablee_protocol.text import clean

REFRESH_SECONDS = 60


class DailyPage(Page):
    keys = ("screen.rules", "screen.turn(1)")
    AUTO_FOCUS = "Chooser"
    BINDINGS = [("f1", "rules"), ("pagedown", "turn(1)"), ("pageup", "turn(-1)")]  # noqa: RUF012

    def __init__(self, client: Client, game: str) -> None:
        super().__init__()
        self._client = client
        self._game = game
        self._results: DailyResults | None = None

    def body(self) -> ComposeResult:
        yield Static(id="about")
        with Horizontal(id="days"):
            yield Ranking(id="today")
            yield Ranking(id="yesterday")
        yield Static(id="prompt")
        yield Chooser()

    def heading(self) -> str:
        return f"{self.terminal.title_of(self._game)} · {self.words('home.daily')}"

    def on_mount(self) -> None:
        self.run_worker(self._follow())

    def draw_body(self) -> None:
        results, say = self._results, self.words
        # Nothing is lit until it is known whether the set is still to be played.
        to_play = bool(results and not self._share())
        self.query_one(Chooser).offer([list(self._choices())], topic=to_play, lit=to_play)
        if results is None:
            self.write("#about", Text(say("tournament.daily.dealing"), FAINT))
            return
        about = [say.day(results.today.day), *self._streak(results)]
        self.write("#about", Text(" · ".join(about), "bold"))
        for name, day in ("today", results.today), ("yesterday", results.yesterday):
            ranking = self.query_one(f"#{name}", Ranking)
            ranking.display = day is not None
            if day:
                keys = f"daily.{name}", "columns.wins", "columns.margin"
                headings = [say(f"tournament.{key}") for key in keys]
                ranking.show(headings, list(self._lines(day)))
        self.write("#prompt", self._prompt(results))

    def action_turn(self, pages: int) -> None:
        for ranking in self.query(Ranking):
            ranking.turn(pages)

    def action_rules(self) -> None:
        self.app.push_screen(rules_of(self.terminal, self._game))

    async def _follow(self) -> None:
        """No push tells of new results, or of a new day."""
        try:
            while True:
                self._results = await self._client.daily_results(self._game)
                self.draw()
                await asyncio.sleep(min(REFRESH_SECONDS, self._results.ends_ms / 1000 + 1))
        except Refusal as refusal:
            self.terminal.warn(refusal)
        except Disconnected:
            # The visit ends too, and says why.
            pass

    def _lines(self, day: DailyDay) -> Iterator[Line]:
        for line in day.standings:
            name = Text(clean(line.name or ""))
            if line.bot:
                name = Text(self.words.either(f"room.botLevels.{line.bot}", line.bot), FAINT)
            own = line.player == self._client.welcome.player
            yield Line(str(line.rank), name, [str(line.wins), f"{line.margin:+}"], own)

    def _prompt(self, results: DailyResults) -> Text:
        say, attempt = self.words, results.today.attempt
        hours, minutes = divmod(math.ceil(results.ends_ms / 60_000), 60)
        left = say("page.hoursAndMinutes", hours=hours, minutes=minutes)
        if attempt is None:
            pitch = Text(say("tournament.daily.pitch", count=results.matches))
            last = results.yesterday.attempt if results.yesterday else None
            if last and last.rank is None:
                pitch.append(f" {say('tournament.daily.tooLate')}", FAINT)
            return pitch
        if attempt.rank is None:
            begun = say("daily.begun", match=len(attempt.matches) + 1, matches=results.matches)
            return Text(f"{begun} {say('tournament.daily.endsIn', time=left)}")
        return Text("\n").join(
            [
                Text(say.place(attempt.rank, results.today.results), f"bold {GOLD}"),
                Text(say("tournament.daily.nextIn", time=left) + "\n", FAINT),
                Text(say("tournament.daily.line"), FAINT),
                Text(self._share()),
            ]
        )

    def _streak(self, results: DailyResults) -> list[str]:
        return [self.words("tournament.daily.streak", count=results.streak)] * (results.streak > 0)

    def _share(self) -> str:
        """Empty until today's set is finished. It gives no card away."""
        results, say = self._results, self.words
        if not (results and (attempt := results.today.attempt) and attempt.rank):
            return ""
        game, day = self.terminal.title_of(self._game), say.day(results.today.day)
        parts = [
            say("tournament.daily.shared", game=game, day=day),
            "".join("✅" if match.won else "❌" for match in attempt.matches),
            say.place(attempt.rank, results.today.results),
            *self._streak(results),
            f"{self.terminal.settings.server}#daily/{quote(self._game, safe='')}",
        ]
        return " · ".join(parts)

    def _choices(self) -> Iterator[Choice]:
        say, terminal = self.words, self.terminal
        if self._share():
            yield Choice(say("daily.copy"), self._copy)
        else:
            begun = self._results and self._results.today.attempt
            yield Choice(say("daily.resume" if begun else "daily.play"), self._play)
        for game in self._client.welcome.games:
            if game.id != self._game:
                other = partial(terminal.follow, Target("daily", game.id))
                yield Choice(literal(terminal.title_of(game.id)), other)
        yield Choice(say("menu.home"), partial(terminal.show, None))

    async def _play(self) -> None:
        try:
            await self.terminal.show(await self._client.daily(self._game))
        except Refusal as refusal:
            if refusal.code != ErrorCode.WRONG_STATUS:
                raise
            self.notify(self.words("tournament.daily.closed"), markup=False)

    async def _copy(self) -> None:
        self.app.copy_to_clipboard(self._share())
        self.notify(self.words("daily.copied"), markup=False)
