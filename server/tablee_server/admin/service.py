"""Carrying out an operator's orders. Any node of a cluster can."""

import contextlib
from typing import Any, assert_never

import structlog

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.seating import Leave
from tablee_protocol.messages.talk import Announcement
from tablee_protocol.text import is_code
from tablee_server.admin import commands
from tablee_server.db.stores import Stores
from tablee_server.features.moderation.store import Ban
from tablee_server.rooms.model.member import Refresh, Rooms, ask
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import Conflict, Unavailable
from tablee_server.runtime.events import EventBus, Expelled
from tablee_server.transport.addresses import typed_key

log = structlog.get_logger(__name__)


class AdminService:
    def __init__(self, stores: Stores, rooms: Rooms, news: EventBus, clock: Clock) -> None:
        self._stores, self._store = stores, stores.moderation
        self._rooms = rooms
        self._news = news
        self._clock = clock

    async def execute(self, command: commands.Command) -> Any:
        """Gives what was asked for, or what was acted on. Raises `Refusal`."""
        match command:
            case commands.ListRooms():
                return await self._store.rooms(command.limit)
            case commands.ListReports():
                return await self._store.reports(command.limit)
            case commands.ListBans():
                return await self._store.bans(command.limit)
            case commands.FindPlayers():
                return await self._store.players(
                    typed_key(command.text) or command.text, command.limit
                )
            case commands.Dismiss():
                return await self._dismiss(command.report)
            case commands.Close():
                return await self._close(command.room)
            case commands.Ban():
                return await self._ban(command)
            case commands.Unban():
                return await self._unban(typed_key(command.target) or command.target)
            case commands.Announce():
                log.info("announced")
                return self._news.publish(Announcement(text=command.text))
            case _:
                assert_never(command)

    async def _dismiss(self, report: str) -> str:
        try:
            await self._store.dismiss(report)
        except Conflict:
            raise Refusal(ErrorCode.BAD_REQUEST, "No report has this id.") from None
        log.info("report dismissed", report=report)
        return report

    async def _close(self, code: str) -> str:
        unknown = Refusal(ErrorCode.NO_SUCH_ROOM, "No open room has this code.")
        if not is_code(code):
            raise unknown
        try:
            await self._stores.rooms.close(code)
        except Conflict:
            raise unknown from None
        log.info("room closed", room=code)
        try:
            await ask(self._rooms, Refresh(room=code))
        except Refusal as refusal:
            # Any other refusal means that the room is no longer in memory, as intended.
            if refusal.code == ErrorCode.UNAVAILABLE:
                raise Unavailable from None
        return code

    async def _ban(self, command: commands.Ban) -> list[str]:
        if address := typed_key(command.target):
            targets = [address]
        elif last_address := await self._store.address_of(command.target):
            targets = [command.target, last_address] if command.with_address else [command.target]
        else:
            message = "That is neither a player's id, nor one address, nor an IPv6 /64."
            raise Refusal(ErrorCode.NO_SUCH_PLAYER, f"{message} `players NAME` finds an id.")
        for target in targets:
            await self._store.ban(Ban(target, command.reason or "", self._clock.date()))
            self._news.publish(Expelled(target=target, why="banned"))
        # Logs keep no address at this level.
        log.info("banned", target="an address" if address else command.target)
        # So that no table waits for them.
        for code in await self._stores.rooms.seated_in(command.target):
            with contextlib.suppress(Refusal):
                await ask(self._rooms, Leave(room=code), command.target)
        return targets

    async def _unban(self, target: str) -> str:
        try:
            await self._store.unban(target)
        except Conflict:
            raise Refusal(ErrorCode.NO_SUCH_PLAYER, "That is not on the list of bans.") from None
        log.info("unbanned")
        return target
