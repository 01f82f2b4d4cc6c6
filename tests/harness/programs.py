"""The programs that tests start. A test that lacks one is skipped, with how to get it."""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

_CONDA = "put micromamba or conda on the PATH, and `make test` installs it"
_PACKAGES = {
    f"PostgreSQL: install postgresql, or {_CONDA}": (
        "initdb",
        "postgres",
        "createdb",
        "dropdb",
        "pg_isready",
    ),
    f"Valkey: install valkey-server, or {_CONDA}": ("valkey-server",),
    f"Caddy: install caddy, or {_CONDA}": ("caddy",),
    f"Compose: install docker-compose 2, or {_CONDA}": ("docker-compose",),
    f"Node 22 or later with npm, as does the page's type check: install it, or {_CONDA}": (
        "node",
        "npm",
    ),
    "iproute2 and util-linux, on Linux: install them": ("ip", "unshare", "nsenter"),
}


def program(name):
    """Its path."""
    if not (found := _find(name)):
        package = next((p for p, names in _PACKAGES.items() if name in names), None)
        pytest.skip(f"Needs {package or f'{name}: install it'}.")
    return found


def unshare(*flags):
    """The command that runs another in namespaces of its own, as their root."""
    command = program("unshare"), "-r", *flags
    if not _succeeds(*command, "true"):
        pytest.skip(
            "Needs user namespaces, which this system forbids. On Ubuntu, allow them with: "
            "sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0"
        )
    return list(command)


@cache
def _find(name):
    debians = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    path = os.pathsep.join([os.environ["PATH"], *debians])
    if name == "node":
        # The JavaScript SDK needs the WebSocket that Node 22 has.
        node = shutil.which(os.environ.get("TABLEE_TEST_NODE", name), path=path)
        return node if node and _find("npm") and _succeeds(node, "-e", "WebSocket") else None
    return shutil.which(name, path=path)


@cache
def _succeeds(*command):
    return subprocess.run(command, capture_output=True).returncode == 0
