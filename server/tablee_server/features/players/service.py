"""Identifies a connection by `hello`, and deletes a player who asks to be forgotten."""

import contextlib
import hmac
import secrets
import unicodedata
from collections.abc import Awaitable, Callable, Mapping

from tablee_engine.game import AnyGame
from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages import REQUESTS
from tablee_protocol.messages.envelope import Ok
from tablee_protocol.messages.identity import Forget, GameInfo, Hello, Welcome
from tablee_server.config.settings import Settings
from tablee_server.db.hooks import DataHooks
from tablee_server.features.players.store import Player, PlayerStore, hashed
from tablee_server.rooms.model.decision import OK
from tablee_server.rooms.model.room import ERASED_NAME
from tablee_server.rooms.removal import PlayerRemover
from tablee_server.rooms.store import RoomStore
from tablee_server.runtime.caller import Caller, Expelled, Identified, NameChanged
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import Conflict, Unavailable
from tablee_server.runtime.events import EventBus
from tablee_server.runtime.player_ids import is_program, new_player_id
from tablee_server.runtime.rate_limiter import RateLimiter

CORE = ("hello", "create", "join", "add_bot", "start", "move", "record", "leave", "ping")
FEATURES = tuple(request for request in REQUESTS if request not in CORE)
SEEN_EVERY_MS = 3_600_000


class PlayerService:
    def __init__(
        self,
        store: PlayerStore,
        room_store: RoomStore,
        remover: PlayerRemover,
        require_not_banned: Callable[[str, str], Awaitable[None]],
        may_take_name: Callable[[str, str], Awaitable[bool]],
        wrong_guesses: RateLimiter,
        games: Mapping[str, AnyGame],
        hooks: DataHooks,
        events: EventBus,
        settings: Settings,
        clock: Clock,
    ) -> None:
        self._store = store
        self._room_store = room_store
        self._remover = remover
        self._require_not_banned = require_not_banned
        self._may_take_name = may_take_name
        self._wrong_guesses = wrong_guesses
        self._events = events
        self._clock = clock
        self._password = settings.password
        self._new = RateLimiter(
            "new players", settings.limit(settings.new_players_per_hour), 3600, clock
        )
        self._games = tuple(
            GameInfo.model_validate(game, from_attributes=True) for game in games.values()
        )
        remover.checks["forgotten"] = self._is_deleted
        hooks.repairs.append(self._finish_deletions)

    async def hello(self, caller: Caller, request: Hello) -> Welcome:
        if caller.player:
            raise Refusal(ErrorCode.BAD_REQUEST, "This connection has said hello already.")
        self._check_password(request.password, caller.address)
        rooms: tuple[str, ...]
        if request.token is None:
            token = secrets.token_urlsafe(32)
            player, rooms = await self._newcomer(request, token, caller.address), ()
        else:
            token = request.token
            player, rooms = await self._returning(request, token, caller.address)
        caller.identify(player.id, player.name, hashed(token), rooms)
        self._events.publish(Identified(caller))
        return Welcome(
            player=player.id,
            name=caller.name,
            token=token,
            rooms=rooms,
            games=self._games,
            features=FEATURES,
            program=is_program(player.id),
            name_refused=request.name not in (None, caller.name),
        )

    async def forget(self, caller: Caller, request: Forget) -> Ok:
        # The identity goes first, since from then on no write can seat them.
        if not await self._remover.expel(_deleted(caller.player), self._delete(caller)):
            raise Unavailable
        return OK

    async def _delete(self, caller: Caller) -> None:
        """Never by a token that has been replaced, even if this node has not heard of that."""
        try:
            await self._store.forget(caller.player, caller.token_hash)
        except Conflict:
            if await self._store.exists(caller.player):
                raise Expelled(target=caller.player, why="token_replaced").refusal() from None

    async def _is_deleted(self, player: str) -> bool:
        return not await self._store.exists(player)

    async def _finish_deletions(self) -> None:
        for player in await self._store.deleted_in_rooms():
            await self._remover.repair(_deleted(player))
        # A barred or vacant seat does not keep its player's identity from expiring.
        async for code, seat in self._room_store.departed_seats():
            if seat.name != ERASED_NAME and await self._is_deleted(seat.player):
                await self._remover.unseat_from(code, _deleted(seat.player))

    async def _newcomer(self, hello: Hello, token: str, address: str) -> Player:
        player = Player(new_player_id(hello.program), hello.name or "", address, self._clock.date())
        self._new.take(address)
        await self._require_not_banned(player.id, address)
        if not await self._may_take_name(player.id, player.name):
            message = "This server does not allow that name. Choose another."
            raise Refusal(ErrorCode.NAME_REFUSED, message, "name")
        await self._store.create(player, token)
        return player

    async def _returning(
        self, hello: Hello, token: str, address: str
    ) -> tuple[Player, tuple[str, ...]]:
        """With the codes of their rooms."""
        known = await self._store.with_token(token)
        if known is None:
            # Tokens can't be guessed, so a right one is let in whatever the neighbours do.
            self._wrong_guesses.check(address)
            message = "This server does not know that token. Say hello with a name alone."
            raise Refusal(ErrorCode.UNKNOWN_TOKEN, message, "token")
        await self._require_not_banned(known.id, address)
        if hello.program and not is_program(known.id):
            message = "That token is a person's. A program needs an identity of its own."
            raise Refusal(ErrorCode.NOT_ALLOWED, message, "program")
        player = Player(known.id, known.name, address, self._clock.date())
        rooms = tuple(await self._room_store.seated_in(player.id))
        if hello.name and hello.name != known.name:
            player = player._replace(name=await self._rename(known, hello.name, token, rooms))
        if address != known.address or player.seen - known.seen > SEEN_EVERY_MS:
            # A full disk is no reason to keep someone from their table.
            with contextlib.suppress(Unavailable):
                await self._store.note_visit(player)
        return player, rooms

    async def _rename(self, known: Player, name: str, token: str, rooms: tuple[str, ...]) -> str:
        """Gives the name that they then have: one that is refused does not keep them out."""
        if not await self._may_take_name(known.id, name):
            return known.name
        try:
            await self._store.rename(known, name)
        except Conflict:
            if (latest := await self._store.with_token(token)) is None:
                raise
            return latest.name
        self._events.broadcast(NameChanged(player=known.id, name=name, rooms=rooms))
        return name

    def _check_password(self, given: str | None, address: str) -> None:
        if self._password is None:
            return
        self._wrong_guesses.check(address)
        if not hmac.compare_digest(_typed(given or ""), _typed(self._password.get_secret_value())):
            message = "This server needs its password in hello. Ask its operator."
            raise Refusal(ErrorCode.WRONG_PASSWORD, message, "password")


def _deleted(player: str) -> Expelled:
    return Expelled(target=player, why="forgotten")


def _typed(password: str) -> bytes:
    """Keyboards differ on whether é is one character or two, and phones add a space."""
    return unicodedata.normalize("NFKC", password.strip()).encode()
