"""Reads and writes rooms. Each change is one write, conditional on the room's revision."""

import contextlib
import json
from collections.abc import AsyncIterator, Awaitable, Iterable, Sequence

import structlog
from msgspec.structs import replace

from tablee_engine.records.replay import steps
from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.play import Move
from tablee_protocol.record import Result
from tablee_server.db.database import Database, Row, Statement, gathered
from tablee_server.db.hooks import DataHooks
from tablee_server.rooms.events import SeatingRefused
from tablee_server.rooms.held_back import require_released
from tablee_server.rooms.model.decision import MoveMade
from tablee_server.rooms.model.policy import policy_of
from tablee_server.rooms.model.room import Match, Room, RoomConfig, Seat, Setup
from tablee_server.rooms.moves import replay
from tablee_server.rooms.statements import INVITED, changing, closing, opening
from tablee_server.rooms.stored_setup import read_setup, write_setup
from tablee_server.rooms.summaries import last_summary
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import Conflict, Unavailable
from tablee_server.runtime.events import EventBus

log = structlog.get_logger(__name__)

ACTIVE_MS = 3_600_000
ROOMS_LISTED = 200

# Finished rooms have no limit, so no request looks at more than a player's latest.
_LATEST_ROOMS = (
    "(SELECT room, seated FROM room_players WHERE player = $1 ORDER BY changed DESC LIMIT $2)"
    " AS latest JOIN rooms ON code = room"
)


class _Unplayable(Exception):
    """With a cause that players may be told."""


class RoomStore:
    def __init__(
        self,
        database: Database,
        hooks: DataHooks,
        events: EventBus,
        config: RoomConfig,
        clock: Clock,
    ) -> None:
        self._database = database
        self._config = config
        self._clock = clock
        self._hooks = hooks
        self._events = events

    async def create(self, *rooms: Room, also: Iterable[Statement] = ()) -> None:
        """Raises `Conflict` if a code is taken, or if a required statement fails."""
        date = self._clock.date()
        statements = [statement for room in rooms for statement in opening(room, date)]
        players = {player for room in rooms for player in room.setup.active}
        await self._seat(players, [*gathered(statements), *also])

    async def require_released(self, code: str) -> None:
        """Raises `Refusal` while the room is held back."""
        await require_released(self._database, code, self._clock.date())

    async def has_code(self, code: str) -> bool:
        return bool(await self._database.read("SELECT 1 FROM rooms WHERE code = $1", code))

    def commit(self, before: Room, after: Room, move: MoveMade | None) -> Awaitable[None]:
        statements = changing(before, after, move, self._clock.date())
        if after.setup is not before.setup and (new := after.setup.active - before.setup.active):
            return self._seat(new, statements)
        return self._database.write(*statements)

    async def load(self, code: str) -> Room | None:
        rows = await self._database.read(
            "SELECT revision, seq, setup, extra, never_pauses,"
            " match_id, number, rules, seed, first_seq, result, rating"
            " FROM rooms LEFT JOIN matches ON id = match_id WHERE code = $1 AND setup IS NOT NULL",
            code,
        )
        if not rows:
            return None
        revision, seq, text, extra, never_pauses, *match = rows[0]
        try:
            setup = read_setup(text, extra)
            if (game := self._config.games.get(setup.game)) is None:
                raise _Unplayable(f"Its game, {setup.game}, is no longer on this server.")
            last = await last_summary(self._database, code, setup)
            room = Room(code, self._config, game, setup, revision, seq, last=last)
            if match[0]:
                room = replace(room, match=await self._replay(room, match))
        except Unavailable:
            raise
        except Exception as error:
            log.error("room can't be replayed", room=code, exc_info=error)
            cause = f" {error}" if isinstance(error, _Unplayable) else ""
            message = f"This room can't be restored.{cause} Tell the operator, and create another."
            raise Refusal(ErrorCode.BROKEN_ROOM, message) from None
        if never_pauses and not policy_of(room).never_pauses:
            # Other settings or another version marked it, and it would be woken each minute.
            sql = "UPDATE rooms SET never_pauses = 0 WHERE code = $1 AND revision = $2"
            with contextlib.suppress(Unavailable):
                await self._database.write(Statement(sql, (code, revision)))
        return room

    async def close(self, code: str) -> None:
        """Raises `Conflict` if no such room is open. `RoomService.close` also tells its runner."""
        await self._database.write(*closing(code))

    async def was_played(self, player: str, move: Move) -> bool:
        rows = await self._database.read(
            "SELECT action, (SELECT game FROM matches WHERE room = $1 AND first_seq <= $2"
            " ORDER BY first_seq DESC LIMIT 1)"
            " FROM moves WHERE room = $1 AND seq = $2 AND player = $3 AND mover = 'player'",
            move.room,
            move.seq,
            player,
        )
        if not rows or rows[0][1] not in self._config.games:
            return False
        read = self._config.games[rows[0][1]].types.read_action
        try:
            return bool(read(move.action) == read(json.loads(rows[0][0])))
        except Refusal:
            return False

    async def count_active(self, player: str, limit: int) -> int:
        rows = await self._database.read(
            f"SELECT count(*) FROM {_LATEST_ROOMS} WHERE status <> 'finished' AND touched > $3"
            f" AND seated <> {INVITED}",
            player,
            limit + ROOMS_LISTED,
            self._clock.date() - ACTIVE_MS,
        )
        return int(rows[0][0])

    async def seated_in(self, player: str) -> dict[str, Setup]:
        """The player's latest rooms, by code."""
        rows = await self._database.read(
            f"SELECT code, setup, extra FROM {_LATEST_ROOMS}"
            " WHERE seated > 0 ORDER BY touched DESC",
            player,
            ROOMS_LISTED,
        )
        return _readable(rows)

    async def turns(self, player: str) -> dict[str, int]:
        """The seat to move in each of the player's running matches, by its room's code."""
        rows = await self._database.read(
            f"SELECT code, turn FROM {_LATEST_ROOMS} WHERE status = 'playing' AND turn IS NOT NULL",
            player,
            ROOMS_LISTED,
        )
        return {code: int(turn) for code, turn in rows}

    async def all_of(self, player: str) -> list[str]:
        """The rooms that name this player, even by a barred or vacant seat; latest first."""
        rows = await self._database.scan(
            "SELECT code, touched FROM room_players JOIN rooms ON code = room WHERE player = $1"
            " UNION SELECT code, touched FROM match_seats JOIN matches ON id = match_seats.match_id"
            " JOIN rooms ON code = room WHERE player = $1 AND setup LIKE $2 ORDER BY touched DESC",
            player,
            f'%"player":"{player}"%',
        )
        return [code for code, _ in rows]

    async def setup(self, code: str) -> Setup | None:
        """None if the room is closed or damaged."""
        sql = "SELECT code, setup, extra FROM rooms WHERE code = $1 AND setup IS NOT NULL"
        return _readable(await self._database.read(sql, code)).get(code)

    async def replace_name_in(self, code: str, player: str, name: str) -> bool:
        """In the seats of a room that can't be loaded. False if even those can't be read."""
        rows = await self._database.read(
            "SELECT revision, setup FROM rooms WHERE code = $1 AND setup IS NOT NULL", code
        )
        for revision, text in rows:
            if (setup := _readable([(code, text, None)]).get(code)) is None:
                return False
            seats = [replace(s, name=name) if s.player == player else s for s in setup.seats]
            sql = (
                "UPDATE rooms SET setup = $3, revision = revision + 1"
                " WHERE code = $1 AND revision = $2"
            )
            renamed, _ = write_setup(replace(setup, seats=tuple(seats)))
            await self._database.write(Statement(sql, (code, revision, renamed), required=True))
        return True

    async def departed_seats(self) -> AsyncIterator[tuple[str, Seat]]:
        """Each seat whose player has gone, with its room's code."""
        likely, after = '%"stand_in":true%', ""
        while rows := await self._database.scan(
            "SELECT code, setup, extra FROM rooms WHERE code > $1 AND setup LIKE $2"
            " ORDER BY code LIMIT $3",
            after,
            likely,
            ROOMS_LISTED,
        ):
            for code, setup in _readable(rows).items():
                for seat in setup.seats:
                    if seat.gone:
                        yield code, seat
            after = rows[-1][0]

    async def never_pausing(self) -> list[str]:
        """The rooms that play on with nobody in them, and so must be woken after a restart."""
        rows = await self._database.read("SELECT code FROM rooms WHERE never_pauses = 1")
        return [code for (code,) in rows]

    async def _replay(self, room: Room, row: Row) -> Match:
        match_id, number, rules, seed, first_seq, result, rating = row
        seed, ended = bytes.fromhex(seed), Result.model_validate_json(result) if result else None
        match = Match(match_id, number, seed, first_seq, bool(rating), None, ended)
        if rules > room.game.rules and not ended:
            # An upgraded node, or this one once it is upgraded again, can still play it on.
            raise _Unplayable(f"Its match needs version {rules} of the rules, which is newer.")
        if rules != room.game.rules:
            return replace(match, outdated=True)
        abandoned = bool(ended and ended.ended == "abandoned")
        game, setup = room.game, room.setup
        state = next(steps(game, setup.options, len(setup.seats), number, seed, ())).state
        count = room.seq - first_seq - abandoned
        state, by = await replay(self._database, room.code, first_seq, count, game, state)
        return replace(match, state=state, by=None if abandoned else by)

    async def _seat(self, players: set[str], statements: list[Statement]) -> None:
        conditions = [each for player in sorted(players) for each in self._hooks.seat(player)]
        try:
            await self._database.write(*gathered(conditions), *statements)
        except Conflict:
            self._events.publish(SeatingRefused(players))
            raise


def _readable(rows: Sequence[Row]) -> dict[str, Setup]:
    setups = {}
    for code, text, extra in rows:
        # One damaged room must not hide the others.
        with contextlib.suppress(ValueError):
            setups[code] = read_setup(text, extra)
    return setups
