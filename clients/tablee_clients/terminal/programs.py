"""The programs that a room's host can invite, beside the built-in bots."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from tablee_clients.sdk import Client, Disconnected, Refusal, Room
from tablee_clients.terminal.chooser import Choice, literal
from tablee_clients.terminal.people import number_namesakes
from tablee_clients.terminal.screens.page import Page
from tablee_protocol.errors import ErrorCode
from tablee_protocol.messages.programs import Program

REFRESH_SECONDS = 10


class Programs:
    def __init__(self, page: Page, client: Client, room: Room) -> None:
        self._page, self._client, self._room = page, client, room
        self._listed: dict[str, Sequence[Program]] = {}
        """By game."""
        self._occasion: object = None
        """What the list was last fetched for."""

    def follow(self) -> None:
        """Call it whenever the room may have changed."""
        state = self._room.state
        if (occasion := (state.game, len(state.seats), state.status, state.host)) != self._occasion:
            self._occasion = occasion
            self.refresh()

    def refresh(self) -> None:
        known = "programs" in self._client.welcome.features
        if known and self._room.may("add_bot"):
            self._page.run_worker(self._fetch(), group="programs", exclusive=True)

    def choices(self) -> list[Choice]:
        state, say = self._room.state, self._page.words
        seated = {seat.player for seat in state.seats}
        listed = self._listed.get(state.game, ())
        names = number_namesakes({p.player: p.name for p in listed if p.player not in seated})
        return [
            Choice(say("menu.program", name=literal(name)), partial(self.invite, one.player, name))
            for one in listed
            if (name := names.get(one.player))
        ]

    async def invite(self, player: str, name: str) -> None:
        try:
            await self._room.invite(player)
        except Refusal as refusal:
            taken_or_gone = refusal.code in (ErrorCode.NO_SUCH_PLAYER, ErrorCode.RATE_LIMITED)
            if not (taken_or_gone and refusal.field == "player"):
                raise
            self._page.notify(self._page.words("programs.unavailable", name=name), markup=False)
            self.refresh()

    async def _fetch(self) -> None:
        game = self._room.state.game
        # Nobody asked for it, so a failure is not worth a warning.
        with suppress(Refusal, Disconnected):
            self._listed[game] = await self._client.programs(game)
            self._page.draw()
