"""A tournament that the client follows."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import partial
from operator import is_not
from typing import Any, overload

from tablee_clients.sdk.games import A, E, Game, Plain, Update, V
from tablee_clients.sdk.reconnecting import ReconnectingSocket
from tablee_clients.sdk.room import PlainUpdate, Room
from tablee_clients.sdk.stream import Changes
from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.tournaments import TournamentPush

_MOVED_ON = {"ended", "removed", "closed", "barred", "no_such_room", "wrong_status"}
"""Refusals after which the tournament's next push says what has happened."""


class Tournament:
    """Get one from `Client.create_tournament` or `join_tournament`. Its methods raise `Refusal`."""

    def __init__(
        self,
        code: str,
        connection: ReconnectingSocket,
        join: Callable[[str], Awaitable[Room]],
        release: Callable[[str], object],
    ) -> None:
        self.code = code
        self.state: TournamentPush
        """The latest `tournament` push: status, stage, standings."""
        self._connection = connection
        self._join = join
        self._release = release
        self._watching: bool | None = None
        """None if it was joined by a bare `request`, whose sender is left to resume it."""
        self._current = False
        self._changes = Changes()

    @property
    def link(self) -> str:
        """What a person opens in a browser to enter."""
        return f"{self._connection.address.page}#tournament/{self.code}"

    def rooms(self) -> AsyncIterator[Room]:
        """Your table in each stage, joined, until the tournament is finished.

        Raises `Refusal` with `barred` if the organiser removes you.
        """
        return self._rooms(come_back=False)

    @overload
    async def play(
        self, choose: Callable[[PlainUpdate], Plain | Awaitable[Plain]]
    ) -> TournamentPush: ...
    @overload
    async def play(
        self, choose: Callable[[Update[V, A, E]], A | Awaitable[A]], game: Game[V, A, E]
    ) -> TournamentPush: ...
    async def play(self, choose: Callable[[Any], Any], game: Any = None) -> TournamentPush:
        """Play every match of every stage, as `Room.play` does one. Gives the last `state`."""
        tables = []
        async for room in self._rooms(come_back=True):
            tables.append(room)
            try:
                await room.play_all(choose, game)
            except Refusal as refusal:
                # The tournament's next push tells what the loss of a table means.
                if refusal is not room._changes.error:
                    raise
        # The caller has no hold on them, and a connection may be in only so many rooms.
        for room in tables:
            if not room._changes.error:
                with suppress(Refusal):
                    await room.leave()
        return self.state

    async def start_stage(self) -> None:
        """Seat everyone and start the next stage. Organiser only."""
        stage = self._started() + 1
        # With no stage left to name, the server says why none can start.
        await self.request("start_stage", stage=stage if stage <= self.state.stages else None)
        await self.until(lambda state: self._started() >= stage or state.status == "finished")

    async def leave(self) -> None:
        """Stop following it and, unless you only watch, stop playing. You keep your points."""
        await self.request("leave_tournament", watch=bool(self._watching))
        self._end(Refusal(ErrorCode.NOT_JOINED, f"You have left tournament {self.code}."))

    async def until(self, condition: Callable[[TournamentPush], object]) -> None:
        """Wait until a condition on `state` holds, such as enough people having entered."""
        await self._changes.until(lambda: condition(self.state))

    async def request(self, type: str, /, **fields: Any) -> dict[str, Any]:
        """Send any request about this tournament, and return its reply as plain data."""
        return await self._connection.request({"type": type, "tournament": self.code, **fields})

    def _started(self) -> int:
        return 0 if self.state.status == "waiting" else self.state.stage

    async def _rooms(self, come_back: bool) -> AsyncIterator[Room]:
        """With `come_back`, you enter again whenever you are found absent."""
        joined = None
        while not self._changes.error:
            state = self.state
            if state.state == "removed" and not self._watching:
                message = f"The organiser has removed you from tournament {self.code}."
                raise Refusal(ErrorCode.BARRED, message)
            if state.status == "finished":
                return
            try:
                if come_back and state.state == "absent" and not self._watching:
                    await self.request("join_tournament")
                elif state.status == "playing" and state.room and state.room != joined:
                    joined = state.room
                    yield await self._join(joined)
            except Refusal as refusal:
                if refusal.code not in _MOVED_ON:
                    raise
            await self.until(partial(is_not, state))
        raise self._changes.error

    async def _wait_for_push(self, watch: bool) -> None:
        """Wait for the push that follows `tournament_joined`."""
        self._watching = watch
        await self._changes.until(lambda: self._current)

    def _resume_request(self) -> dict[str, Any]:
        how = "watch" if self._watching else "resume"
        return {"type": "join_tournament", "tournament": self.code, how: True}

    def _on_joined(self) -> None:
        self._current = False

    def _on_state(self, state: TournamentPush) -> None:
        self.state, self._current = state, True
        self._changes.notify()

    def _end(self, error: Exception) -> None:
        if not self._changes.error:
            self._release(self.code)
            self._changes.end(error)
