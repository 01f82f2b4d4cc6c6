"""The `update` push: its definition, and the faster way in which it is encoded."""

from collections.abc import Iterable
from typing import Any

from tablee_protocol.codecs import Codec
from tablee_protocol.messages.play import Update
from tablee_protocol.model import Model
from tablee_server.rooms.model.deadlines import time_left
from tablee_server.rooms.model.room import Room

Viewer = tuple[Codec, int | None]
"""A codec, and a seat or None for a watcher."""


def update(room: Room, seat: int | None, events: tuple[Model, ...], now: float) -> Update:
    """What a seat is sent. `updates` is held equal to this by a test."""
    assert room.match is not None
    game, state = room.game, room.match.state
    legal = game.legal(state) if seat is not None and seat == room.turn else ()
    outcomes = game.outcomes(state, legal) if legal else None
    return Update(
        room=room.code,
        game=game.id,
        match=room.match.number,
        seq=room.seq,
        turn=room.turn,
        events=tuple(event.model_dump(mode="json") for event in events),
        clock_ms=time_left(room, now),
        result=room.match.result,
        seat=seat,
        view=game.view(state, seat).model_dump(mode="json"),
        legal=tuple(action.model_dump(mode="json") for action in legal),
        outcomes=None if outcomes is None else tuple(outcomes),
    )


def updates(
    room: Room, audience: Iterable[Viewer], events: tuple[Model, ...], now: float
) -> dict[Viewer, bytes]:
    """`update`, encoded once for each distinct viewer: so all the watchers of a codec share one."""
    match, game, turn = room.match, room.game, room.turn
    assert match is not None
    state = match.state
    views = game.view_fields(state)
    fields: dict[str, Any] = {
        "type": "update",
        "room": room.code,
        "game": game.id,
        "match": match.number,
        "seq": room.seq,
        "turn": turn,
        "events": events,
        "clock_ms": time_left(room, now),
        "result": match.result,
    }
    frames = {}
    for viewer in audience:
        if viewer in frames:
            continue
        codec, seat = viewer
        legal = game.legal(state) if seat == turn and seat is not None else ()
        fields["seat"] = seat
        fields["view"] = views(seat) if views else game.view(state, seat)
        fields["legal"] = legal
        fields["outcomes"] = game.outcomes(state, legal) if legal else None
        frames[viewer] = codec.encode_fields(fields) if views else codec.encode(fields)
    return frames
