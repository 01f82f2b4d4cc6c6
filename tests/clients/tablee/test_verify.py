"""`tablee verify` accepts true records, and names the first fault of any other file."""

import json
from functools import reduce
from operator import getitem

import pytest
from typer.testing import CliRunner

from tablee.command import app
from tablee_engine.records.file import LARGEST_FILE
from tests.harness.paths import ROOT

VECTORS = ROOT / "tests/engine/vectors"


@pytest.fixture
def record():
    """19 moves by one player, who scores 12."""
    return json.loads((VECTORS / "devine-solo.record.json").read_bytes()) | {"players": ["Léa"]}


@pytest.fixture
def verify(tmp_path):
    def run(content, *flags, charset="utf-8"):
        file = tmp_path / "record.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        runner = CliRunner(charset=charset)
        result = runner.invoke(app, ["verify", str(file), *flags], catch_exceptions=False)
        return result.exit_code, result.output

    return run


@pytest.mark.parametrize("file", sorted(VECTORS.glob("*.record.json")), ids=lambda file: file.stem)
def test_a_true_record_holds(verify, file):
    code, said = verify(file.read_bytes())
    assert code == 0
    assert json.loads(file.read_bytes())["commitment"] in said


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"],
)
def test_it_reads_a_record_however_an_editor_saved_it(verify, record, encoding):
    text = json.dumps(record, indent="\t", sort_keys=True, ensure_ascii=False)
    code, said = verify(f"\n{text}\n".replace("\n", "\r\n").encode(encoding))
    assert (code, said.splitlines()[:2]) == (
        0,
        [
            "The record holds: devine, played to its end in 19 moves.",
            "  seat 0, score 12, winner: Léa",
        ],
    )


def test_capital_hex_decimal_points_and_added_fields_change_nothing(verify, record):
    changed = record | {"seed": record["seed"].upper(), "match": 0.0, "note": "well played"}
    assert verify(changed | {"commitment": record["commitment"].upper()}) == verify(record)


def test_it_reads_the_servers_whole_reply_and_standard_input(record):
    reply = json.dumps({"type": "record", "re": 1, "record": record})
    assert CliRunner().invoke(app, ["verify", "-"], input=reply).exit_code == 0


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        (["format"], 2, "format: is 2, and this release reads 1. Upgrade"),
        (["format"], "1", "format: should be a valid integer"),
        (["game"], "chess", "game: 'chess' is not installed here"),
        (["rules"], 2, "version 2 of Devine's rules, and version 1 is installed. Upgrade"),
        (["players"], [], "players: Devine is not for 0"),
        (["players"], ["a"] * 6, "players: Devine is not for 6"),
        (
            ["players"],
            ["a", "b"],
            "move 2 of 19: It is given to seat 0, but it was the turn of seat 1",
        ),
        (["match"], -1, "match: should be greater than or equal to 0"),
        (["seed"], "00" * 32, "commitment: it is not the SHA-256 of the seed"),
        (["seed"], "00", "seed: should be 64 hexadecimal digits"),
        (["commitment"], "z" * 64, "commitment: should be 64 hexadecimal digits"),
        (["options"], {"jokers": True}, "options.jokers: is not a known field"),
        (["moves", 0, "action"], {"kind": "bank"}, "move 1 of 19: You have no face-up card"),
        (["moves", 2, "action"], {"kind": "cheat"}, "move 3 of 19: action: needs a known kind"),
        (["moves", 4, "seat"], 1, "move 5 of 19: It is given to seat 1"),
        (["moves", 4, "by"], "ghost", "moves.4.by: should be 'player'"),
        (["moves"], [], "result.ended: the record says played, but its moves stop before the end"),
        (["result", "ended"], "abandoned", "says abandoned, but its moves reach the end"),
        (
            ["result", "scores"],
            [13],
            "result.scores: the record says [13], but its moves give [12]",
        ),
        (["result", "winners"], [], "result.winners: the record says [], but its moves give [0]"),
    ],
)
def test_a_forged_record_fails_where_it_was_changed(verify, record, path, value, fault):
    reduce(getitem, path[:-1], record)[path[-1]] = value
    code, said = verify(record)
    assert code == 1
    assert fault in said


def test_only_the_first_fault_is_named(verify, record):
    record["moves"] += record["moves"][:2]
    record["result"]["scores"] = [15]
    assert verify(record) == (1, "Not verified. move 20 of 21: The match was already over.\n")


def test_a_newer_format_is_named_before_its_unknown_layout(verify):
    assert "Upgrade" in verify({"format": 2, "positions": []})[1]


def test_an_abandoned_match_holds_with_no_winner(verify, record):
    record["moves"] = record["moves"][:1]
    record["result"] = {"winners": [], "scores": [0], "ended": "abandoned"}
    assert verify(record)[1].startswith("The record holds: devine, abandoned in 1 move.")
    record["result"]["winners"] = [0]
    assert verify(record)[0] == 1


def test_it_compares_the_commitment_that_a_player_saw(verify, record):
    assert verify(record, "--commitment", record["commitment"].upper())[0] == 0
    code, said = verify(record, "--commitment", "ab" * 32)
    assert code == 1
    assert "not the one given" in said


ODD_FILES = {
    "is empty": b" \r\n",
    "not valid JSON: Expecting value (line 2, column 10)": b'{\n"format":',
    "not valid JSON": b"\x89PNG\r\n\x1a\n\x81",
    "cut short": "{}".encode("utf-16")[:-1],
    "one JSON object": b"[]",
    "format: is required": b"{}",
    "nests too deep": b"[" * 200_000,
    "more than 20 digits": b'{"match": %b}' % (b"9" * 5000),
    "format: should be a valid integer": b'{"format": 1e999}',
    "'seed' is given twice": b'{"seed": "a", "game": "b", "seed": "c"}',
}


@pytest.mark.parametrize("fault", ODD_FILES)
def test_a_file_that_is_no_record_is_told_so(verify, fault):
    code, said = verify(ODD_FILES[fault])
    assert code == 1
    assert fault in said


def test_a_huge_file_is_refused_for_its_size(verify):
    assert "too large" in verify(b" " * (LARGEST_FILE + 1))[1]


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_a_file_that_cannot_be_read_is_told_so(tmp_path, name):
    result = CliRunner().invoke(app, ["verify", str(tmp_path / name)])
    assert (result.exit_code, result.output[:11]) == (1, "Cannot read")


HOSTILE = "\x1b[2J\n\x9b\u202e\ud800[red]" + "x" * 5000


@pytest.mark.parametrize(
    "change",
    [
        {"players": [HOSTILE]},
        {"players": [HOSTILE.replace("\ud800", "")]},
        {"game": HOSTILE},
        {"options": {HOSTILE: 1}},
        {"options": {HOSTILE.replace("\ud800", ""): 1}},
        {"moves": [{"seat": 0, "by": "bot", "action": {"kind": HOSTILE}}]},
        {"result": {"winners": [], "scores": [0] * 5000, "ended": "played"}},
    ],
)
def test_text_from_the_file_reaches_the_terminal_short_and_harmless(verify, record, change):
    lines = verify(record | change)[1].split("\n")[:-1]
    assert len(lines) in (1, 4)
    assert all(line.isprintable() and len(line) < 200 for line in lines)


def test_a_name_that_the_terminal_cannot_show_is_escaped(verify, record):
    assert "winner: L\\xe9a" in verify(record, charset="ascii")[1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_it_reads_one_record_a_line_and_names_each_that_fails(verify, record, encoding, end):
    line, forged = json.dumps(record, ensure_ascii=False), json.dumps(record | {"seed": "00" * 32})
    assert verify(end.join([line] * 200).encode(encoding)) == (0, "All 200 records hold.\n")
    code, said = verify(end.join([line, forged, "", line, line[:50]]).encode(encoding))
    first, second, total = said.splitlines()
    assert "line 2: Not verified. commitment" in first and "line 5: " in second
    assert (code, total) == (1, "2 of 4 could not be verified.")
    assert "1 of 2 could not" in verify(end.join([line[:50], line]).encode(encoding))[1]


def test_it_takes_many_files_and_goes_on_after_one_that_fails(tmp_path):
    files = sorted(map(str, VECTORS.glob("*.record.json")))
    assert CliRunner().invoke(app, ["verify", *files]).output == f"All {len(files)} records hold.\n"
    result = CliRunner().invoke(app, ["verify", str(tmp_path / "none"), *files])
    assert result.exit_code == 1 and result.output.endswith(
        f"1 of {len(files) + 1} could not be verified.\n"
    )
    assert CliRunner().invoke(app, ["verify", *files, "--commitment", "00"]).exit_code
