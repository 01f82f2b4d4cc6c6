"""Takes turns between trials, and between this checkout and an earlier commit."""

import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from tests.benchmarks.report import medians
from tests.harness.paths import ROOT
from tests.harness.release import Release

_earlier = {}
"""By the commit's name, the variables with which a server runs it."""


@contextmanager
def against(commit):
    """Within this, `in_turns` also tries that commit, if there is one."""
    with tempfile.TemporaryDirectory() as folder:
        if commit:
            known = ["git", "-C", ROOT, "cat-file", "-e", f"{commit}^{{commit}}"]
            if subprocess.run(known, capture_output=True).returncode:
                raise SystemExit(f"--against: this repository has no commit {commit}.")
            _earlier[commit] = Release(Path(folder), commit=commit).env
        yield


def in_turns(trials, runs, compared=None):
    """Each trial's medians, by its name. A slow spell of the machine falls on all of them alike.

    `compared` names those that an earlier commit runs too; by default, all.
    """

    def one_round():
        for name, trial in trials.items():
            yield name, trial()
            for commit, variables in _earlier.items():
                if compared is None or name in compared:
                    with patch.dict(os.environ, variables):
                        figures = trial()
                    yield f"{name}, at {commit}", figures

    rounds = [dict(one_round()) for _ in range(runs)]
    return {name: medians([figures[name] for figures in rounds]) for name in rounds[0]}
