"""Carries out an operator's commands, and logs them. Any node of a cluster can."""

from collections.abc import Callable
from functools import partial
from typing import Any, assert_never

import structlog

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.text import is_code
from tablee_server.admin import commands
from tablee_server.admin.listings import Listings
from tablee_server.admin.store import AdminStore, KnownPlayer, LogEntry, appending_to_log
from tablee_server.db.database import Statement
from tablee_server.features.moderation.bans import BanService
from tablee_server.features.moderation.blocklist import BlocklistService
from tablee_server.features.moderation.mutes import MuteService
from tablee_server.features.moderation.names import NameService, no_such_player
from tablee_server.features.moderation.notices import NoticeService
from tablee_server.features.moderation.reports import ReportService
from tablee_server.features.moderation.store import Sanction
from tablee_server.features.tournaments.changes import TournamentChanges
from tablee_server.rooms.service import RoomService
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import Conflict
from tablee_server.transport.addresses import typed_key

log = structlog.get_logger(__name__)

Logged = Callable[..., Statement]
"""Given a target and more details, the log's entry, for the write that it tells of."""

_DONE = {
    "dismiss": "report dismissed",
    "close": "room closed",
    "announce": "announced",
    "ban": "banned",
    "unban": "unbanned",
    "mute": "muted",
    "unmute": "unmuted",
    "rename": "renamed",
    "block": "blocked",
    "unblock": "unblocked",
    "untitle": "title removed",
    "withdraw": "announcement withdrawn",
    "maintenance": "maintenance changed",
}


class AdminService:
    def __init__(
        self,
        store: AdminStore,
        listings: Listings,
        reports: ReportService,
        bans: BanService,
        mutes: MuteService,
        names: NameService,
        blocklist: BlocklistService,
        notices: NoticeService,
        rooms: RoomService,
        tournaments: TournamentChanges,
        clock: Clock,
    ) -> None:
        self._store, self._listings, self._reports = store, listings, reports
        self._bans, self._mutes, self._names = bans, mutes, names
        self._blocklist, self._notices = blocklist, notices
        self._rooms, self._tournaments, self._clock = rooms, tournaments, clock

    async def execute(self, command: commands.Command, address: str = "") -> Any:
        """Gives what was asked for, or what was acted on. Raises `Refusal`."""
        if isinstance(command, commands.Question):
            return await self._listings.answer(command)
        result = await self._carry_out(command, partial(self._entry, command, address))
        log.info(_DONE[command.kind], **_for_the_servers_log(command))
        return result

    async def _carry_out(self, order: commands.Order, logged: Logged) -> Any:
        match order:
            case commands.Dismiss():
                await self._reports.dismiss(order.report, logged(order.report))
                return order.report
            case commands.Close():
                await self._close(order.room)
                await self._store.write(logged(order.room))
                return order.room
            case commands.Ban():
                return await self._ban(order, logged)
            case commands.Mute():
                player = await self._player(order.target)
                mute = self._sanction(order, player.id)
                await self._mutes.mute(mute, logged(player.id, player=player.name))
                return mute
            case commands.Lift():
                return await self._lift(order, logged)
            case commands.Rename():
                player = await self._player(order.target)
                entry = logged(player.id, player=player.name)
                await self._names.rename(player.id, player.name, order.name, entry)
                return {"id": player.id, "before": player.name, "name": order.name}
            case commands.Block():
                await self._blocklist.block(order.words, order.whole_name, logged(""))
                return order.words
            case commands.Unblock():
                await self._blocklist.unblock(order.target, order.whole_name, logged(order.target))
                return order.target
            case commands.Untitle():
                await self._tournaments.remove_title(order.target, logged(order.target))
                return order.target
            case commands.Withdraw():
                return await self._notices.withdraw(logged(""))
            case commands.Announce():
                standing = commands.milliseconds(order.duration)
                return await self._notices.announce(order.text, standing, logged(""))
            case commands.Maintenance():
                await self._notices.set_maintenance(order.on, order.message, logged(""))
                return await self._listings.status(since=self._clock.date())
            case _:
                assert_never(order)

    async def _close(self, code: str) -> None:
        unknown = Refusal(ErrorCode.NO_SUCH_ROOM, "No open room has this code.")
        if not is_code(code):
            raise unknown
        try:
            await self._rooms.close(code)
        except Conflict:
            raise unknown from None

    async def _ban(self, order: commands.Ban, logged: Logged) -> list[str]:
        names: dict[str, str | None]
        if address := typed_key(order.target):
            names = {address: None}
        elif player := await self._store.player(order.target):
            names = {player.id: player.name}
            # An address that is only implied keeps a longer ban that it has.
            of_address = self._sanction(order, player.address)
            if order.with_address and not await self._bans.outlasts(of_address):
                names[player.address] = None
        else:
            message = "That is neither a player's id, nor one address, nor an IPv6 /64."
            raise Refusal(ErrorCode.NO_SUCH_PLAYER, f"{message} `players NAME` finds an id.")
        for target, name in names.items():
            await self._bans.ban(self._sanction(order, target), logged(target, player=name))
        return list(names)

    async def _lift(self, order: commands.Lift, logged: Logged) -> str:
        target = typed_key(order.target) or order.target
        known = await self._store.player(target)
        lift = self._bans.unban if order.kind == "unban" else self._mutes.unmute
        await lift(target, logged(target, player=known and known.name))
        return target

    async def _player(self, player: str) -> KnownPlayer:
        if (known := await self._store.player(player)) is None:
            raise no_such_player()
        return known

    def _sanction(self, order: commands.Sanction, target: str) -> Sanction:
        date = self._clock.date()
        until = date + commands.milliseconds(order.duration) if order.duration else None
        return Sanction(target, order.reason or "", date, until, order.message)

    def _entry(self, order: commands.Order, address: str, target: str, **more: Any) -> Statement:
        given = order.model_dump(exclude={"kind", "target", "report", "room", "with_address"})
        details = {name: value for name, value in (more | given).items() if value is not None}
        return appending_to_log(LogEntry(self._clock.date(), address, order.kind, target, details))


def _for_the_servers_log(order: commands.Order) -> dict[str, Any]:
    """At this level, it keeps no address, name or word."""
    shown = order.model_dump(include={"report", "room", "on"})
    if isinstance(order, commands.Sanction | commands.Rename):
        shown["target"] = "an address" if typed_key(order.target) else order.target
    return shown
