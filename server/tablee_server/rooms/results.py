"""Reads the results of rooms with a schedule, for the feature that opened them."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from msgspec import Struct

from tablee_protocol.record import Result
from tablee_server.db.database import Database


class MatchResult(Struct, frozen=True):
    number: int
    id: str
    ended: int
    """Its date."""
    played: bool
    """False if it was abandoned."""
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    sides: tuple[str | None, ...]
    stood_in: tuple[bool, ...]


class RoomResults:
    """Each method takes one code or more, and may raise `Unavailable`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def finished(self, codes: Sequence[str]) -> dict[str, list[MatchResult]]:
        """Each room's finished matches, in order."""
        rows = await self._database.read(
            "SELECT room, number, id, ended, result, side, stood_in"
            " FROM matches JOIN match_seats ON match_id = id"
            f" WHERE room IN ({_places(codes)}) AND result IS NOT NULL ORDER BY room, number, seat",
            *codes,
        )
        found: dict[str, list[MatchResult]] = {code: [] for code in codes}
        for (code, number, match_id, ended, text), seats in groupby(rows, itemgetter(*range(5))):
            result = Result.model_validate_json(text)
            sides, stood_in = zip(*((row[5], bool(row[6])) for row in seats), strict=True)
            outcome = result.ended == "played", result.winners, result.scores
            found[code].append(MatchResult(number, match_id, ended, *outcome, sides, stood_in))
        return found

    async def still_open(self, codes: Sequence[str]) -> dict[str, int]:
        """With the date of each one's last change."""
        sql = f"SELECT code, touched FROM rooms WHERE code IN ({_places(codes)})"
        rows = await self._database.read(f"{sql} AND setup IS NOT NULL", *codes)
        return {code: int(touched) for code, touched in rows}

    async def movers(self, codes: Sequence[str]) -> set[str]:
        """The people who have made a move of their own there."""
        sql = f"SELECT DISTINCT player FROM moves WHERE room IN ({_places(codes)}) AND mover = "
        return {player for (player,) in await self._database.read(f"{sql}'player'", *codes)}


def _places(codes: Sequence[str]) -> str:
    return ", ".join(f"${place}" for place in range(1, len(codes) + 1))
