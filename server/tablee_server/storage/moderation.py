"""Bans and reports."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic_core import to_json

from tablee_protocol.messages.talk import Said
from tablee_server.storage.database import Database, Statement


class FiledReport(NamedTuple):
    id: str
    made: int
    room: str
    reporter: str
    player: str
    name: str
    reason: str | None
    chat: Sequence[Said]


class ModerationStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def is_banned(self, player: str, address: str) -> bool:
        sql = "SELECT 1 FROM bans WHERE target IN ($1, $2)"
        return bool(await self._database.read(sql, player, address))

    async def file(self, report: FiledReport) -> None:
        row = (*report[:-1], to_json(report.chat).decode())
        sql = "INSERT INTO reports VALUES ($1, $2, $3, $4, $5, $6, $7, $8)"
        await self._database.write(Statement(sql, row))
