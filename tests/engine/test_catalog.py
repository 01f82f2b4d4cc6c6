"""Games are found through their entry point, and a broken one harms no other."""

import pytest

from tablee_engine.catalog import installed_games
from tablee_engine.devine import Devine

PLUG_IN = """
from tablee_engine.devine import Devine

class Sound(Devine):
    id = "sound"

class Usurper(Devine):
    pass

class Seatless(Devine):
    id = "seatless"
    min_seats = 0

def quits():
    raise SystemExit
"""


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("a_plug_in:Usurper", "another game has the id 'devine'"),
        ("a_plug_in:Seatless", "min_seats"),
        ("a_plug_in:quits", "SystemExit"),
        ("a_missing_module:Game", "No module named"),
        ("builtins:dict", "subclass of tablee_engine.Game"),
    ],
)
def test_a_game_that_fails_to_load_is_reported_and_skipped(
    target, cause, tmp_path, monkeypatch, caplog
):
    (tmp_path / "a_plug_in.py").write_text(PLUG_IN)
    package = tmp_path / "a_plug_in-1.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Name: a-plug-in\nVersion: 1\n")
    entries = f"[tablee.games]\nbroken = {target}\nsound = a_plug_in:Sound\n"
    (package / "entry_points.txt").write_text(entries)
    monkeypatch.syspath_prepend(tmp_path)

    games = installed_games.__wrapped__()
    assert {"devine", "49.3", "sound"} <= games.keys()
    assert type(games["devine"]) is Devine
    assert "seatless" not in games
    assert "Skipped the game 'broken'" in caplog.text
    assert cause in caplog.text
