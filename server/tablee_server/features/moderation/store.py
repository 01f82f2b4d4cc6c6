"""What the operator has decided: bans, mutes, blocked words, held names and notices.

Changes are given as statements, since one command makes several in one write.
"""

from collections.abc import Iterable
from dataclasses import astuple, dataclass
from typing import Literal

from tablee_server.db.database import Database, Statement
from tablee_server.db.hooks import DataHooks, Expiry

Topic = Literal["announcement", "maintenance"]

_SANCTION = "SELECT target, reason, since, until, note FROM"


@dataclass(frozen=True)
class Sanction:
    """A ban or a mute."""

    target: str
    """A player's id or, for a ban, an address."""
    reason: str
    """For operators alone."""
    since: int
    until: int | None = None
    note: str | None = None
    """For the player."""


@dataclass(frozen=True)
class Blocked:
    key: str
    whole_name: bool
    text: str


@dataclass(frozen=True)
class HeldName:
    key: str
    text: str
    player: str
    until: int


@dataclass(frozen=True)
class StoredNotice:
    topic: Topic
    text: str | None
    since: int
    until: int | None = None


class ModerationStore:
    """Lists come latest first."""

    def __init__(self, database: Database, hooks: DataHooks) -> None:
        self._database = database
        hooks.on_seat.append(_not_banned)
        hooks.on_forget.append(lambda player: (_delete("mutes", "target", player),))
        # A name that was replaced stays refused to its own player.
        over = (
            "SELECT id FROM held_names WHERE until < $1"
            " AND NOT EXISTS (SELECT 1 FROM players p WHERE p.id = player)"
        )
        hooks.expiries.append(Expiry("held_names", "held_names", "id", over, _delete_hold, 0))

    async def write(self, *statements: Statement) -> None:
        await self._database.write(*statements)

    async def bans_on(self, player: str, address: str) -> list[Sanction]:
        sql = f"{_SANCTION} bans WHERE target IN ($1, $2)"
        return [Sanction(*row) for row in await self._database.read(sql, player, address)]

    async def bans(self, limit: int) -> list[Sanction]:
        sql = f"{_SANCTION} bans ORDER BY since DESC LIMIT $1"
        return [Sanction(*row) for row in await self._database.scan(sql, limit)]

    async def first_ban_end(self) -> int | None:
        ((until,),) = await self._database.read("SELECT min(until) FROM bans")
        return None if until is None else int(until)

    async def banned_in_rooms(self) -> list[str]:
        sql = "SELECT DISTINCT player FROM bans JOIN room_players ON player = target"
        return [player for (player,) in await self._database.scan(sql)]

    async def mutes(self) -> list[Sanction]:
        rows = await self._database.scan(f"{_SANCTION} mutes ORDER BY since DESC")
        return [Sanction(*row) for row in rows]

    async def blocked(self) -> list[Blocked]:
        rows = await self._database.scan("SELECT key, whole_name, text FROM blocked ORDER BY key")
        return [Blocked(key, bool(whole_name), text) for key, whole_name, text in rows]

    async def holds_on(self, keys: tuple[str, str, str, str], player: str) -> list[HeldName]:
        """Those on these names, and those of this player."""
        rows = await self._database.read(
            "SELECT key, text, player, until FROM held_names"
            " WHERE player = $1 OR key IN ($2, $3, $4, $5)",
            player,
            *keys,
        )
        return [HeldName(*row) for row in rows]

    async def held_names(self, date: int, limit: int) -> list[HeldName]:
        rows = await self._database.scan(
            "SELECT key, text, player, until FROM held_names WHERE until > $1"
            " ORDER BY until DESC LIMIT $2",
            date,
            limit,
        )
        return [HeldName(*row) for row in rows]

    async def notices(self) -> dict[Topic, StoredNotice]:
        rows = await self._database.scan("SELECT topic, text, since, until FROM notices")
        return {row[0]: StoredNotice(*row) for row in rows}


def banning(ban: Sanction) -> tuple[Statement, ...]:
    return _lock(ban.target), _sanctioning("bans", ban)


def unbanning(target: str) -> Statement:
    """A `Conflict` if it is not banned."""
    return _delete("bans", "target", target, required=True)


def muting(mute: Sanction) -> Statement:
    return _sanctioning("mutes", mute)


def unmuting(player: str) -> Statement:
    """A `Conflict` if they are not muted."""
    return _delete("mutes", "target", player, required=True)


def lapsing(table: Literal["bans", "mutes"], date: int) -> Statement:
    return Statement(f"DELETE FROM {table} WHERE until <= $1", (date,))


def blocking(entries: Iterable[Blocked]) -> list[Statement]:
    sql = "INSERT INTO blocked VALUES ($1, $2, $3) ON CONFLICT DO NOTHING"
    return [Statement(sql, (entry.key, int(entry.whole_name), entry.text)) for entry in entries]


def unblocking(key: str, whole_name: bool) -> Statement:
    sql = "DELETE FROM blocked WHERE key = $1 AND whole_name = $2"
    return Statement(sql, (key, int(whole_name)))


def releasing(key: str, player: str | None = None) -> Statement:
    """Every hold on a name, or only this player's."""
    sql = "DELETE FROM held_names WHERE key = $1 AND player = coalesce($2, player)"
    return Statement(sql, (key, player))


def holding(held: HeldName) -> Statement:
    return Statement(
        "INSERT INTO held_names VALUES ($1, $2, $3, $4, $5)"
        " ON CONFLICT (id) DO UPDATE SET until = $5",
        (f"{held.player} {held.key}", *astuple(held)),
    )


def renaming(player: str, name: str) -> Statement:
    """A `Conflict` if there is no such player."""
    return Statement("UPDATE players SET name = $2 WHERE id = $1", (player, name), required=True)


def posting(notice: StoredNotice) -> Statement:
    return Statement(
        "INSERT INTO notices VALUES ($1, $2, $3, $4)"
        " ON CONFLICT (topic) DO UPDATE SET text = $2, since = $3, until = $4",
        astuple(notice),
    )


def withdrawing(topic: Topic) -> Statement:
    return _delete("notices", "topic", topic)


def _sanctioning(table: str, sanction: Sanction) -> Statement:
    return Statement(
        f"INSERT INTO {table} VALUES ($1, $2, $3, $4, $5)"
        " ON CONFLICT (target) DO UPDATE SET reason = $2, until = $4, note = $5",
        astuple(sanction),
    )


def _delete(table: str, column: str, value: str, required: bool = False) -> Statement:
    return Statement(f"DELETE FROM {table} WHERE {column} = $1", (value,), required)


def _delete_hold(hold: str) -> tuple[Statement, ...]:
    return (_delete("held_names", "id", hold),)


def _lock(player: str) -> Statement:
    """In PostgreSQL, a ban and a seating of the same player then commit one after the other."""
    return Statement("UPDATE players SET seen = seen WHERE id = $1", (player,))


def _not_banned(player: str) -> tuple[Statement, ...]:
    # Apart from the lock, since a statement that waits does not see what was committed meanwhile.
    sql = (
        "UPDATE players SET seen = seen WHERE id = $1"
        " AND NOT EXISTS (SELECT 1 FROM bans WHERE target = $1)"
    )
    return _lock(player), Statement(sql, (player,), required=True)
