"""A room that deals its own matches: their seeds, and when the next is due."""

import hmac
from random import Random
from typing import Any

from pydantic_core import to_json

from tablee_engine.game import AnyGame
from tablee_engine.shuffle import SEED_BYTES
from tablee_server.rooms.model.room import Room

PAUSE = 6
"""Between two matches, in times the server's `bot_delay`."""


def next_seed(room: Room) -> bytes:
    if (schedule := room.setup.schedule) and schedule.secret:
        return seed_of(schedule.secret, room.setup.next_match)
    return room.config.random_bytes(SEED_BYTES)


def seed_of(secret: str, match: int) -> bytes:
    """It tells nothing of the secret, and so nothing of another match."""
    return hmac.digest(bytes.fromhex(secret), b"match %d" % match, "sha256")


def bots_rng(room: Room, seat: int) -> Random | None:
    """Rooms that share their deals share their bots' choices too."""
    if room.match and room.setup.schedule and room.setup.schedule.secret:
        return position_rng(room.game, room.match.state, seat, room.match.seed)
    return None


def position_rng(game: AnyGame, state: Any, seat: int, seed: bytes) -> Random:
    position = b"bot %d " % seat + to_json(game.view(state, seat))
    return Random(hmac.digest(seed, position, "sha256"))


def deal_at(room: Room) -> float | None:
    """None unless the room is between two of its matches, and not paused."""
    if (began := room.presence.pause_began) is None or room.setup.schedule is None:
        return None
    all_ready = all(seat.ready or seat.stand_in for seat in room.seats_with_say)
    if room.setup.schedule.hurried or all_ready:
        return began
    return began + PAUSE * room.config.bot_delay
