"""What `tablee serve` prints, and what Enter does there."""

import contextlib
import io
import os
import subprocess
import sys

import pytest
import segno

from tablee.banner import show_banner
from tablee_server.lan.announcer import ServerUrls
from tests.harness.server import TABLEE
from tests.harness.waiting import blocking_until

HOME = ServerUrls("http://localhost:4930/", ("http://192.168.1.20:4930/",))


def test_the_banner_draws_the_code_of_the_best_address(capsys):
    show_banner(HOME, public=False)
    banner = capsys.readouterr().out
    # Each character is two squares, and what is drawn is what is light.
    drawn = [line[2:] for line in banner.splitlines() if "█" in line or "▀" in line]
    dark = [[c not in half for c in line] for line in drawn for half in ("█▀", "█▄")]
    code = [list(map(bool, row)) for row in segno.make_qr(HOME.lan[0]).matrix_iter(border=2)]
    assert dark[: len(code)] == code
    assert "On a TV:          http://192.168.1.20:4930/#screen" in banner
    assert "Shared screen:    http://localhost:4930/#screen" in banner
    assert "\x1b" not in banner and "Enter" not in banner


def test_a_terminal_without_blocks_or_accents_still_gets_the_address(monkeypatch, tmp_path):
    with (tmp_path / "out").open("w", encoding="ascii") as terminal:
        monkeypatch.setattr(sys, "stdout", terminal)
        show_banner(HOME, public=False)
    banner = (tmp_path / "out").read_text()
    assert f"ready at {HOME.lan[0]}" in banner and "can't draw the QR code" in banner


class Terminal(io.StringIO):
    encoding = "utf-8"

    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("variables", "classic", "coloured"),
    [
        ({}, False, True),
        ({}, True, False),
        ({"TERM": "dumb"}, False, False),
        ({"NO_COLOR": "1"}, False, False),
    ],
)
def test_only_a_terminal_that_understands_colours_gets_them(
    monkeypatch, variables, classic, coloured
):
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: classic)
    for name, value in ({"TERM": "xterm", "NO_COLOR": ""} | variables).items():
        monkeypatch.setenv(name, value)
    with contextlib.redirect_stdout(Terminal()) as terminal:
        show_banner(HOME, public=False)
    assert "█" in terminal.getvalue() and ("\x1b[" in terminal.getvalue()) == coloured


def test_enter_opens_the_shared_screen_and_a_server_in_the_background_plays_on(tmp_path):
    import pty

    keyboard, terminal = pty.openpty()
    opened, shown = tmp_path / "opened", bytearray()
    env = os.environ | {"BROWSER": f"sh -c 'echo $0 > {opened}' %s", "PYTHONUTF8": "1"}
    serve = [*TABLEE, "serve", "--host=127.0.0.1", "--port=0", f"--data={tmp_path}"]
    # A shell with job control, as a person has: the server is in the background until `fg`.
    script = 'exec <"$0" >"$0" 2>&1; set -m; "$@" & echo pid=$!; read; jobs; fg'

    def wait_for(text):
        while text.encode() not in shown:
            shown.extend(os.read(keyboard, 4096))

    shell = subprocess.Popen(
        ["bash", "-c", script, os.ttyname(terminal), *serve], env=env, start_new_session=True
    )
    try:
        wait_for("Press Enter")
        os.write(keyboard, b"\n")
        wait_for("[1]+")
        os.write(keyboard, b"\n")
        url = blocking_until(lambda: opened.exists() and opened.read_text().strip())
        assert url.endswith("/#screen") and f"Shared screen: {url}".encode() in shown
        os.write(keyboard, b"\x03")
        wait_for("stopped")
        assert shell.wait() == 0 and b"Running" in shown
    finally:
        # Hanging up ends the shell and its jobs.
        os.close(keyboard)
        os.close(terminal)
        shell.wait()
