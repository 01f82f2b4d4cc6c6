"""The `update` push: its definition, and the faster way in which it is encoded."""

from typing import Any

from tablee_protocol.codecs import CODECS, Codec
from tablee_protocol.messages.play import Update
from tablee_protocol.model import Model
from tablee_server.rooms.room import Room
from tablee_server.rooms.timer import time_left

ACTIONS_KEPT = 10_000


def update(room: Room, seat: int | None, events: tuple[Model, ...], now: float) -> Update:
    """What a seat is sent. `Updates` is held equal to this by a test."""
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


class _Parts:
    """What one codec encodes once for good."""

    def __init__(self, codec: Codec) -> None:
        self._codec = codec
        self.seat, self.view = codec.key("seat"), codec.key("view")
        self.legal, self.outcomes = codec.key("legal"), codec.key("outcomes")
        self.waiting = self.legal + codec.array([]), self.outcomes + codec.encode(None)
        # By identity, since hashing a model costs more than encoding it. Each action is kept
        # beside its bytes, so that its id cannot pass to another.
        self._actions: dict[int, tuple[bytes, Any]] = {}

    def action(self, action: Any) -> bytes:
        known = self._actions.get(id(action))
        if known is None:
            if len(self._actions) >= ACTIONS_KEPT:
                self._actions.clear()
            known = self._actions[id(action)] = self._codec.encode(action), action
        return known[0]


_PARTS = {codec: _Parts(codec) for codec in CODECS.values()}


class Updates:
    """One position's updates. What all seats share is encoded once, and all watchers get one."""

    def __init__(self, room: Room, events: tuple[Model, ...], now: float) -> None:
        assert room.match is not None
        self._game, self._state, self._turn = room.game, room.match.state, room.turn
        self._head = {
            "type": "update",
            "room": room.code,
            "game": room.game.id,
            "match": room.match.number,
            "seq": room.seq,
            "turn": self._turn,
            "events": events,
            "clock_ms": time_left(room, now),
            "result": room.match.result,
        }
        self._shared: dict[Codec, tuple[bytes, bytes | None]] = {}
        self._frames: dict[tuple[Codec, int | None], bytes] = {}

    def frame(self, codec: Codec, seat: int | None) -> bytes:
        frame = self._frames.get((codec, seat))
        if frame is None:
            frame = self._frames[codec, seat] = self._encode(codec, seat)
        return frame

    def _encode(self, codec: Codec, seat: int | None) -> bytes:
        game, state, parts = self._game, self._state, _PARTS[codec]
        own = game.own_fields(state, seat)
        if codec not in self._shared:
            public = (
                None if own is None else codec.encode_without(game.view(state, None), own.keys())
            )
            self._shared[codec] = codec.encode(self._head), public
        head, view = self._shared[codec]
        if own is None or view is None:
            view = codec.encode(game.view(state, seat))
        elif own:
            view = codec.splice(view, *[codec.key(k) + codec.encode(v) for k, v in own.items()])
        choice = parts.waiting
        if seat is not None and seat == self._turn:
            legal = game.legal(state)
            choice = (
                parts.legal + codec.array([parts.action(action) for action in legal]),
                parts.outcomes + codec.encode(game.outcomes(state, legal)),
            )
        return codec.splice(head, parts.seat + codec.encode(seat), parts.view + view, *choice)
