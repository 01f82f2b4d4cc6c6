"""The committed compose.yaml, as Compose reads it. That needs no container engine."""

import json
import os
import shutil
import subprocess

from tests.harness.paths import ROOT


def compose(folder, dot_env=None):
    """The services as Compose understands them, in a copy that has no .env but this one."""
    shutil.copy(ROOT / "compose.yaml", folder)
    if dot_env:
        (folder / ".env").write_text(dot_env)
    command = ["docker-compose", "config", "--format", "json"]
    output = subprocess.check_output(command, cwd=folder, env={"PATH": os.environ["PATH"]})
    return json.loads(output)["services"]
