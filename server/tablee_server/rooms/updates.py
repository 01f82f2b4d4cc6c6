"""The `update` push: its definition, and the faster way in which it is encoded."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from tablee_protocol.codecs import CODECS, Codec
from tablee_protocol.messages.play import Update
from tablee_protocol.model import Model
from tablee_server.rooms.room import Room
from tablee_server.rooms.timer import time_left

MODELS_KEPT = 8192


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
    """What one codec encodes once for good: keys, small values, and a game's shared models."""

    def __init__(self, codec: Codec) -> None:
        self.key = cache(codec.key)
        self.seated = cache(lambda seat: self.key("seat") + codec.encode(seat) + self.key("view"))
        self.no_choice = (
            self.key("legal") + codec.array([]) + self.key("outcomes") + codec.encode(None)
        )
        self._codec = codec
        # By identity, since hashing a model costs more than encoding it. Each model is kept
        # beside its bytes, so that its id cannot pass to another.
        self._encoded: dict[int, bytes] = {}
        self._kept: list[Any] = []

    def array(self, models: Sequence[Any]) -> bytes:
        """Quick for a game that builds each action, event or part of a view only once."""
        known = self._encoded.get
        return self._codec.array([known(id(model)) or self._learn(model) for model in models])

    def _learn(self, model: Any) -> bytes:
        if len(self._kept) >= MODELS_KEPT:
            self._encoded.clear()
            self._kept.clear()
        encoded = self._encoded[id(model)] = self._codec.encode(model)
        self._kept.append(model)
        return encoded


_PARTS = {codec: _Parts(codec) for codec in CODECS.values()}


class Updates:
    """One position's updates. What all seats share is encoded once, and all watchers get one."""

    def __init__(self, room: Room, events: tuple[Model, ...], now: float) -> None:
        assert room.match is not None
        self._game, self._state, self._turn = room.game, room.match.state, room.turn
        self._events = events
        self._head = {
            "type": "update",
            "room": room.code,
            "game": room.game.id,
            "match": room.match.number,
            "seq": room.seq,
            "turn": self._turn,
            "clock_ms": time_left(room, now),
            "result": room.match.result,
        }
        self._shared: dict[Codec, tuple[bytes, bytes | None]] = {}
        self._watchers: dict[Codec, bytes] = {}

    def frame(self, codec: Codec, seat: int | None) -> bytes:
        if seat is None and codec in self._watchers:
            return self._watchers[codec]
        game, state, parts = self._game, self._state, _PARTS[codec]
        own = game.own_fields(state, seat)
        head, view = self._shared.get(codec) or self._share(codec, own)
        if own is None or view is None:
            pieces = [head, parts.seated(seat), codec.encode(game.view(state, seat))]
        else:
            pieces = [head, parts.seated(seat), view]
            for name, value in own.items():
                pieces += parts.key(name), codec.encode(value)
            pieces.append(codec.closing)
        if seat is not None and seat == self._turn:
            legal = game.legal(state)
            outcomes = codec.encode(game.outcomes(state, legal))
            pieces += parts.key("legal"), parts.array(legal), parts.key("outcomes"), outcomes
        else:
            pieces.append(parts.no_choice)
        pieces.append(codec.closing)
        frame = b"".join(pieces)
        if seat is None:
            self._watchers[codec] = frame
        return frame

    def _share(self, codec: Codec, own: Mapping[str, Any] | None) -> tuple[bytes, bytes | None]:
        parts = _PARTS[codec]
        head = codec.opened(codec.encode(self._head), more=5)
        head += parts.key("events") + parts.array(self._events)
        view = None if own is None else self._public_view(codec, own)
        shared = self._shared[codec] = head, view
        return shared

    def _public_view(self, codec: Codec, own: Mapping[str, Any]) -> bytes | None:
        parts, plain, lists = _PARTS[codec], {}, []
        for name, value in vars(self._game.view(self._state, None)).items():
            if name in own:
                continue
            if type(value) is tuple and value and hasattr(value[0], "model_dump"):
                lists.append(parts.key(name) + parts.array(value))
            else:
                plain[name] = value
        if not plain:
            return None
        return codec.opened(codec.encode(plain), more=len(lists) + len(own)) + b"".join(lists)
