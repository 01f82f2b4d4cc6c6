"""Shuffles and whole matches, worked out by a separate program from the rules alone."""

import json
from pathlib import Path

import pytest

from tablee_engine.catalog import installed_games
from tablee_engine.records.replay import result_of, steps_of
from tablee_engine.shuffle import Shuffler, commitment
from tablee_protocol.record import Record

VECTORS = Path(__file__).parent / "vectors"
MATCHES = sorted(path.name.removesuffix(".record.json") for path in VECTORS.glob("*.record.json"))


def lines(name):
    return [json.loads(line) for line in (VECTORS / name).read_text("utf-8").splitlines()]


@pytest.mark.parametrize("vector", lines("shuffles.jsonl"))
def test_the_shuffle_is_the_specified_one(vector):
    shuffled, after = Shuffler(bytes.fromhex(vector["seed"]), vector["k"]).shuffle(vector["cards"])
    assert list(shuffled) == vector["shuffled"]
    assert after.done == vector["k"] + 1


@pytest.mark.parametrize("name", MATCHES)
def test_each_seat_sees_the_worked_position(name):
    record = Record.model_validate(json.loads((VECTORS / f"{name}.record.json").read_bytes()))
    game = installed_games()[record.game]
    positions = lines(f"{name}.positions.jsonl")
    for (state, _), expected in zip(steps_of(game, record), positions, strict=True):
        assert game.turn(state) == expected["turn"]
        assert len(game.legal(state)) == expected["legal_count"]
        for seat in range(len(record.players)):
            view = expected["views"][seat % len(expected["views"])]
            assert game.view(state, seat).model_dump(mode="json") == view
    assert result_of(game, state) == record.result
    assert commitment(bytes.fromhex(record.seed)) == record.commitment
