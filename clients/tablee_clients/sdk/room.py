"""A room that the client has joined."""

import asyncio
import inspect
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, overload

from tablee_clients.sdk.games import A, E, Game, Plain, Update, V, plain
from tablee_clients.sdk.reconnecting import ReconnectingSocket, backoff, retry_delay
from tablee_clients.sdk.stream import Changes, Stream
from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.matches import History, RecordReply
from tablee_protocol.messages.play import Update as UpdatePush
from tablee_protocol.messages.seating import Level, RoomPush
from tablee_protocol.record import Record, Result

PlainUpdate = Update[Plain, Plain, Plain]


class Room:
    """Get one from `Client.create`, `join` or the like. Its methods raise `Refusal`."""

    def __init__(
        self, code: str, link: ReconnectingSocket, release: Callable[[str], object]
    ) -> None:
        self.code = code
        self.state: RoomPush
        """The latest `room` push: seats, options, status."""
        self.update: PlainUpdate | None = None
        """The latest position; None while the room is waiting."""
        self._connection = link
        self._release = release
        self._heard_at = 0.0
        self._watching = False
        self._leaving = False
        self._too_slow = False
        """Whether the last choice took longer than a turn's clock."""
        self._current = False
        self._unread: Stream[PlainUpdate] | None = None
        self._match_ids: dict[int, str | None] = {}
        self._changes = Changes()

    @property
    def link(self) -> str:
        """What a person opens in a browser to come here."""
        return f"{self._connection.address.page}#{self.code}"

    @overload
    def updates(self) -> AsyncIterator[PlainUpdate]: ...
    @overload
    def updates(self, game: Game[V, A, E]) -> AsyncIterator[Update[V, A, E]]: ...
    async def updates(self, game: Game[Any, Any, Any] | None = None) -> AsyncIterator[Any]:
        """Each position of the match on show, once, to its end; after that, of the next match.

        Raises `Refusal` with `ended` if the room's schedule has no next match.
        """
        await self._changes.until(lambda: self._has_unread or self._played_out)
        if not self._has_unread:
            raise Refusal("ended", f"Room {self.code} has played all its matches.")
        assert self._unread is not None
        if self.update and len(self._unread) == 0:
            # An earlier loop was left half-way: this one starts from the current position.
            self._unread.put(self.update)
        async for update in self._unread:
            yield game.read(update) if game else update

    @overload
    async def play(self, choose: Callable[[PlainUpdate], Plain | Awaitable[Plain]]) -> Result: ...
    @overload
    async def play(
        self, choose: Callable[[Update[V, A, E]], A | Awaitable[A]], game: Game[V, A, E]
    ) -> Result: ...
    async def play(
        self, choose: Callable[[Any], Any], game: Game[Any, Any, Any] | None = None
    ) -> Result:
        """Play a match to its end: on each of your turns, `choose(update)` gives the action."""
        last = await self._play(choose, game)
        # With no result, the match ended and the room moved on while this client was offline.
        return last.result or await self._result_of(last.match)

    @overload
    async def play_all(self, choose: Callable[[PlainUpdate], Plain | Awaitable[Plain]]) -> None: ...
    @overload
    async def play_all(
        self, choose: Callable[[Update[V, A, E]], A | Awaitable[A]], game: Game[V, A, E]
    ) -> None: ...
    async def play_all(
        self, choose: Callable[[Any], Any], game: Game[Any, Any, Any] | None = None
    ) -> None:
        """Play the matches that are left at a tournament's table, or in a deal of the day.

        Raises `ValueError` in a room that has no `schedule`.
        """
        if self.state.schedule is None:
            raise ValueError(f"Room {self.code} has no set number of matches. Use play.")
        try:
            while True:
                await self._play(choose, game)
                await self._changes.until(
                    lambda: self._has_unread or self.state.status != "playing"
                )
                if not (self._has_unread or self._played_out or self._watching):
                    await self._unless_overtaken(self.ready())
        except Refusal as refusal:
            if refusal.code != "ended":
                raise

    async def move(self, update: Update[Any, A, Any], action: A) -> None:
        """Answer an update. Returns once the move is stored, whatever happens to the connection."""
        if isinstance(action, type):
            raise TypeError(f"Give an action, not its class: {action.__name__}(…).")
        sent = update._sent[update.legal.index(action)] if action in update.legal else action
        await self.request("move", seq=update.seq, action=sent)

    async def add_bot(self, level: Level = "normal") -> None:
        """Seat one of the server's bots. Host only."""
        before = {seat.player for seat in self.state.seats}
        await self._request_until(
            lambda: any(seat.bot and seat.player not in before for seat in self.state.seats),
            "add_bot",
            level=level,
        )

    async def invite(self, player: str) -> None:
        """Have a program from `Client.programs` sit down. Host only.

        Raises `Refusal` with `no_answer` if it has not come within 10 seconds.
        """
        # The room's push comes before the reply.
        await self.request("invite", player=player)

    async def start(self) -> None:
        """Start the next match with those seated. Host only."""
        match = self.state.match + (self.state.status != "waiting")
        await self._request_until(
            lambda: self.state.match > match or bool(self.update and self.update.match == match),
            "start",
        )

    async def ready(self, ready: bool = True) -> None:
        """Say that you want the next match, which a public server's listed rooms wait for."""
        await self.request("ready", ready=ready)

    async def say(self, text: str) -> None:
        await self.request("say", text=text)

    async def record(self, match: int | None = None) -> Record:
        """The record of a finished match: by default, the last."""
        return RecordReply.model_validate(await self.request("record", match=match)).record

    async def leave(self) -> None:
        """Give up your seat or, during a match, let a bot stand in until you join again."""
        self._leaving = True
        try:
            await self.request("leave")
        finally:
            self._leaving = False
        self._end(Refusal(ErrorCode.NOT_JOINED, f"You have left room {self.code}."))

    def may(self, what: str, player: str | None = None) -> bool:
        """Whether `state.may` offers this now. An older server offers nothing."""
        waited_ms = (time.monotonic() - self._heard_at) * 1000
        offers = self.state.may or ()
        return any((o.what, o.player) == (what, player) and o.wait_ms <= waited_ms for o in offers)

    async def until(self, condition: Callable[[RoomPush], object]) -> None:
        """Wait until a condition on `state` holds, such as enough seats being taken."""
        await self._changes.until(lambda: condition(self.state))

    async def request(self, type: str, /, **fields: Any) -> dict[str, Any]:
        """Send any request about this room, and return its reply as plain data."""
        return await self._connection.request({"type": type, "room": self.code, **fields})

    @property
    def _has_unread(self) -> bool:
        return self._unread is not None and not self._unread.exhausted

    @property
    def _played_out(self) -> bool:
        schedule = self.state.schedule
        return bool(schedule and schedule.finished and self.update and self.update.result)

    @property
    def _invited(self) -> bool:
        seat = self.state.seat if self._current else None
        return seat is not None and self.state.seats[seat].invited

    @property
    def _stood_in(self) -> bool:
        seat = self.state.seat
        return seat is not None and self.state.seats[seat].state == "stood_in"

    async def _play(
        self, choose: Callable[[Any], Any], game: Game[Any, Any, Any] | None
    ) -> PlainUpdate:
        """Gives the last update of the match that reached this client."""
        async for update in self.updates():
            if update.legal and self.update and update.seq == self.update.seq:
                if self._stood_in and not (self._leaving or self._too_slow):
                    # Otherwise a stand-in that is quicker than `choose` would keep the seat.
                    await self._unless_overtaken(self.request("resume"))
                shown: Update[Any, Any, Any] = game.read(update) if game else update
                began, clock = time.monotonic(), self.state.turn_seconds
                action = choose(shown)
                action = await action if inspect.isawaitable(action) else action
                self._too_slow = clock is not None and time.monotonic() - began >= clock
                await self._unless_overtaken(self.move(shown, action))
        return update

    async def _unless_overtaken(self, request: Awaitable[object]) -> None:
        try:
            await request
        except Refusal as refusal:
            # The clock or another of your connections came first, the match was given up, or you
            # were sent away: the room's pushes tell which.
            late = refusal.code in (ErrorCode.STALE_MOVE, ErrorCode.WRONG_STATUS)
            if not (late or self._changes.error):
                raise

    async def _result_of(self, match: int) -> Result:
        try:
            return (await self.record(match)).result
        except Refusal as refusal:
            if refusal.code == ErrorCode.HELD_BACK:
                history = await self._connection.request({"type": "history"})
                for past in History.model_validate(history).matches:
                    if past.match_id == self._match_ids.get(match):
                        return past.result
            raise

    async def _request_until(self, done: Callable[[], bool], type: str, **fields: Any) -> None:
        """Make a request that isn't safe to repeat: if its outcome is unknown, look at the room."""
        delays = backoff()
        while True:
            try:
                await self.request(type, **fields)
                return await self._changes.until(done)
            except Refusal as refusal:
                if refusal.code != ErrorCode.UNAVAILABLE:
                    raise
                await asyncio.sleep(retry_delay(refusal, delays))
            await self._connection.request(self._resume_request())
            await self._wait_for_pushes()
            if done():
                return None

    async def _wait_for_pushes(self) -> None:
        """Wait for the pushes that follow `joined`."""
        await self._changes.until(lambda: self._current)

    def _resume_request(self) -> dict[str, Any]:
        type = "resume" if "resume" in self._connection.welcome.features else "join"
        return {"type": type, "room": self.code, "watch": self._watching}

    def _on_joined(self, seat: int | None) -> None:
        self._watching, self._current = seat is None, False

    def _on_state(self, state: RoomPush) -> None:
        self.state, self._watching = state, state.seat is None
        self._heard_at = time.monotonic()
        if state.schedule:
            self._match_ids[state.match] = state.match_id
        if self.update and (state.status == "waiting" or state.match != self.update.match):
            assert self._unread is not None
            self._unread.end()
            self.update = None
        if state.status == "waiting":
            self._current = True
        self._changes.notify()

    def _on_update(self, push: UpdatePush) -> None:
        last, self.update = self.update, plain(push)
        if last is None or self._unread is None:
            self._unread = Stream()
        if not last or (last.seq, last.seat, last.result) != (push.seq, push.seat, push.result):
            self._unread.put(self.update)
        if push.result:
            self._unread.end()
        self._current = True
        self._changes.notify()

    def _end(self, error: Exception) -> None:
        if self._changes.error:
            return
        self._release(self.code)
        if self._unread is not None:
            self._unread.end(error)
        self._changes.end(error)
