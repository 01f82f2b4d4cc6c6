"""Someone at an 80×24 terminal, who goes by what is on the screen."""

from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual.widgets import Input

from tablee_clients.terminal.app import Terminal
from tablee_clients.terminal.chooser import Chooser
from tests.harness.waiting import until


class Player:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def notices(self):
        return [notice.message for notice in self.app._notifications]

    async def until(self, condition, what="what was waited for"):
        await until(condition, lambda: f"Never saw {what}:\n{self.screen}")

    async def sees(self, text):
        await self.until(lambda: text in self.screen, repr(text))

    async def press(self, *keys):
        await self.pilot.press(*keys)

    async def type(self, text):
        """Into the field that has the focus, in place of what it held."""
        await self.until(lambda: isinstance(self.app.focused, Input), "a field with the focus")
        self.app.focused.value = text
        await self.press("enter")

    async def click(self, text, on_row=lambda y: True):
        def spot():
            for y, line in reversed(list(enumerate(self.screen.splitlines()))):
                if text in line and on_row(y):
                    return cell_len(line[: line.index(text)]), y
            return None

        await self.until(spot, repr(text))
        # A widget's new text can be read here before the layout that moves it.
        await self.pilot.pause()
        await self.until(spot, repr(text))
        await self.pilot.click(offset=spot())

    async def choose(self, *labels):
        def among_choices(y):
            return any(y in chooser.region.line_range for chooser in self.app.screen.query(Chooser))

        for label in labels:
            await self.click(label, among_choices)

    async def finish(self, end="Play again", on_turn=None):
        """Take the first choice at each turn, until the match is over."""
        room = self.app.screen.room
        match = room.state.match

        def over():
            return room.state.match > match or room.update.result

        while True:
            await self.until(lambda: over() or room.update.legal)
            if over():
                return await self.sees(end)
            seq = room.update.seq
            await self.until(lambda: self.app.screen.query_one(Chooser).topic == ("playing", seq))  # noqa: B023
            if not (on_turn and await on_turn(room.update)):
                self.app.simulate_key("enter")
            await self.until(lambda: over() or room.update.seq > seq)  # noqa: B023


async def nobody(report):
    report([])


@asynccontextmanager
async def playing(folder, address, name="Léa", language="en", discover=nobody):
    async with Terminal(folder, address, name, language, discover).run_test(size=(80, 24)) as pilot:
        yield Player(pilot)
