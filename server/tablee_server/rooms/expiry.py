"""When rooms and their matches are deleted."""

from collections.abc import Iterable

from tablee_server.db.database import Statement
from tablee_server.db.hooks import Expiry
from tablee_server.rooms.held_back import HOLDS_EXPIRY
from tablee_server.rooms.statements import closing

_MATCHES = (
    "SELECT id, room, first_seq, coalesce(last_seq, seq) FROM matches JOIN rooms ON code = room"
)


def room_expiries(keep_rooms_days: float, keep_records_days: float) -> list[Expiry]:
    untouched = "SELECT code, touched FROM rooms WHERE setup IS NOT NULL AND touched < $1"
    # A room's last match stays for as long as the room shows it.
    old = f"{_MATCHES} WHERE ended < $1 AND coalesce(match_id, '') <> id"
    unfinished = f"{_MATCHES} WHERE result IS NULL AND setup IS NULL"
    closed = (
        "SELECT code FROM rooms WHERE setup IS NULL"
        " AND NOT EXISTS (SELECT 1 FROM matches WHERE room = code)"
    )
    return [
        Expiry("rooms", "rooms", "code", untouched, _close_if_untouched, keep_rooms_days),
        Expiry("records", "matches", "id", old, _delete_match, keep_records_days, _moves),
        Expiry("unfinished_matches", "matches", "id", unfinished, _delete_match, size=_moves),
        Expiry("room_codes", "rooms", "code", closed, _delete_room),
        HOLDS_EXPIRY,
    ]


def _close_if_untouched(code: str, touched: int) -> Iterable[Statement]:
    sql = "UPDATE rooms SET revision = revision + 1 WHERE code = $1 AND touched = $2"
    return Statement(sql, (code, touched), required=True), *closing(code)


def _delete_match(match_id: str, room: str, first_seq: int, last_seq: int) -> Iterable[Statement]:
    moves = "DELETE FROM moves WHERE room = $1 AND seq >= $2 AND seq < $3"
    return (
        Statement(moves, (room, first_seq, last_seq)),
        Statement("DELETE FROM match_seats WHERE match_id = $1", (match_id,)),
        Statement("DELETE FROM matches WHERE id = $1", (match_id,)),
    )


def _moves(match_id: str, room: str, first_seq: int, last_seq: int) -> int:
    return last_seq - first_seq


def _delete_room(code: str) -> Iterable[Statement]:
    return (Statement("DELETE FROM rooms WHERE code = $1", (code,)),)
