"""Carries out an operator's commands. Any node of a cluster can."""

from typing import Any, assert_never

import structlog

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.talk import Announcement
from tablee_protocol.text import is_code
from tablee_server.admin import commands
from tablee_server.features.moderation.bans import BanService
from tablee_server.features.moderation.store import ModerationStore
from tablee_server.rooms.service import RoomService
from tablee_server.runtime.errors import Conflict
from tablee_server.runtime.events import EventBus
from tablee_server.transport.addresses import typed_key

log = structlog.get_logger(__name__)


class AdminService:
    def __init__(
        self, store: ModerationStore, bans: BanService, rooms: RoomService, events: EventBus
    ) -> None:
        self._store = store
        self._bans = bans
        self._rooms = rooms
        self._events = events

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
                return self._events.broadcast(Announcement(text=command.text))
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
            await self._rooms.close(code)
        except Conflict:
            raise unknown from None
        log.info("room closed", room=code)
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
            await self._bans.ban(target, command.reason or "")
        # Logs keep no address at this level.
        log.info("banned", target="an address" if address else command.target)
        return targets

    async def _unban(self, target: str) -> str:
        try:
            await self._store.unban(target)
        except Conflict:
            raise Refusal(ErrorCode.NO_SUCH_PLAYER, "That is not on the list of bans.") from None
        log.info("unbanned")
        return target
