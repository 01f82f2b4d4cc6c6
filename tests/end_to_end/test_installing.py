"""The product as it is installed, away from the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness.paths import ROOT
from tests.harness.programs import program

SOURCES = ("protocol", "engine", "server", "clients")
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
ALONE = ["--no-deps", "--no-build-isolation", "--no-index"]


def wheel(folder):
    subprocess.run([*PIP, "wheel", *ALONE, "--wheel-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(folder):
    for name in SOURCES:
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = [
        program("git"),
        "-C",
        folder,
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.org",
    ]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "All"]):
        subprocess.run([*git, *command], check=True)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
async def test_an_installed_copy_serves_the_page_and_a_game(serve, connect, tmp_path, source):
    installed = tmp_path / "installed"
    subprocess.run(
        [*PIP, "install", *ALONE, "-t", installed, source(tmp_path / "from")], check=True
    )
    # Without `site`, the checkout's editable install is not on the path, but the libraries are.
    libraries = Path(pytest.__file__).parents[1]
    server = serve(
        command=[sys.executable, "-S", installed / "bin" / "tablee"],
        env={"PYTHONPATH": f"{installed}:{libraries}"},
    )
    page = server.get("").read().decode()
    script = page.split('rel="modulepreload" href="')[1].split('"')[0]
    assert server.get(script).headers["Content-Type"].startswith("text/javascript")
    anna = await connect(server, "Anna")
    room = await anna.create("devine", bots=1)
    await anna.do("start", room=room)
    assert (await anna.play(room))["result"]["ended"] == "played"
