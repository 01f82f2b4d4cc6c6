"""`--help`, for the command and for each of its subcommands."""

import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

from tablee.command import app


def paths(command):
    yield ()
    for name, below in getattr(command, "commands", {}).items():
        yield from ((name, *path) for path in paths(below))


@pytest.mark.parametrize("path", list(paths(typer.main.get_command(app))), ids=" ".join)
def test_every_command_has_its_help_and_asks_no_value_for_a_flag(path):
    result = CliRunner().invoke(app, [*path, "--help"], catch_exceptions=False)
    assert result.exit_code == 0 and "Usage:" in result.output
    assert "bool" not in result.output.lower()


def test_help_imports_nothing_that_it_does_not_need():
    run = [sys.executable, "-X", "importtime", "-m", "tablee", "--help"]
    imports = subprocess.run(run, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip().split(".")[0] for line in imports.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"pydantic", "websockets", "textual", "tablee_server", "tablee_engine"}
