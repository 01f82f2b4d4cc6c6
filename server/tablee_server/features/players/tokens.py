"""Replaces a token that has leaked, and closes the connections that came in by it.

The client makes the new token, and so can store it before the old one stops working.
"""

import contextlib
from collections.abc import Awaitable, Callable

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.limits import TOKEN_SECRET_LENGTH
from tablee_protocol.messages.envelope import Ok
from tablee_protocol.messages.identity import ReplaceToken
from tablee_server.features.players.store import PlayerStore, hashed
from tablee_server.rooms.model.decision import OK
from tablee_server.runtime.caller import Caller, Expelled, TokenReplaced
from tablee_server.runtime.clock import Clock, sleep
from tablee_server.runtime.errors import Conflict, Unavailable
from tablee_server.runtime.events import EventBus
from tablee_server.runtime.tasks import Tasks

RETRY_SECONDS = 2


class TokenService:
    def __init__(
        self,
        store: PlayerStore,
        require_not_banned: Callable[[str, str], Awaitable[None]],
        events: EventBus,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        self._store = store
        self._require_not_banned = require_not_banned
        self._events = events
        self._clock = clock
        self._tasks = tasks

    async def replace(self, caller: Caller, request: ReplaceToken) -> Ok:
        """A repeat tells every node again, since a crash may have come before the first word."""
        _require_own_form(request.token, caller.player)
        await self._require_not_banned(caller.player, caller.address)
        new = hashed(request.token)
        try:
            await self._store.replace_token(caller.player, caller.token_hash, new)
        except Conflict:
            raise await self._shut_out(caller.player) from None
        except Unavailable:
            self._tasks.spawn(self._announce_if_stored(caller, new))
            raise
        self._announce(caller, new)
        if not self._events.reaches_all:
            # The old token's connections to other nodes are still open, so the client must repeat.
            raise Unavailable("the bus fails")
        return OK

    def _announce(self, caller: Caller, token_hash: str) -> None:
        caller.token_hash = token_hash
        self._events.broadcast(TokenReplaced(player=caller.player, token_hash=token_hash))

    async def _announce_if_stored(self, caller: Caller, token_hash: str) -> None:
        while True:
            await sleep(self._clock, RETRY_SECONDS)
            with contextlib.suppress(Unavailable):
                if await self._store.token_hash(caller.player) == token_hash:
                    self._announce(caller, token_hash)
                return

    async def _shut_out(self, player: str) -> Refusal:
        """For a caller who has outlived their token, because no word of that has come."""
        stored = await self._store.token_hash(player)
        if stored is None:
            return Expelled(target=player, why="forgotten").refusal()
        self._events.broadcast(TokenReplaced(player=player, token_hash=stored))
        return Expelled(target=player, why="token_replaced").refusal()


def _require_own_form(token: str, player: str) -> None:
    """Or a thief could take a revoked token, and its owner's devices would come in as the thief."""
    if not token.startswith(player) or len(token) < len(player) + TOKEN_SECRET_LENGTH:
        message = f"token: must be your player's id, then {TOKEN_SECRET_LENGTH} random characters"
        raise Refusal(ErrorCode.BAD_REQUEST, f"{message} or more", "token")
