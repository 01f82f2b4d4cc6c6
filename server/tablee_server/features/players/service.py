"""Who someone is: `hello`, and being forgotten."""

import contextlib
import hmac
import secrets
import unicodedata

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages import REQUESTS
from tablee_protocol.messages.identity import GameInfo, Hello, Welcome
from tablee_server.config.settings import Settings
from tablee_server.db.stores import Stores
from tablee_server.features.players.store import Player
from tablee_server.rooms.model.member import Erase, Rooms, ask
from tablee_server.rooms.model.room import RoomConfig
from tablee_server.rooms.model.seating import ERASED_NAME
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import Unavailable
from tablee_server.runtime.rate_limiter import RateLimiter

CORE = ("hello", "create", "join", "add_bot", "start", "move", "record", "leave", "ping")
FEATURES = tuple(request for request in REQUESTS if request not in CORE)
SEEN_EVERY_MS = 3_600_000


class PlayerService:
    def __init__(
        self, stores: Stores, rooms: Rooms, config: RoomConfig, settings: Settings, clock: Clock
    ) -> None:
        self._stores = stores
        self._rooms = rooms
        self._clock = clock
        self._password = settings.password
        self._new = RateLimiter(
            "new players", settings.limit(settings.new_players_per_hour), 3600, clock
        )
        self._games = tuple(
            GameInfo.model_validate(game, from_attributes=True) for game in config.games.values()
        )

    async def hello(self, request: Hello, address: str) -> Welcome:
        self._check_password(request.password)
        if request.token is None:
            token = secrets.token_urlsafe(32)
            player, rooms = await self._newcomer(request.name or "", token, address), {}
        else:
            token = request.token
            player = await self._returning(request.name, token, address)
            rooms = await self._stores.rooms.seated_in(player.id)
        return Welcome(
            player=player.id,
            name=player.name,
            token=token,
            rooms=tuple(rooms),
            games=self._games,
            features=FEATURES,
        )

    async def forget(self, player: str) -> None:
        for code in await self._stores.rooms.all_of(player):
            try:
                await ask(self._rooms, Erase(room=code), player)
            except Refusal as refusal:
                if refusal.code == ErrorCode.BROKEN_ROOM:
                    await self._stores.rooms.close(code)
                elif refusal.code != ErrorCode.NO_SUCH_ROOM:
                    raise
        await self._stores.players.forget(player)

    async def erase_leftover_names(self) -> None:
        """A barred seat outlives an identity that expired, or that an older version deleted."""
        async for code, seat in self._stores.rooms.barred_seats():
            if seat.name != ERASED_NAME and not await self._stores.players.exists(seat.player):
                with contextlib.suppress(Refusal):
                    await ask(self._rooms, Erase(room=code), seat.player)

    async def _newcomer(self, name: str, token: str, address: str) -> Player:
        player = Player(secrets.token_hex(8), name, address, self._clock.date())
        self._new.take(address)
        await self._check_bans(player.id, address)
        await self._stores.players.create(player, token)
        return player

    async def _returning(self, name: str | None, token: str, address: str) -> Player:
        known = await self._stores.players.with_token(token)
        if known is None:
            message = "This server does not know that token. Say hello with a name alone."
            raise Refusal(ErrorCode.UNKNOWN_TOKEN, message, "token")
        await self._check_bans(known.id, address)
        player = Player(known.id, name or known.name, address, self._clock.date())
        if player.name != known.name:
            await self._stores.players.update(player)
        elif address != known.address or player.seen - known.seen > SEEN_EVERY_MS:
            # A full disk is no reason to keep someone from their table.
            with contextlib.suppress(Unavailable):
                await self._stores.players.update(player)
        return player

    def _check_password(self, given: str | None) -> None:
        if self._password is None:
            return
        if not hmac.compare_digest(_typed(given or ""), _typed(self._password.get_secret_value())):
            message = "This server needs its password in hello. Ask its operator."
            raise Refusal(ErrorCode.WRONG_PASSWORD, message, "password")

    async def _check_bans(self, player: str, address: str) -> None:
        if await self._stores.moderation.is_banned(player, address):
            raise banned()


def _typed(password: str) -> bytes:
    """Keyboards differ on whether é is one character or two, and phones add a space."""
    return unicodedata.normalize("NFKC", password.strip()).encode()


def banned() -> Refusal:
    return Refusal(ErrorCode.BANNED, "The operator has banned you from this server.")
