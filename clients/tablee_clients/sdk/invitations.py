"""Takes a program's invitations, up to the number of rooms that it plays in at once."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import suppress

from tablee_clients.sdk.errors import Disconnected
from tablee_clients.sdk.reconnecting import TEMPORARY, ReconnectingSocket, backoff, retry_delay
from tablee_clients.sdk.room import Room
from tablee_clients.sdk.socket import Message
from tablee_clients.sdk.stream import Changes
from tablee_protocol.errors import Refusal


class Invitations:
    def __init__(
        self,
        connection: ReconnectingSocket,
        joined: Mapping[str, Room],
        accept: Callable[[str], Awaitable[Room]],
    ) -> None:
        self.offer: Message | None = None
        """The request to repeat on each new socket, while a loop runs."""
        self.changes = Changes()
        """To be told whenever a room ends."""
        self._connection, self._joined, self._accept = connection, joined, accept
        self._waiting: dict[str, None] = {}
        """Codes, the earliest first."""

    def add(self, code: str) -> None:
        self._waiting[code] = None
        self.changes.notify()

    async def take(self, games: Sequence[str], limit: int) -> AsyncIterator[Room]:
        """A later loop ends this one."""
        self.offer = offer = {"type": "take_invitations", "games": list(games), "rooms": limit}
        self._waiting.clear()
        self.changes.notify()
        held = [room for room in self._joined.values() if room._invited]
        held, delays = [room for room in held if room.state.game in games], backoff()

        def can_accept() -> bool:
            held[:] = [room for room in held if not room._changes.error]
            return bool(self._waiting) and len(held) < limit

        try:
            await self._connection.request(offer)
            for room in list(held):
                yield room
            while True:
                await self.changes.until(lambda: self.offer is not offer or can_accept())
                if self.offer is not offer:
                    return
                del self._waiting[code := next(iter(self._waiting))]
                if any(room.code == code for room in held):
                    continue
                try:
                    room = await self._accept(code)
                except Refusal as refusal:
                    if refusal.code in TEMPORARY:
                        # The server answers an offer with the invitations that still stand.
                        await asyncio.sleep(retry_delay(None, delays))
                        with suppress(Refusal):
                            await self._connection.request(offer)
                else:
                    held.append(room)
                    delays = backoff()
                    yield room
        finally:
            if self.offer is offer:
                await self._withdraw(offer)

    async def _withdraw(self, offer: Message) -> None:
        self.offer = None
        if self._connection.online:
            with suppress(Refusal, Disconnected):
                await (await self._connection.socket()).ask(offer | {"games": []})
