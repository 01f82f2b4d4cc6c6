"""Encodes the `update` push. The game's `view` alone decides what each seat is shown."""

from collections.abc import Iterable

from tablee_protocol.codecs import Codec
from tablee_protocol.model import Model
from tablee_server.rooms.model.deadlines import time_left
from tablee_server.rooms.model.room import Room

Viewer = tuple[Codec, int | None]
"""A codec, and a seat or None for a watcher."""


def updates(
    room: Room, audience: Iterable[Viewer], events: tuple[Model, ...], now: float
) -> dict[Viewer, bytes]:
    """The fields of `Update`, encoded once for each distinct viewer, so watchers share a frame."""
    match, game, turn = room.match, room.game, room.turn
    assert match is not None
    fields: dict[str, object] = {
        "type": "update",
        "room": room.code,
        "game": game.id,
        "match": match.number,
        "seq": room.seq,
        "turn": turn,
        "events": events,
        "clock_ms": time_left(room, now),
        "result": match.result,
        "by": match.by,
    }
    frames, aided = {}, room.setup.aid
    for codec, seat in dict.fromkeys(audience):
        legal = game.legal(match.state) if seat == turn and seat is not None else ()
        fields["seat"] = seat
        fields["view"] = game.view(match.state, seat)
        fields["legal"] = legal
        fields["outcomes"] = game.outcomes(match.state, legal) if legal else None
        fields["aid"] = game.aid(match.state, seat) if aided and seat is not None else None
        frames[codec, seat] = codec.encode(fields)
    return frames
