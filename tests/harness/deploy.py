"""The committed deployment files, read with no container engine."""

import json
import os
import re
import shutil
import subprocess

from tests.harness.paths import ROOT
from tests.harness.programs import program

DEPLOY = ROOT / "server/deploy"


def instruction(name):
    """The arguments of the Dockerfile's last instruction of this name."""
    return re.findall(rf"^{name} (.*)", (DEPLOY / "Dockerfile").read_text(), re.MULTILINE)[-1]


def compose(folder, dot_env=None):
    """The services as Compose understands them, in a copy that has no .env but this one."""
    shutil.copy(ROOT / "compose.yaml", folder)
    if dot_env:
        (folder / ".env").write_text(dot_env)
    command = [program("docker-compose"), "config", "--format", "json"]
    output = subprocess.check_output(command, cwd=folder, env={"PATH": os.environ["PATH"]})
    return json.loads(output)["services"]
