"""Carrying out an operator's orders. Any node of a cluster can."""

import contextlib
from typing import Any, assert_never

import structlog

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.seating import Leave
from tablee_protocol.messages.talk import Announcement
from tablee_protocol.text import is_code
from tablee_server.admin import orders
from tablee_server.clock import Clock
from tablee_server.faults import Conflict, Unavailable
from tablee_server.gateway.addresses import typed_key
from tablee_server.rooms.member import Refresh, Rooms, ask
from tablee_server.services.news import Expelled, News
from tablee_server.storage.moderation import Ban
from tablee_server.storage.stores import Stores

log = structlog.get_logger(__name__)


class Desk:
    def __init__(self, stores: Stores, rooms: Rooms, news: News, clock: Clock) -> None:
        self._stores, self._store = stores, stores.moderation
        self._rooms = rooms
        self._news = news
        self._clock = clock

    async def carry_out(self, order: orders.Order) -> Any:
        """Gives what was asked for, or what was acted on. Raises `Refusal`."""
        match order:
            case orders.ListRooms():
                return await self._store.rooms(order.limit)
            case orders.ListReports():
                return await self._store.reports(order.limit)
            case orders.ListBans():
                return await self._store.bans(order.limit)
            case orders.FindPlayers():
                return await self._store.players(typed_key(order.text) or order.text, order.limit)
            case orders.Dismiss():
                return await self._dismiss(order.report)
            case orders.Close():
                return await self._close(order.room)
            case orders.Ban():
                return await self._ban(order)
            case orders.Unban():
                return await self._unban(typed_key(order.target) or order.target)
            case orders.Announce():
                log.info("announced")
                return self._news.publish(Announcement(text=order.text))
            case _:
                assert_never(order)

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

    async def _ban(self, order: orders.Ban) -> list[str]:
        if address := typed_key(order.target):
            targets = [address]
        elif last_address := await self._store.address_of(order.target):
            targets = [order.target, last_address] if order.with_address else [order.target]
        else:
            message = "That is neither a player's id, nor one address, nor an IPv6 /64."
            raise Refusal(ErrorCode.NO_SUCH_PLAYER, f"{message} `players NAME` finds an id.")
        for target in targets:
            await self._store.ban(Ban(target, order.reason or "", self._clock.date()))
            self._news.publish(Expelled(target=target, why="banned"))
        # Logs keep no address at this level.
        log.info("banned", target="an address" if address else order.target)
        # So that no table waits for them.
        for code in await self._stores.rooms.seated_in(order.target):
            with contextlib.suppress(Refusal):
                await ask(self._rooms, Leave(room=code), order.target)
        return targets

    async def _unban(self, target: str) -> str:
        try:
            await self._store.unban(target)
        except Conflict:
            raise Refusal(ErrorCode.NO_SUCH_PLAYER, "That is not on the list of bans.") from None
        log.info("unbanned")
        return target
