"""Whatever arrives, each decoder gives a request or a clean refusal, and the two agree."""

import copy
import json
import pickle
from datetime import date
from pathlib import Path

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, Field, computed_field, field_serializer

from tablee_engine.catalog import installed_games
from tablee_protocol.codecs import JSON, MSGPACK, read_request, request_id
from tablee_protocol.errors import Refusal
from tablee_protocol.games.forty_nine_three import Play
from tablee_protocol.limits import FRAME_BYTES, NESTING
from tablee_protocol.messages import REQUESTS
from tablee_protocol.messages.envelope import Error
from tablee_protocol.model import Model
from tablee_protocol.text import clean
from tests.protocol.nearly import changed, with_one_wrong_byte

ROOM = {"room": "ABC234"}
TOURNAMENT = {"tournament": "ABC234"}
BARE = ["ping", "forget", "history", "export", "leave_queue"]
IN_A_ROOM = ["join", "resume", "leave", "ready", "start", "give_up", "hint", "chat"]
VALID = [
    *({"type": kind} for kind in BARE),
    *({"type": kind, **ROOM} for kind in IN_A_ROOM),
    *({"type": kind, "player": "p", **ROOM} for kind in ["remove", "stand_in", "claim", "grant"]),
    {"type": "reclaim", **ROOM},
    {"type": "skip", **ROOM},
    {"type": "hello", "name": "Deep", "program": True},
    {"type": "programs", "game": "devine"},
    {"type": "take_invitations", "games": ["devine", "49.3"], "rooms": 4},
    {"type": "invite", "player": "program-3f9c2a71d04be856", **ROOM},
    {"type": "accept", **ROOM},
    *({"type": kind, "match_id": "m", "start": 0} for kind in ["replay", "review"]),
    *({"type": kind, "game": "devine"} for kind in ["lobby", "quick_match", "leaderboard"]),
    {"type": "hello", "id": 1, "name": "Léa", "token": "t", "password": "p"},
    {"type": "replace_token", "token": "3f9c2a71d04be856" + "aB3-_xyz" * 4},
    {"type": "qr", "id": "a", "text": "https://example.org/"},
    {"type": "create", "game": "devine", "options": {"memory_aid": True}, "turn_seconds": 30},
    {"type": "create", "game": "49.3", "options": {}, "listed": True},
    {"type": "configure", "order": ["a", "b"], "host": "a", **ROOM},
    {"type": "add_bot", "level": "easy", **ROOM},
    {"type": "move", "seq": 1, "action": {"kind": "steal", "seat": 1}, **ROOM},
    {"type": "move", "seq": 1, "action": {"kind": "play", "cards": [-5], "bonus": [3]}, **ROOM},
    {"type": "say", "text": "Hi", **ROOM},
    {"type": "say", "reaction": "wow", **ROOM},
    {"type": "report", "player": "p", "reason": "rude", **ROOM},
    {"type": "record", "match": 0, **ROOM},
    *({"type": kind, "game": "49.3"} for kind in ["daily", "daily_results"]),
    {"type": "create_tournament", "game": "devine", "stages": 3, "title": "Noël", "table_size": 4},
    *({"type": f"{verb}_tournament", **TOURNAMENT} for verb in ["join", "leave", "end"]),
    *({"type": kind, "stage": 2, **TOURNAMENT} for kind in ["start_stage", "close_stage"]),
    {"type": "stage_results", "stage": 1, **TOURNAMENT},
    {"type": "configure_tournament", "automatic": True, **TOURNAMENT},
    {"type": "remove_entrant", "player": "p", **TOURNAMENT},
    {"type": "standings_csv", "language": "en", **TOURNAMENT},
]


def outcome(codec, frame):
    """The request, or the refusal's field; the game reads its part, as it would in a room."""
    data = None
    try:
        data = codec.decode(frame)
        request = read_request(data)
        if request.type == "move":
            game = "49.3" if "cards" in request.action else "devine"
            installed_games()[game].types.read_action(request.action)
        elif request.type == "create" and request.game in installed_games():
            installed_games()[request.game].types.read_options(request.options or {})
    except Refusal as refusal:
        assert refusal.code in ("bad_request", "illegal_move")
        assert clean(refusal.message) == refusal.message and 0 < len(refusal.message) < 400
        reply = Error.of(refusal).model_copy(update={"re": request_id(data)})
        assert codec.decode(codec.encode(reply))["message"] == refusal.message
        return refusal.field
    return request


def both(message):
    return outcome(JSON, json.dumps(message).encode()), outcome(MSGPACK, msgpack.packb(message))


def test_the_samples_are_valid_and_cover_every_request():
    assert {message["type"] for message in VALID} == set(REQUESTS)
    for message in VALID:
        assert [request.type for request in both(message)] == [message["type"]] * 2


@settings(max_examples=300)
@given(st.binary(max_size=64) | st.text('{}[]":,\\u0129e-.tn', max_size=32).map(str.encode))
def test_arbitrary_bytes_are_refused(frame):
    assert {outcome(JSON, frame), outcome(MSGPACK, frame)} <= {None, "type"}


@settings(max_examples=700)
@given(st.sampled_from(VALID).flatmap(changed))
def test_both_codecs_make_the_same_of_a_nearly_valid_message(message):
    as_json, as_msgpack = both(message)
    assert as_json == as_msgpack


@pytest.mark.parametrize("codec", [JSON, MSGPACK], ids=["json", "msgpack"])
def test_a_frame_that_is_cut_short_or_has_one_wrong_byte_never_raises(codec):
    for frame in map(codec.encode, VALID):
        for at in range(len(frame)):
            assert outcome(codec, frame[:at]) is None
        for wrong in with_one_wrong_byte(frame):
            outcome(codec, wrong)


def move(action):
    return {"type": "move", "seq": 1, "action": {"kind": action}, **ROOM}


@pytest.mark.parametrize(
    ("codec", "frame"),
    [
        (JSON, b'{"type": "hello", "name": "\\ud800"}'),
        (JSON, b'{"type": "hello", "name": "\xed\xa0\x80"}'),
        (JSON, b'{"type": "ping", "id": 1e999}'),
        (JSON, b'{"type": "ping", "id": ' + b"9" * 10_000 + b"}"),
        (JSON, b'{"type": "ping"} {"type": "ping"}'),
        (JSON, b"[" * FRAME_BYTES),
        (JSON, json.dumps(move(2**64)).encode()),
        (MSGPACK, b"\x91" * FRAME_BYTES),
        (MSGPACK, b"\xdd\xff\xff\xff\xff"),
        (MSGPACK, b"\xdf\xff\xff\xff\xff"),
        (MSGPACK, b"\xdb\xff\xff\xff\xff"),
        (MSGPACK, b"\x81\x90\x01"),
        (MSGPACK, b"\x82\xa4type\xa5hello\xa4name\xa3\xed\xa0\x80"),
        (MSGPACK, msgpack.packb({"type": "hello", "name": b"bytes"})),
        (MSGPACK, msgpack.packb({"type": "ping", b"id": 1})),
        (MSGPACK, msgpack.packb({"type": "ping", 1: 1})),
        (MSGPACK, msgpack.packb(move(msgpack.ExtType(1, b"x")))),
        (MSGPACK, msgpack.packb(move(msgpack.Timestamp(0)))),
    ],
    ids=lambda value: getattr(value, "subprotocol", None) or ascii(value[:40]),
)
def test_what_only_one_codec_could_say_is_refused(codec, frame):
    with pytest.raises(Refusal, match="bad_request"):
        read_request(codec.decode(frame))


def test_nesting_stops_at_its_limit():
    def nested(levels):
        return move(json.loads("[" * (levels - 2) + "]" * (levels - 2)))

    assert read_request(nested(NESTING)).type == "move"
    with pytest.raises(Refusal, match=f"{NESTING} levels"):
        read_request(nested(NESTING + 1))


def descendants(kind):
    return {kind}.union(*map(descendants, kind.__subclasses__()))


def test_the_protocols_own_models_are_nothing_but_their_fields():
    """The codecs rely on it, and would otherwise send what pydantic leaves out."""
    installed_games()
    ours = [model for model in descendants(Model) if model.__module__.startswith("tablee_protocol")]
    assert len(ours) > 80
    for model in ours:
        written = model.model_json_schema(mode="serialization")
        assert list(written.get("properties", ())) == list(model.model_fields), model
        assert written == model.model_json_schema(mode="validation"), model
        decorators = model.__pydantic_decorators__
        assert not (decorators.field_serializers or decorators.model_serializers), model


class Foreign(BaseModel):
    day: date


class Elaborate(Model):
    secret: int = Field(exclude=True)
    masked: int
    foreign: Foreign

    @field_serializer("masked")
    def mask(self, value):
        return "hidden"

    @computed_field
    def twice(self) -> int:
        return 2 * self.masked


@pytest.mark.parametrize("codec", [JSON, MSGPACK])
def test_any_other_model_is_written_as_pydantic_writes_it(codec):
    foreign, day = Foreign(day=date(2030, 1, 2)), {"day": "2030-01-02"}
    elaborate = Elaborate(secret=1, masked=2, foreign=foreign)
    written = {"masked": "hidden", "foreign": day, "twice": 4}
    assert codec.decode(codec.encode([elaborate])) == [written]
    mixed = [elaborate, foreign, Path("a")]
    assert codec.decode(codec.encode_fields(mixed)) == [written, day, "a"]


@pytest.mark.parametrize("codec", [JSON, MSGPACK])
def test_a_model_that_keeps_its_encoding_is_still_nothing_but_its_fields(codec):
    class Masked(Play):
        @field_serializer("cards")
        def mask(self, value):
            return "hidden"

    play, fields = Play(cards=(3,)), {"kind": "play", "cards": [3], "bonus": []}
    for each in JSON, MSGPACK, codec:
        assert each.decode(each.encode([play, play])) == [fields, fields]
    assert play == Play(cards=(3,)) == pickle.loads(pickle.dumps(play)) == copy.deepcopy(play)
    assert list(vars(play)) == list(fields)
    assert not hasattr(play, "anything_else")
    assert codec.decode(codec.encode(play.model_copy(update={"cards": (4,)})))["cards"] == [4]
    assert codec.decode(codec.encode(Masked(cards=(3,))))["cards"] == "hidden"
