"""One player on one server."""

import asyncio
import os
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from ssl import SSLContext
from typing import Any
from weakref import WeakSet

from tablee_clients.sdk.address import Address
from tablee_clients.sdk.errors import Disconnected
from tablee_clients.sdk.games import Game
from tablee_clients.sdk.identity import Identity
from tablee_clients.sdk.invitations import Invitations
from tablee_clients.sdk.links import Target, split_link
from tablee_clients.sdk.reconnecting import TEMPORARY, ReconnectingSocket, backoff, retry_delay
from tablee_clients.sdk.room import Room
from tablee_clients.sdk.socket import Message, Socket
from tablee_clients.sdk.stream import Stream
from tablee_clients.sdk.tournament import Tournament
from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.limits import TOURNAMENTS_FOLLOWED
from tablee_protocol.messages import PUSHES, AnyPush
from tablee_protocol.messages.daily import DailyResults
from tablee_protocol.messages.hall import Leaderboard, Lobby, LobbyChanged, LobbyPage, Matched
from tablee_protocol.messages.identity import Renamed, Welcome
from tablee_protocol.messages.matches import Export, History
from tablee_protocol.messages.play import Update
from tablee_protocol.messages.programs import Invited, Program, Programs
from tablee_protocol.messages.seating import Removed, RoomPush
from tablee_protocol.messages.talk import Announcement
from tablee_protocol.messages.tournaments import TournamentPush

AnyGame = Game[Any, Any, Any]

_ENDS = {"maintenance_over": "maintenance", "unmuted": "muted"}
"""The topics of announcements that withdraw another."""


@dataclass(frozen=True)
class Connection:
    """Among the pushes: the connection was lost, or is back with everything resumed."""

    online: bool


@asynccontextmanager
async def connect(
    address: str,
    name: str | None = None,
    *,
    token: str | None = None,
    next_token: str | None = None,
    token_file: str | PathLike[str] | None = None,
    password: str | None = None,
    ssl: SSLContext | None = None,
    program: bool = False,
) -> AsyncIterator["Client"]:
    """Be a player on the server at this host, URL or room's link.

    With `program`, a new player is declared a program for life, and a person's token is refused.
    Raises `ValueError` for a bad address or token file, `Disconnected` if no server answers,
    and `Refusal` if it turns you away. Once connected, the client reconnects by itself.
    """
    where = Address.parse(address)
    file = await asyncio.to_thread(_located, Path(token_file)) if token_file else None
    identity = Identity(where.page, file, token, next_token)
    if where.target.screen == "me" and not (name or any(identity.candidates())):
        token = where.target.argument or None
        identity = Identity(where.page, file, token, None)
    client = Client(where, password, ssl, identity, program)
    try:
        await client._connection.open(name)
    except Refusal as refusal:
        # A kept token that the server has forgotten is worth nothing, so start again.
        if refusal.code != ErrorCode.UNKNOWN_TOKEN or token or not name:
            raise
        identity.start_afresh()
        await client._connection.open(name)
    try:
        yield client
    finally:
        await client._connection.close()


def _located(file: Path) -> Path:
    """`~` is the home folder, unless the file is already in a folder of that name."""
    return file if file.exists() else Path(os.path.expanduser(file))  # noqa: PTH111


class Client:
    """Get one from `connect`. Its methods raise `Refusal`, and `Disconnected` once it has ended."""

    def __init__(
        self,
        address: Address,
        password: str | None,
        ssl: SSLContext | None,
        identity: Identity | None = None,
        program: bool = False,
    ) -> None:
        self._identity = identity or Identity(address.page, None, None, None)
        self._connection = ReconnectingSocket(address, self._identity, password, ssl, self, program)
        self._rooms: dict[str, Room] = {}
        self._tournaments: dict[str, Tournament] = {}
        self._invitations = Invitations(
            self._connection, self._rooms, lambda code: self._enter("accept", room=code)
        )
        self._streams: WeakSet[Stream[AnyPush | Connection]] = WeakSet()
        self._announcements: dict[str | None, Announcement] = {}
        self._error: Exception | None = None

    @property
    def welcome(self) -> Welcome:
        """Your `player`, `name` and `token`, your `rooms` and the `games`, as of connecting."""
        return self._connection.welcome

    @property
    def announcements(self) -> tuple[Announcement, ...]:
        """The operator's latest on each topic. They come too soon after connecting for `pushes`."""
        return tuple(self._announcements.values())

    async def create(
        self,
        game: str | AnyGame,
        options: Mapping[str, Any] | None = None,
        *,
        turn_seconds: int | None = None,
        listed: bool = False,
        watch: bool = False,
        hints: bool = False,
        free_text: bool = True,
    ) -> Room:
        """Open a room, as its host."""
        return await self._enter(
            "create",
            game=_id_of(game),
            options=dict(options or {}),
            turn_seconds=turn_seconds,
            listed=listed,
            watch=watch,
            hints=hints,
            free_text=free_text,
        )

    async def join(self, code: str | None = None, *, watch: bool = False) -> Room:
        """Sit, come back or watch, by a room's code or its link: by default, that of `connect`.

        A link for watching takes no seat. Raises `ValueError` for a link that names no room.
        """
        if target := self._target_of(code):
            if target.room is None:
                raise ValueError(target.why_no_room)
            code, watch = target.room, watch or target.watch
        return await self._enter("join", room=code, watch=watch)

    async def quick_match(
        self, game: str | AnyGame, *, bots: bool = False, resume: bool = False
    ) -> Room:
        """Wait for others who want this game, or start now with `bots`. Cancel to stop waiting.

        With `resume`, go back to a quick match that you are playing, of any game, rather than start
        another.
        """
        game = _id_of(game)
        known = {own.room for own in (await self.history()).rooms}
        pushes, delays = self.pushes(), backoff()
        try:
            while True:
                try:
                    more = {"resume": True} if resume else {}
                    await self.request("quick_match", game=game, bots=bots, **more)
                    while (push := await anext(pushes)) != Connection(online=False):
                        if isinstance(push, Matched) and (resume or push.game == game):
                            return await self.join(push.room)
                except Refusal as refusal:
                    if refusal.field == "resume":
                        # An older server does not know it.
                        resume = False
                    elif refusal.code != ErrorCode.UNAVAILABLE:
                        raise
                    await asyncio.sleep(retry_delay(refusal, delays))
                # `matched` may have been lost with the connection.
                for own in (await self.history()).rooms:
                    if own.game == game and own.room not in known | self._rooms.keys():
                        return await self.join(own.room)
                pushes = self.pushes()
        except asyncio.CancelledError:
            if self._connection.online:
                with suppress(Refusal, Disconnected):
                    await (await self._connection.socket()).ask({"type": "leave_queue"})
            raise

    async def programs(self, game: str | AnyGame) -> tuple[Program, ...]:
        """Those that you can invite to this game now, each with its `player` and `name`."""
        return Programs.model_validate(await self.request("programs", game=_id_of(game))).programs

    def invitations(
        self, game: str | AnyGame, /, *more: str | AnyGame, rooms: int = 8
    ) -> AsyncIterator[Room]:
        """Take invitations to these games while the loop runs, in so many `rooms` at once.

        Gives each room, joined and seated: first those where people wait for you at a seat that you
        have already. Only for a client that connected as a `program`.
        """
        return self._invitations.take([_id_of(one) for one in (game, *more)], rooms)

    async def create_tournament(
        self,
        game: str | AnyGame,
        stages: int,
        options: Mapping[str, Any] | None = None,
        *,
        title: str | None = None,
        turn_seconds: int | None = None,
        table_size: int | None = None,
        duplicate: bool = False,
        automatic: bool = False,
        watch: bool = False,
    ) -> Tournament:
        """Open a tournament, as its organiser. You play in it too, unless you `watch`."""
        return await self._follow(
            "create_tournament",
            watch,
            game=_id_of(game),
            stages=stages,
            options=dict(options or {}),
            title=title,
            turn_seconds=turn_seconds,
            table_size=table_size,
            duplicate=duplicate,
            automatic=automatic,
        )

    async def join_tournament(
        self, code: str | None = None, *, watch: bool = False, resume: bool = False
    ) -> Tournament:
        """Enter, come back or watch, by a tournament's code or link: by default, that of `connect`.

        With `resume` you play only if you are entered already, and nothing changes.
        A link to its standings watches. Raises `ValueError` for a link that names no tournament.
        """
        if target := self._target_of(code):
            if target.tournament is None:
                raise ValueError(target.why_no_tournament)
            code, watch = target.tournament, watch or target.watch
        return await self._follow("join_tournament", watch, tournament=code, resume=resume)

    async def daily(self, game: str | AnyGame) -> Room:
        """Your room for this game's deal of the day. The first call uses up your one attempt."""
        return await self._enter("daily", game=_id_of(game))

    async def daily_results(self, game: str | AnyGame) -> DailyResults:
        """How today's and yesterday's sets have been played, and your streak."""
        return DailyResults.model_validate(await self.request("daily_results", game=_id_of(game)))

    async def lobby(self, game: str | None = None, page: int = 0) -> LobbyPage:
        """A page of the listed rooms."""
        return Lobby.model_validate(await self.request("lobby", game=game, page=page))

    async def follow_lobby(
        self, game: str | None = None, page: int = 0
    ) -> AsyncIterator[LobbyPage]:
        """That page now and whenever it changes, until your next call for the lobby."""
        while True:
            pushes = self.pushes()
            reply = await self.request("lobby", game=game, page=page, follow=True)
            yield Lobby.model_validate(reply)
            while (push := await anext(pushes)) != Connection(online=True):
                if isinstance(push, LobbyChanged):
                    yield push

    async def leaderboard(self, game: str) -> Leaderboard:
        return Leaderboard.model_validate(await self.request("leaderboard", game=game))

    async def history(self, before: str | None = None) -> History:
        """Your rooms, your latest matches, your ratings and your tournaments.

        With a reply's `next` as `before`, it has the matches that are older than that one's.
        """
        older = {"before": before} if before else {}
        return History.model_validate(await self.request("history", **older))

    async def export(self) -> Export:
        """Your identity, your ratings and all your finished matches, with their records."""
        page = Export.model_validate(await self.request("export"))
        matches = list(page.matches)
        while page.next:
            page = Export.model_validate(await self.request("export", before=page.next))
            matches += page.matches
        return page.model_copy(update={"re": None, "matches": tuple(matches)})

    def next_token(self) -> str:
        """What `replace_token` will take. With no `token_file`, store it yourself first."""
        return self._identity.next_token()

    async def replace_token(self) -> str:
        """Revoke a token that has leaked, and get the new one. You stay the same player.

        Raises `OSError` or `ValueError`, and revokes nothing, if `token_file` can't take it.
        """
        return await self._connection.replace_token()

    async def request(self, type: str, /, **fields: Any) -> dict[str, Any]:
        """Send any request of the protocol, and return its reply as plain data."""
        return await self._connection.request({"type": type, **fields})

    def pushes(self) -> AsyncIterator[AnyPush | Connection]:
        """Every push from now on, of all rooms and tournaments: chat and all the rest."""
        stream: Stream[AnyPush | Connection] = Stream()
        self._streams.add(stream)
        if self._error:
            stream.end(self._error)
        return stream

    def _target_of(self, given: str | None) -> Target | None:
        """Where a link leads, by default that of `connect`; None for a bare code."""
        if not given:
            return self._connection.address.target
        return split_link(given)[1] if "#" in given or "%23" in given else None

    async def _enter(self, type: str, **fields: Any) -> Room:
        code = (await self.request(type, **fields))["room"]
        if (room := self._rooms.get(code)) is None:
            raise self._error or Refusal("removed", f"You are no longer in room {code}.")
        await room._wait_for_pushes()
        return room

    async def _follow(self, type: str, watch: bool, **fields: Any) -> Tournament:
        code = (await self.request(type, watch=watch, **fields))["tournament"]
        if (tournament := self._tournaments.get(code)) is None:
            raise self._error or _no_longer_followed(code)
        await tournament._wait_for_push(watch)
        return tournament

    def _receive(self, message: Message) -> None:
        if message["type"] == "welcome":
            self._announcements = {}
        if message["type"] == "joined":
            # Done here, since the room's pushes may be read before `_enter` wakes.
            code = message["room"]
            if code not in self._rooms:
                self._rooms[code] = Room(code, self._connection, self._release)
            self._rooms[code]._on_joined(message["seat"])
        if message["type"] == "tournament_joined":
            self._on_tournament_joined(message["tournament"])
        if message["type"] not in PUSHES:
            return
        push = PUSHES[message["type"]].model_validate(message)
        match push, self._rooms.get(message.get("room", "")):
            case RoomPush(), Room() as room:
                room._on_state(push)
            case Update(), Room() as room:
                room._on_update(push)
            case TournamentPush(tournament=code), _ if code in self._tournaments:
                self._tournaments[code]._on_state(push)
            case Invited(), _:
                self._invitations.add(push.room)
            case Announcement(topic=topic), _ if topic in _ENDS:
                self._announcements.pop(_ENDS[topic], None)
            case Announcement(topic=topic) as announcement, _:
                self._announcements[topic] = announcement
            case Renamed(), _:
                self._connection.welcome = self.welcome.model_copy(update={"name": push.name})
            case Removed(), Room() as room:
                room._end(Refusal(push.reason, f"You are no longer in room {room.code}."))
        self._publish(push)

    def _release(self, code: str) -> None:
        del self._rooms[code]
        self._invitations.changes.notify()

    def _on_tournament_joined(self, code: str) -> None:
        followed = self._tournaments
        # It goes last in the order, as it does on the server.
        known = followed.pop(code, None)
        followed[code] = known or Tournament(code, self._connection, self.join, followed.pop)
        followed[code]._on_joined()
        if len(followed) > TOURNAMENTS_FOLLOWED:
            oldest = next(iter(followed))
            followed[oldest]._end(_no_longer_followed(oldest))

    async def _resume(self, socket: Socket) -> None:
        for room in list(self._rooms.values()):
            if room._changes.error:
                continue
            refusal = await _refusal_of(socket, room._resume_request())
            # A `leave` whose reply was lost is about to be repeated, and ends the room.
            if refusal and not (room._leaving and refusal.code == ErrorCode.NOT_SEATED):
                self._on_resume_refused(room, refusal)
        for tournament in list(self._tournaments.values()):
            if tournament._watching is None:
                continue
            request = tournament._resume_request()
            # Someone who was removed meanwhile can still watch, and so learns of it.
            if await _refusal_of(socket, request) and (
                refusal := await _refusal_of(socket, request | {"watch": True})
            ):
                tournament._end(refusal)
        if self._invitations.offer:
            await _refusal_of(socket, self._invitations.offer)

    def _on_resume_refused(self, room: Room, refusal: Refusal) -> None:
        """Say what the `removed` push would have said, had this client been there to hear it."""
        if refusal.code == ErrorCode.NOT_SEATED:
            refusal = Refusal("removed", f"You no longer have a seat in room {room.code}.")
        room._end(refusal)
        self._publish(Removed(room=room.code, reason=refusal.code))

    def _set_online(self, online: bool) -> None:
        self._publish(Connection(online))

    def _publish(self, push: AnyPush | Connection) -> None:
        for stream in self._streams:
            stream.put(push)

    def _end(self, error: Exception) -> None:
        self._error = error
        self._invitations.changes.end(error)
        for room in list(self._rooms.values()):
            room._end(error)
        for tournament in list(self._tournaments.values()):
            tournament._end(error)
        for stream in self._streams:
            stream.end(error)


async def _refusal_of(socket: Socket, request: Message) -> Refusal | None:
    """Asks until the request is served, or refused for good."""
    delays = backoff()
    while True:
        try:
            await socket.ask(request)
        except Refusal as refusal:
            if refusal.code not in TEMPORARY:
                return refusal
            await asyncio.sleep(retry_delay(refusal, delays))
        else:
            return None


def _no_longer_followed(code: str) -> Refusal:
    message = f"A client follows its latest {TOURNAMENTS_FOLLOWED} tournaments. Join {code} again."
    return Refusal(ErrorCode.NOT_JOINED, message)


def _id_of(game: str | AnyGame) -> str:
    return game if isinstance(game, str) else game.id
