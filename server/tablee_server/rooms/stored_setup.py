"""A room's `Setup` as JSON, in two columns.

`setup` has the fields of format 1, which is all that an older node accepts. `extra` has the rest.
An older node leaves `extra` as it was, so it holds no name, and gives way where the two disagree.
A schedule goes in `setup`, so that an older node refuses that room rather than run it as any other.
"""

import json
from typing import Any

import msgspec
from msgspec.structs import replace

from tablee_server.rooms.model.room import Seat, Setup

_FIRST_FIELDS = (
    *("game", "options", "status", "seats", "host", "turn_seconds", "listed", "hints"),
    *("free_text", "barred", "next_match", "played"),
)
_FIRST_SEAT_FIELDS = "player", "name", "bot", "stand_in", "ready", "wins"


def write_setup(setup: Setup) -> tuple[str, str]:
    first, extra = _split(msgspec.to_builtins(setup), _FIRST_FIELDS)
    if schedule := extra.pop("schedule"):
        first["schedule"] = schedule
    seats = [_split(seat, _FIRST_SEAT_FIELDS) for seat in first["seats"]]
    first["seats"] = [seat for seat, _ in seats]
    extra["seats"] = {seat["player"]: more for seat, more in seats}
    return msgspec.json.encode(first).decode(), msgspec.json.encode(extra).decode()


def read_setup(text: str, extra_text: str | None) -> Setup:
    """Raises `ValueError` if it is damaged."""
    try:
        first, extra = json.loads(text), json.loads(extra_text or "{}")
        more = extra.get("seats", {})
        seats = [
            {"portrait": index, **more.get(seat["player"], {}), **seat}
            for index, seat in enumerate(first["seats"])
        ]
        met = first["listed"] and sum(not seat["bot"] for seat in seats) > 1
        unknown = {"series_from": first["next_match"], "strangers": met}
        setup = msgspec.convert({**unknown, **extra, **first, "seats": seats}, Setup)
    except (msgspec.ValidationError, AttributeError, KeyError, TypeError) as error:
        raise ValueError(f"a room's setup is damaged: {error!r}") from None
    return _reconciled(setup)


def _split(fields: dict[str, Any], first: tuple[str, ...]) -> tuple[dict[str, Any], dict[str, Any]]:
    return {name: fields.pop(name) for name in first}, fields


def _reconciled(setup: Setup) -> Setup:
    def seat(stored: Seat) -> Seat:
        if stored.player == setup.host:
            stored = replace(stored, invited=False)
        if stored.player in setup.barred:
            return replace(stored, stand_in=True, gone=stored.gone or "barred")
        return stored if stored.stand_in else replace(stored, gone=None)

    seated = {seat.player for seat in setup.seats}
    running = setup.next_match - 1 if setup.status == "playing" else None
    return replace(
        setup,
        seats=tuple(map(seat, setup.seats)),
        former=tuple(former for former in setup.former if former.player not in seated),
        displaced=tuple(
            d for d in setup.displaced if d.match == running and d.player not in seated
        ),
    )
