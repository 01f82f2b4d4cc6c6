"""Players' reports."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic_core import to_json

from tablee_protocol.messages.talk import Said
from tablee_server.db.database import Database, Statement
from tablee_server.db.hooks import DataHooks, Expiry

_REPORTS = (
    "SELECT id, made, room, reporter, player, name, reason, chat, closed,"
    " (SELECT name FROM players p WHERE p.id = reporter) FROM reports"
)


@dataclass(frozen=True)
class FiledReport:
    id: str
    made: int
    room: str
    reporter: str
    player: str
    name: str
    reason: str | None
    chat: Sequence[Said]
    closed: int | None = None
    """When the operator acted on its player."""
    reporter_name: str | None = None
    """As it is now, when the report is read."""


class ReportStore:
    def __init__(self, database: Database, hooks: DataHooks, keep_days: float) -> None:
        self._database = database
        old = "SELECT id FROM reports WHERE made < $1"
        hooks.expiries.append(Expiry("reports", "reports", "id", old, _delete, keep_days))

    async def file(self, report: FiledReport) -> None:
        """It takes the place of one with the same id, and is open."""
        await self._database.write(
            Statement(
                "INSERT INTO reports VALUES ($1, $2, $3, $4, $5, $6, $7, $8, NULL) ON CONFLICT (id)"
                " DO UPDATE SET made = $2, name = $6, reason = $7, chat = $8, closed = NULL",
                (
                    *(report.id, report.made, report.room, report.reporter, report.player),
                    *(report.name, report.reason, to_json(report.chat).decode()),
                ),
            )
        )

    async def find(self, report: str) -> FiledReport | None:
        rows = await self._database.read(f"{_REPORTS} WHERE id = $1", report)
        return _report(*rows[0]) if rows else None

    async def list_open(self, limit: int) -> list[FiledReport]:
        """Those about whom most people complain come first."""
        rows = await self._database.scan(
            f"{_REPORTS} JOIN (SELECT player AS about, count(DISTINCT reporter) AS authors,"
            " max(made) AS last_made FROM reports WHERE closed IS NULL GROUP BY player) AS a"
            " ON about = player WHERE closed IS NULL"
            " ORDER BY authors DESC, last_made DESC, player, made DESC LIMIT $1",
            limit,
        )
        return [_report(*row) for row in rows]

    async def list_closed(self, limit: int) -> list[FiledReport]:
        sql = f"{_REPORTS} WHERE closed IS NOT NULL ORDER BY made DESC LIMIT $1"
        return [_report(*row) for row in await self._database.scan(sql, limit)]

    async def count_open(self) -> int:
        ((count,),) = await self._database.scan("SELECT count(*) FROM reports WHERE closed IS NULL")
        return int(count)

    async def reported_names(self, player: str, limit: int) -> list[str]:
        """Those under which they were reported."""
        sql = "SELECT DISTINCT name FROM reports WHERE player = $1 LIMIT $2"
        return [name for (name,) in await self._database.scan(sql, player, limit)]


def closing(target: str, date: int) -> Statement:
    """The reports about a player, or about all who last came from an address."""
    return Statement(
        "UPDATE reports SET closed = $2 WHERE closed IS NULL"
        " AND $1 IN (player, (SELECT address FROM players p WHERE p.id = player))",
        (target, date),
    )


def dismissing(report: str) -> Statement:
    """A `Conflict` if there is no such report."""
    return Statement("DELETE FROM reports WHERE id = $1", (report,), required=True)


def _delete(report: str) -> tuple[Statement, ...]:
    return (Statement("DELETE FROM reports WHERE id = $1", (report,)),)


def _report(*row: Any) -> FiledReport:
    fields: tuple[Any, ...] = *row[:7], [Said(**line) for line in json.loads(row[7])], *row[8:]
    return FiledReport(*fields)
