"""Answers an operator's questions. None of them changes anything, or shows a hand or a seed."""

import contextlib
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import asdict
from typing import Any, assert_never

from tablee_engine.game import AnyGame
from tablee_server.admin import commands
from tablee_server.admin.nodes import Nodes
from tablee_server.admin.store import AdminStore
from tablee_server.features.moderation.blocklist import RESERVED_NAMES
from tablee_server.features.moderation.mutes import MuteService
from tablee_server.features.moderation.notices import NoticeService
from tablee_server.features.moderation.report_store import ReportStore
from tablee_server.features.moderation.store import ModerationStore, Sanction
from tablee_server.features.ratings.store import RatingStore
from tablee_server.rooms.topology import Fields
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import Unavailable
from tablee_server.transport.addresses import typed_key


class Listings:
    def __init__(
        self,
        store: AdminStore,
        nodes: Nodes,
        moderation: ModerationStore,
        reports: ReportStore,
        ratings: RatingStore,
        mutes: MuteService,
        notices: NoticeService,
        games: Mapping[str, AnyGame],
        clock: Clock,
    ) -> None:
        self._store, self._nodes = store, nodes
        self._moderation, self._reports = moderation, reports
        self._mutes, self._notices, self._clock = mutes, notices, clock
        self._titles = {game.id: game.title for game in games.values()}
        self._lists: dict[str, Callable[[int], Awaitable[Any]]] = {
            "rooms": store.rooms,
            "tournaments": store.tournaments,
            "log": store.log,
            "pairs": ratings.pairs,
            "bans": self._bans,
            "mutes": self._muted,
            "blocked": self._blocked,
            "queues": self._queues,
        }

    async def answer(self, question: commands.Question) -> Any:
        match question:
            case commands.List():
                return await self._lists[question.kind](question.limit)
            case commands.ListReports():
                read = self._reports.list_closed if question.closed else self._reports.list_open
                return await read(question.limit)
            case commands.ListOnline():
                return await self._online(question.text, question.limit)
            case commands.FindPlayers():
                return await self._players(question.text, question.limit)
            case commands.GetStatus():
                return await self.status(question.since)
            case _:
                assert_never(question)

    async def status(self, since: int) -> Fields:
        """It works while the database does not, which is when it is most wanted."""
        maintenance, open_reports = self._notices.maintenance, None
        with contextlib.suppress(Unavailable):
            open_reports = await self._reports.count_open()
        return {
            "date": self._clock.date(),
            "nodes": await self._nodes.status(since),
            "games": self._titles,
            "open_reports": open_reports,
            "maintenance": maintenance and {"message": maintenance.note},
            "announcement": self._notices.announced,
        }

    async def _online(self, text: str | None, limit: int) -> Fields:
        online = await self._nodes.online(text and (typed_key(text) or text), limit)
        queues = {one.player: one.queue for one in await self._store.waiting(self._clock.date())}
        for player in online["players"]:
            player["queue"] = queues.get(player["id"])
        return online

    async def _players(self, text: str, limit: int) -> list[Fields]:
        return [
            asdict(known)
            | {
                "banned": bool(await self._moderation.bans_on(known.id, known.id)),
                "muted": bool(self._mutes.notice_for(known.id)),
            }
            for known in await self._store.players(typed_key(text) or text, limit)
        ]

    async def _bans(self, limit: int) -> list[Fields]:
        return await self._named(await self._moderation.bans(limit))

    async def _muted(self, limit: int) -> list[Fields]:
        return await self._named((await self._mutes.current())[:limit])

    async def _named(self, sanctions: Sequence[Sanction]) -> list[Fields]:
        return [
            asdict(one) | {"name": (known := await self._store.player(one.target)) and known.name}
            for one in sanctions
        ]

    async def _blocked(self, limit: int) -> Fields:
        """The operator's own list comes whole."""
        entries = await self._moderation.blocked()
        return {
            "words": [entry.text for entry in entries if not entry.whole_name],
            "names": [entry.text for entry in entries if entry.whole_name],
            "held": await self._moderation.held_names(self._clock.date(), limit),
            "reserved": RESERVED_NAMES,
        }

    async def _queues(self, limit: int) -> Any:
        return (await self._store.waiting(self._clock.date()))[:limit]
