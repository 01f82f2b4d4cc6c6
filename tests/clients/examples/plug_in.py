"""The example game, installed as its guide says but into a folder of its own."""

import os
import subprocess
import sys

import pytest

from tests.harness.paths import ROOT

EXAMPLES = ROOT / "clients" / "examples"


def install_game(source, folder):
    flags = ["--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir", "--quiet"]
    command = [sys.executable, "-m", "pip", "install", *flags, "--target", folder]
    subprocess.run([*command, source], check=True)
    return folder


@pytest.fixture(scope="session")
def tricks_folder(tmp_path_factory):
    return install_game(EXAMPLES / "tricks", tmp_path_factory.mktemp("tricks"))


@pytest.fixture
def tricks_installed(tricks_folder, monkeypatch):
    """Every process that the test starts from now on has the game `tricks`."""
    monkeypatch.setenv("PYTHONPATH", str(tricks_folder), prepend=os.pathsep)
