"""Reads and writes tournaments. Each change is one write, conditional on the revision."""

from collections.abc import Iterable, Iterator

import msgspec

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.tournaments import OwnTournament
from tablee_protocol.text import is_code
from tablee_server.db.database import Database, Statement
from tablee_server.db.hooks import DataHooks, Expiry
from tablee_server.features.tournaments.model import Entrant, Plan, Stage, Tournament
from tablee_server.features.tournaments.scoring import standings
from tablee_server.rooms.model.room import ERASED_NAME

HISTORY, LOOKED_AT = 50, 1000

# In one query, so that it is seen as it was at one instant, however many people are changing it.
_WHOLE = (
    "SELECT 0, revision, game, organiser, title, status, due, plan FROM tournaments WHERE code = $1"
    " UNION ALL SELECT 1, number, stage, NULL, NULL, NULL, NULL, NULL FROM stages"
    " WHERE tournament = $1"
    " UNION ALL SELECT 2, e.since, player, name, state, target, place, address FROM entrants e"
    " LEFT JOIN players ON id = player LEFT JOIN bans ON target = player WHERE tournament = $1"
    " ORDER BY 1, 2, 3"
)


class TournamentStore:
    """Names are read from the players' own rows, so none has to be renamed or erased here."""

    def __init__(
        self, database: Database, hooks: DataHooks, keep_unfinished_days: float, keep_days: float
    ) -> None:
        self._database = database
        self._hooks = hooks
        hooks.on_forget.append(_erase_titles)
        hooks.on_ban.append(_erase_titles)
        old = "SELECT code, revision FROM tournaments WHERE touched < $1 AND status"
        for kind, query, days in (
            ("tournaments", f"{old} = 'finished'", keep_days),
            ("unfinished_tournaments", f"{old} <> 'finished'", keep_unfinished_days),
        ):
            hooks.expiries.append(Expiry(kind, "tournaments", "code", query, _delete, days, _size))

    async def create(self, tournament: Tournament, date: int) -> None:
        """Raises `Conflict` if its code is taken, or its founder may not be here."""
        row = Statement(
            "INSERT INTO tournaments VALUES ($1, 0, $2, 0, 'waiting', NULL, $3, $4, $5, $6)",
            (
                *(tournament.code, date, tournament.game, tournament.founder, tournament.title),
                _json(tournament.plan),
            ),
        )
        entrants = (_entrant(tournament.code, one) for one in tournament.entrants.values())
        await self._database.write(*self._hooks.seat(tournament.founder), row, *entrants)

    async def require(self, code: str) -> Tournament:
        """Raises `Refusal` if there is none."""
        if not (rows := await self._database.read(_WHOLE, code) if is_code(code) else ()):
            raise no_such_tournament()
        _, revision, game, founder, title, status, due, plan = rows[0]
        stages, people = ([row[1:] for row in rows if row[0] == part] for part in (1, 2))
        entrants = {}
        for since, player, name, state, ban, place, address in people:
            expelled = bool(ban or not name)
            name = ERASED_NAME if expelled else name
            entrants[player] = Entrant(
                player, name, since, state, expelled, address or "", placed=place is not None
            )
        return Tournament(
            code,
            game,
            msgspec.json.decode(plan, type=Plan),
            founder,
            None if entrants[founder].expelled else title,
            entrants,
            revision,
            status,
            due,
            tuple(msgspec.json.decode(stage, type=Stage) for _, stage, *_ in stages),
        )

    async def write(self, statements: Iterable[Statement]) -> None:
        await self._database.write(*statements)

    async def running(self) -> list[str]:
        """Those that need no request to move on."""
        rows = await self._database.read("SELECT code FROM tournaments WHERE running = 1")
        return [code for (code,) in rows]

    async def of(self, player: str) -> list[OwnTournament]:
        rows = await self._database.read(
            "SELECT code, title, game, status, state, touched, place, places,"
            " (SELECT 1 FROM bans WHERE target = organiser) FROM ("
            " SELECT * FROM entrants WHERE player = $1 ORDER BY since DESC LIMIT $2"
            ") AS latest JOIN tournaments ON code = tournament ORDER BY touched DESC, code",
            player,
            HISTORY,
        )
        return [
            OwnTournament(
                tournament=code,
                title=None if banned else title,
                game=game,
                status=status,
                state=state,
                at=touched,
                rank=place,
                players=places,
            )
            for code, title, game, status, state, touched, place, places, banned in rows
        ]

    async def count_active(self, player: str, besides: str, since: int, limit: int) -> int:
        """The unfinished ones that they play in or founded. Only their latest are looked at."""
        rows = await self._database.read(
            "SELECT count(*) FROM ("
            " SELECT * FROM entrants WHERE player = $1 ORDER BY since DESC LIMIT $2"
            ") AS latest JOIN tournaments ON code = tournament"
            " WHERE status <> 'finished' AND touched > $3 AND code <> $4"
            " AND (state IN ('entered', 'absent') OR organiser = player)",
            *(player, limit + LOOKED_AT, since, besides),
        )
        return int(rows[0][0])


def no_such_tournament() -> Refusal:
    message = "No tournament has this code. Check it with its organiser."
    return Refusal(ErrorCode.NO_SUCH_TOURNAMENT, message, "tournament")


def changing(before: Tournament, after: Tournament, date: int) -> Iterator[Statement]:
    code, running = after.code, int(after.status == "playing" or after.due is not None)
    yield Statement(
        "UPDATE tournaments SET revision = revision + 1, touched = $3, running = $4, status = $5,"
        " due = $6, plan = $7 WHERE code = $1 AND revision = $2",
        (code, before.revision, date, running, after.status, after.due, _json(after.plan)),
        required=True,
    )
    for player in before.entrants.keys() - after.entrants.keys():
        yield Statement(
            "DELETE FROM entrants WHERE tournament = $1 AND player = $2", (code, player)
        )
    for entrant in after.entrants.values():
        known = before.entrants.get(entrant.player)
        if known is None or entrant.state != known.state:
            yield _entrant(code, entrant)
    if after.stages[-1:] != before.stages[-1:]:
        yield Statement(
            "INSERT INTO stages VALUES ($1, $2, $3)"
            " ON CONFLICT (tournament, number) DO UPDATE SET stage = $3",
            (code, len(after.stages), _json(after.stages[-1])),
        )
    if after.status == "finished" != before.status and after.stages:
        sql = "UPDATE entrants SET place = $3, places = $4 WHERE tournament = $1 AND player = $2"
        final = standings(after)
        yield from (Statement(sql, (code, one.player, one.rank, len(final))) for one in final)


def _entrant(code: str, entrant: Entrant) -> Statement:
    return Statement(
        "INSERT INTO entrants VALUES ($1, $2, $3, $4, NULL, NULL)"
        " ON CONFLICT (tournament, player) DO UPDATE SET state = $4",
        (code, entrant.player, entrant.since, entrant.state),
    )


def _json(value: Plan | Stage) -> str:
    return msgspec.json.encode(value).decode()


def untitling(code: str) -> Statement:
    return Statement("UPDATE tournaments SET title = NULL WHERE code = $1", (code,))


def _erase_titles(player: str) -> tuple[Statement, ...]:
    sql = "UPDATE tournaments SET title = NULL WHERE organiser = $1 AND title IS NOT NULL"
    return (Statement(sql, (player,)),)


def _size(code: str, revision: int) -> int:
    """Each entrant took a change, so this is no less than their number."""
    return revision


def _delete(code: str, revision: int) -> tuple[Statement, ...]:
    unchanged = "DELETE FROM tournaments WHERE code = $1 AND revision = $2"
    return (
        Statement(unchanged, (code, revision), required=True),
        Statement("DELETE FROM entrants WHERE tournament = $1", (code,)),
        Statement("DELETE FROM stages WHERE tournament = $1", (code,)),
    )
