"""The comparisons with the release can fail: each kind of break is planted, and found."""

import subprocess
from typing import Literal

import pytest
from pydantic import Field, create_model

from tablee_protocol.model import Input, Model
from tests.compatibility import breaks
from tests.compatibility.surface import describe
from tests.harness.programs import program
from tests.harness.release import Release


@pytest.mark.parametrize(
    ("new", "breaking"),
    [
        (lambda code, watch=False, *, name=None: 0, False),
        (lambda code=None, watch=False, more=1, name=None, *others, **rest: 0, False),
        (lambda room, watch=False, *, name=None: 0, True),
        (lambda code, more=1, watch=False, *, name=None: 0, True),
        (lambda code, *, watch=False, name=None: 0, True),
        (lambda code, /, watch=False, *, name=None: 0, True),
        (lambda code, watch=True, *, name=None: 0, True),
        (lambda code, watch, *, name=None: 0, True),
        (lambda code, watch=False: 0, True),
        (lambda code, watch=False, *, name=None, more: 0, True),
    ],
)
def test_a_function_must_take_every_call_that_it_took(new, breaking):
    old = describe(lambda code, watch=False, *, name=None: 0)
    assert any(breaks.in_code(old, describe(new), "join")) == breaking


def test_a_constant_keeps_its_value_and_a_table_its_keys():
    assert any(breaks.in_code(describe(24), describe(20), "NAME_LENGTH"))
    assert any(breaks.in_code(describe({"join": 0}), describe({"sit": 0}), "REQUESTS"))
    assert not any(
        breaks.in_code(describe({"join": 0}), describe({"join": 0, "sit": 0}), "REQUESTS")
    )


def test_a_class_keeps_its_attributes_its_methods_and_what_catches_it():
    class Old(ConnectionError):
        def __init__(self):
            self.code = 0

        async def close(self): ...

    class New(Exception):
        def close(self): ...

    assert set(breaks.in_code(describe(Old), describe(New), "X")) == {
        "X is no longer a ConnectionError",
        "X is no longer a OSError",
        "X.close: awaited was True, and is False",
        "X.code is gone",
    }


@pytest.mark.parametrize(
    ("base", "change", "breaking"),
    [
        (Input, {"more": (int, 0)}, False),
        (Input, {"size": (int, Field(le=20))}, False),
        (Input, {"level": (Literal["easy", "hard", "best"], "easy")}, False),
        (Input, {"more": (int, ...)}, True),
        (Input, {"size": (int, Field(le=5))}, True),
        (Input, {"size": (int, Field(ge=1, le=10))}, True),
        (Input, {"level": (Literal["easy", "best"], "easy")}, True),
        (Input, {"level": (Literal["easy", "hard"], "hard")}, True),
        (Input, {"names": (list[str], [])}, True),
        (Model, {"more": (int, ...)}, False),
        (Model, {"size": None}, True),
        (Model, {"size": (int | None, Field(le=10))}, True),
        (Model, {"names": (list[int] | None, None)}, True),
        (Model, {"names": (list[str] | str | None, None)}, True),
        (Model, {"level": (Literal["easy", "hard", "best"], "easy")}, True),
    ],
)
def test_a_message_may_only_grow_in_the_way_that_its_reader_can_bear(base, change, breaking):
    def schema(fields):
        kept = {name: field for name, field in fields.items() if field}
        return create_model("Message", __base__=base, **kept).model_json_schema()

    old = {
        "size": (int, Field(le=10)),
        "level": (Literal["easy", "hard"], "easy"),
        "names": (list[str] | None, None),
    }
    assert any(breaks.in_schema(schema(old), schema(old | change))) == breaking


def test_an_answer_may_gain_fields_and_lose_nothing():
    old = {"seats": [{"name": "Léa", "wins": 1}]}
    assert not any(breaks.in_data(old, {"seats": [{"name": "Léa", "wins": 1, "new": 0}]}))
    for seats in [], [{"name": "Léa"}], [{"name": "Léa", "wins": 0}]:
        assert any(breaks.in_data(old, {"seats": seats}))


def test_a_clone_that_lacks_the_release_says_so(tmp_path):
    subprocess.run([program("git"), "init", "-q", tmp_path], check=True)
    with pytest.raises(pytest.skip.Exception, match="lacks the released commit 8208a0a"):
        Release(tmp_path, repository=tmp_path)
