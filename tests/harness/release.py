"""The released code, installed from this repository's history into a folder of its own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness.paths import ROOT
from tests.harness.programs import program

COMMIT = "8208a0aa28be71d89bb3b74626a38de15bab6fb8"


class Release:
    """It runs on today's libraries, as it would for someone who installed it today."""

    def __init__(self, folder, repository=ROOT, commit=COMMIT):
        self.source, self.installed = folder / "source", folder / "installed"
        self.examples = self.source / "clients" / "examples"
        self.env = {"PYTHONPATH": str(self.installed)}
        """With these variables, any Python process imports the release and not the checkout."""
        self._check_out(repository, commit, folder / "source.tar")
        flags = ["--no-deps", "--no-build-isolation", "--no-index", "--quiet"]
        pip = [sys.executable, "-m", "pip", "install", *flags, "--target", self.installed]
        subprocess.run([*pip, self.source], check=True)
        found = self.python("-c", "import tablee_protocol as p; print(p.__file__)")
        assert Path(found.strip()).is_relative_to(self.installed)

    def python(self, *arguments, **options):
        """Run Python on the release, and give what it printed."""
        run = subprocess.run(
            [sys.executable, *arguments],
            env=os.environ | self.env | {"PYTHONUTF8": "1"},
            cwd=self.installed,
            capture_output=True,
            encoding="utf-8",
            **options,
        )
        assert run.returncode == 0, run.stdout + run.stderr
        return run.stdout

    def tablee(self, *arguments, **options):
        return self.python("-m", "tablee", *arguments, **options)

    def _check_out(self, repository, commit, archive):
        git = [program("git"), "-C", repository]
        if subprocess.run([*git, "cat-file", "-e", commit], capture_output=True).returncode:
            pytest.skip(
                f"This copy lacks the released commit {commit[:7]}, so nothing is checked against "
                "it. Use a full clone, or run: git fetch --unshallow"
            )
        subprocess.run([*git, "archive", "--output", archive, commit], check=True)
        self.source.mkdir()
        subprocess.run(["tar", "-xf", archive, "-C", self.source], check=True)
