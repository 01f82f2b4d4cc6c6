"""What can be done in a room, moves aside."""

from collections.abc import Iterator
from functools import partial
from typing import Any, get_args

from tablee_clients.sdk import Client, Room
from tablee_clients.terminal.boards.installed import board_for
from tablee_clients.terminal.chooser import Callback, Choice, Rows, literal
from tablee_clients.terminal.people import SeatedPeople
from tablee_clients.terminal.programs import Programs
from tablee_clients.terminal.screens.options import open_options
from tablee_clients.terminal.screens.page import Page
from tablee_protocol.messages.seating import Level, Pace, ScheduleInfo, SeatInfo
from tablee_protocol.messages.talk import Reaction


class RoomMenu:
    def __init__(
        self,
        page: Page,
        client: Client,
        room: Room,
        options: dict[str, dict[str, Any]],
        programs: Programs,
    ) -> None:
        self.programs = programs
        self.options = options
        self.page = page
        self.client = client
        self.room = room
        self.state = room.state
        self.say = page.words
        self.people = SeatedPeople(room.state, page.words)
        self.me = client.welcome.player
        self.hosting = self.state.host == self.me

    def after(self, moves: Rows) -> Rows:
        """The moves, then the rest: behind one choice, so that a slip of Enter does no harm."""
        more = Choice(self.say("menu.more"), [list(self._more())])
        between = self._between_matches() if self.state.status != "playing" else ()
        rows = [list(row) for row in moves if row]
        skip = [Choice(self.say("menu.skip"), self._ask("skip"))] * (not rows and self._may("skip"))
        last = [*between, *skip, *self._claims(), more]
        if len(rows) > 2:
            return [*rows[:-1], rows[-1] + last]
        return [*rows, last]

    def _ask(self, type: str, /, **fields: Any) -> Callback:
        return partial(self.room.request, type, **fields)

    def _others(self) -> Iterator[tuple[str, SeatInfo]]:
        for name, seat in zip(self.people.names, self.state.seats, strict=True):
            if seat.player != self.me:
                yield literal(name), seat

    def _between_matches(self) -> Iterator[Choice]:
        say, state, terminal = self.say, self.state, self.page.terminal
        if state.schedule:
            # No replay, since the room does not say whether its matches are held back.
            if state.schedule.finished:
                yield self._results(state.schedule)
            elif (
                state.seat is not None and self._may("ready") and not state.seats[state.seat].ready
            ):
                yield Choice(say("menu.ready"), self.room.ready)
            return
        games = {game.id: game for game in self.client.welcome.games}
        missing = games[state.game].min_seats - len(state.seats) if state.game in games else 0
        if missing > 0 and self._may("add_bot"):
            yield Choice(say("menu.start_with_bots", count=missing), partial(self._start, missing))
        elif self._may("start"):
            start = "menu.again" if state.status == "finished" else "menu.start"
            yield Choice(say(start), self.room.start)
        if self._may("add_bot"):
            levels = [
                Choice(say(f"room.levels.{level}"), partial(self.room.add_bot, level))
                for level in get_args(Level)
            ]
            yield Choice(say("menu.add_bot"), [levels, self.programs.choices()])
        if self._may("configure"):
            row = [
                Choice(literal(terminal.title_of(id)), partial(self._configure, id)) for id in games
            ]
            yield Choice(say("menu.game"), [row])
        if state.seat is None and self._may("join"):
            yield Choice(say("menu.sit"), partial(self.client.join, state.room))
        elif state.seat is not None and state.needs_ready and not state.seats[state.seat].ready:
            yield Choice(say("menu.ready"), self.room.ready)
        if finished := state.last.match_id if state.last else state.match_id:
            yield Choice(say("menu.replay"), partial(terminal.show_replay, finished))

    def _results(self, schedule: ScheduleInfo) -> Choice:
        """It takes the place of leaving, which would have a stand-in play the rest."""
        return Choice(self.say("menu.results"), partial(self.page.terminal.go_back, schedule))

    def _claims(self) -> Iterator[Choice]:
        if self._may("reclaim"):
            yield Choice(self.say("menu.reclaim"), self._ask("reclaim"))
        for claim in self.state.claims:
            if self._may("grant", claim.player):
                owner = self.people.name_of(claim.owner, "")
                label = self.say("menu.claims", name=literal(claim.name), owner=literal(owner))
                answers = [
                    Choice(self.say(key), self._ask("grant", player=claim.player, allow=allow))
                    for key, allow in (("menu.refuse", False), ("menu.allow", True))
                ]
                yield Choice(label, [answers])

    def _more(self) -> Iterator[Choice]:
        say, state = self.say, self.state
        reactions = [
            Choice(say(f"chat.reactions.{reaction}"), self._ask("say", reaction=reaction))
            for reaction in get_args(Reaction)
        ]
        yield Choice(say("menu.react"), [reactions])
        for request in ("stand_in", "claim", "remove", "report"):
            row = [
                Choice(name, self._ask(request, player=seat.player))
                for name, seat in self._others()
                if (not seat.bot if request == "report" else self._may(request, seat.player))
            ]
            if row:
                yield Choice(say(f"menu.{request}"), [row])
        gone = [
            Choice(literal(name), partial(self.programs.invite, seat.player, name))
            for name, seat in zip(self.people.names, state.seats, strict=True)
            if self._may("invite", seat.player)
        ]
        if gone:
            yield Choice(say("menu.invite"), [gone])
        if self._may("set_stand_ins"):
            label = say("menu.wait" if state.stand_ins else "menu.allow_stand_ins")
            yield Choice(label, self._ask("configure", stand_ins=not state.stand_ins))
        if self._may("set_pace"):
            paces = [
                Choice(
                    "✓ " * (pace == state.pace) + say(f"room.paces.{pace}"),
                    self._ask("configure", pace=pace),
                )
                for pace in get_args(Pace)
            ]
            yield Choice(say("menu.pace"), [paces])
        if self._may("set_aid"):
            label = say("menu.aid_off" if state.aid else "menu.aid_on")
            yield Choice(label, self._ask("configure", aid=not state.aid))
        if state.status == "playing" and state.seat is not None:
            mine = state.seats[state.seat]
            if state.hints and self.room.update and self.room.update.legal:
                yield Choice(say("menu.hint"), self._hint)
            if self._may("join"):
                yield Choice(say("menu.come_back"), self._ask("join"))
            if any(seat.gives_up for seat in state.seats):
                yield Choice(say("menu.play_on"), self._ask("give_up", agree=False))
            if not mine.gives_up and self._may("give_up"):
                yield Choice(say("menu.give_up"), self._ask("give_up"))
            if state.rated:
                yield Choice(say("menu.leave"), [[Choice(say("menu.forfeit"), self._leave)]])
                return
        elif state.paused and self._may("give_up"):
            yield Choice(say("menu.give_up"), self._ask("give_up"))
        if state.schedule:
            yield self._results(state.schedule)
        else:
            yield Choice(say("menu.leave"), self._leave)

    def _may(self, what: str, player: str | None = None) -> bool:
        if self.state.may is not None:
            return self.room.may(what, player)
        # An older server does not say, so it is asked whatever may be of use.
        state, playing = self.state, self.state.status == "playing"
        own = None if state.seat is None else state.seats[state.seat]
        other = next((seat for seat in state.seats if seat.player == player), None)
        guesses = {
            **dict.fromkeys(
                ("start", "add_bot", "configure", "remove"), self.hosting and not playing
            ),
            "join": own.stand_in if own else not playing,
            "stand_in": playing and own and other and not (other.bot or other.stand_in),
            "claim": not own and other and not other.connected,
            "give_up": playing and own,
            "grant": self.hosting or own,
        }
        return bool(guesses.get(what))

    async def _start(self, bots: int) -> None:
        for _ in range(bots):
            await self.room.add_bot("easy")
        await self.room.start()

    async def _configure(self, game: str) -> None:
        async def configure(fields: dict[str, Any]) -> None:
            await self.room.request("configure", game=game, **fields)

        await open_options(self.page, game, configure, self.room.state, self.options.get(game))

    async def _hint(self) -> None:
        hint = await self.room.request("hint")
        if (update := self.room.update) and update.seq == hint["seq"]:
            board = board_for(update, self.people, self.say, self.state.options)
            advice = self.say("table.hint", action=board.describe(hint["action"]))
            self.page.notify(advice, markup=False)

    async def _leave(self) -> None:
        await self.room.leave()
        await self.page.terminal.show(None)
