"""The short ways to read a move and its action accept and give only what the models do."""

import json

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablee_engine.catalog import installed_games
from tablee_protocol.codecs import JSON, MSGPACK, read_request
from tablee_protocol.errors import Refusal
from tablee_protocol.limits import ID_LENGTH
from tablee_server.api.moves import usual_move
from tablee_server.rooms.model.actions import Action, read_action
from tests.protocol.nearly import changed, with_one_wrong_byte

JOINED = {"ABC234"}
ACTIONS = [
    ("devine", {"kind": "steal", "seat": 1}),
    ("49.3", {"kind": "play", "cards": [-5], "bonus": [3]}),
]
MOVES = [
    {"type": "move", "room": "ABC234", "seq": 1, "action": action, **named}
    for _, action in ACTIONS
    for named in ({}, {"id": 7}, {"id": "é" * ID_LENGTH})
]
each_codec = pytest.mark.parametrize("codec", [JSON, MSGPACK], ids=["json", "msgpack"])


def assert_read_alike(codec, frame):
    if move := usual_move(codec, frame, JOINED):
        model = read_request(codec.decode(frame))
        assert move.room in JOINED
        # By `repr`, since 1 equals True and 1.0.
        assert (repr(move), move.model_dump_json()) == (repr(model), model.model_dump_json())
    return move


@each_codec
def test_a_usual_move_goes_the_short_way(codec):
    for move in MOVES:
        assert assert_read_alike(codec, codec.encode(move))
        assert not usual_move(codec, codec.encode(move), joined=())


@settings(max_examples=700)
@given(st.sampled_from(MOVES).flatmap(changed))
def test_a_nearly_valid_move_is_read_as_the_model_reads_it(move):
    assert_read_alike(JSON, json.dumps(move).encode())
    assert_read_alike(MSGPACK, msgpack.packb(move))


@each_codec
@pytest.mark.parametrize("field", ["id", "seq"])
@pytest.mark.parametrize("value", [None, True, 1.0, "1", 2**53, -(2**53), "x" * (ID_LENGTH + 1)])
def test_so_is_a_value_at_the_edge(codec, field, value):
    assert_read_alike(codec, codec.encode(MOVES[0] | {field: value}))


@each_codec
def test_so_is_a_move_with_one_wrong_byte(codec):
    for move in MOVES:
        for frame in with_one_wrong_byte(codec.encode(move)):
            assert_read_alike(codec, frame)


@pytest.mark.parametrize(
    ("codec", "frame"),
    [
        (JSON, b'{"action":"\xff",' + JSON.encode(MOVES[0])[1:]),
        (JSON, b'{"\\u0061ction":"\xff",' + JSON.encode(MOVES[0])[1:]),
        (MSGPACK, b"\x85\xa6action\xa1\xff" + MSGPACK.encode(MOVES[0])[1:]),
    ],
    ids=["json", "json, escaped", "msgpack"],
)
def test_a_second_action_does_not_hide_a_malformed_first(codec, frame):
    with pytest.raises(Refusal, match="not valid"):
        codec.decode(frame)
    assert usual_move(codec, frame, JOINED) is None


def outcome(read):
    try:
        return repr(read())
    except Refusal as refusal:
        return refusal.code, refusal.message, refusal.field


def assert_action_read_alike(name, sent):
    game = installed_games()[name]
    try:
        sent = read_request(MOVES[0] | {"action": sent}).action
    except Refusal:
        return
    expected = outcome(lambda: Action.of(game.types.read_action(sent)))
    assert [outcome(lambda: read_action(game, sent)) for _ in range(2)] == [expected] * 2


@settings(max_examples=500)
@given(st.sampled_from(ACTIONS), st.data())
def test_a_remembered_action_is_the_one_that_the_game_reads(sample, data):
    assert_action_read_alike(sample[0], data.draw(changed(sample[1])))


def test_actions_that_python_holds_equal_are_not_taken_for_each_other():
    for seat in (1, True, 1.0, "1", None, 1e300):
        for name in ("devine", "49.3"):
            assert_action_read_alike(name, {"kind": "steal", "seat": seat})
