"""The promises of `docs/seats.md`, and that no game is lost, after any history of a room."""

import os
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from tablee_server.features.matchmaking import service as matchmaking
from tablee_server.rooms.model import claims, commands, deadlines, summary
from tests.harness.application import LocalApp
from tests.server.rooms.history import History
from tests.server.rooms.promises import TRANSITIONS

STEPS = 300
SEEDS = int(os.environ.get("TABLEE_TEST_SEEDS", "24"))


@pytest.fixture
def run(tmp_path, monkeypatch):
    """`await run(seed)` gives what that history came across."""

    async def one_history(seed):
        rng, public = Random(seed), seed % 2 == 1
        monkeypatch.setattr(matchmaking, "SystemRandom", lambda: rng)
        async with LocalApp(
            tmp_path / str(seed), None, seed, public=public, rate_limits=False
        ) as app:
            history = History(app, rng)
            await history.begin(rng.choice(["devine", "49.3"]), seed % 3 == 0, rng.random() < 0.5)
            for _ in range(rng.choice([STEPS // 10, STEPS, STEPS])):
                await history.step()
            started = await history.lose_some_for_good()
            await history.check_that_the_room_leaves_memory()
            history.check_the_replies()
            history.check_that_all_saw_the_one_stored_history()
        return history.promises.met + Counter([f"started: {started}"])

    return one_history


async def test_the_promises_hold_and_no_game_is_lost(run):
    met = Counter()
    for seed in range(SEEDS):
        try:
            met += await run(seed)
        except AssertionError as error:
            error.add_note(f"With seed {seed}.")
            raise
    print(met)
    outcomes = {"won", "lost", "forfeit", "abandoned"}
    assert met.keys() >= {*TRANSITIONS, *outcomes, "displaced", "started: True", "started: False"}


def seat_every_connection(real):
    def planted(room, heir, unseated):
        room = real(room, heir, unseated)
        members = room.presence.members.items()
        return room.with_presence(members={m: w and m.player != heir.player for m, w in members})

    return planted


FAULTS = {
    "hand": (claims, "_seat_connection", seat_every_connection),
    "dead end": (deadlines, "_host_due", lambda _: lambda room: None),
    "counted": (summary, "outcomes", lambda real: lambda result, _, *s: real(result, False, *s)),
    "gone": (
        commands.Erase,
        "apply",
        lambda real: lambda self, room, member: replace(real(self, room, member), last=room.last),
    ),
}


@pytest.mark.parametrize("promise", FAULTS)
async def test_a_planted_fault_is_found(run, monkeypatch, promise):
    owner, name, plant = FAULTS[promise]
    monkeypatch.setattr(owner, name, plant(getattr(owner, name)))
    with pytest.raises(AssertionError, match=rf"^\('{promise}'"):
        for seed in range(SEEDS):
            await run(seed)
