"""What the vectors don't show of the shuffler, and the examples in the docs."""

from tablee_engine import Shuffler
from tablee_engine.records.file import read_record
from tablee_engine.records.verify import verify
from tests.engine.positions import DEVINE, SEED, start
from tests.harness.paths import ROOT


def test_a_printed_state_does_not_show_the_seed():
    printed = f"{start(DEVINE, 2)!r} {Shuffler(SEED)}"
    assert repr(SEED) not in printed
    assert SEED.hex() not in printed


def test_a_word_that_would_favour_low_indexes_is_skipped(monkeypatch):
    # 2**32 - 1 is the one such word for 3 cards; taken, it would swap the last with the first.
    monkeypatch.setattr(Shuffler, "_words", lambda self: iter([2**32 - 1, 2, 1]))
    assert Shuffler(SEED).shuffle([3, 1, 2])[0] == (1, 2, 3)


def test_the_shuffle_in_the_docs_is_ours():
    names = {}
    exec(example("python"), names)
    for done in range(3):
        ours, _ = Shuffler(SEED, done).shuffle(range(40))
        assert names["shuffle"](SEED, done, list(range(40))) == list(ours)


def test_the_record_in_the_docs_holds():
    record = read_record(example("json").encode())
    verify(record, seen=record.commitment)
    assert record.result.ended == "abandoned"


def example(language):
    page = (ROOT / "docs" / "records.md").read_text("utf-8")
    return page.split(f"```{language}\n")[1].split("```")[0]
