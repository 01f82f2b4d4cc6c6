"""A throw-away server, for the tests of a bot, a client or a game."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

__all__ = ["Server", "throwaway_server"]

_START_SECONDS = 60


class Server:
    """A real `tablee serve` on loopback, in a process of its own."""

    def __init__(self, folder: Path, settings: Mapping[str, object]) -> None:
        self._folder = folder
        # The developer's own settings could name a real database.
        inherited = {k: v for k, v in os.environ.items() if not k.upper().startswith("TABLEE_")}
        chosen = {f"TABLEE_{name.upper()}": str(value) for name, value in settings.items()}
        self._environment = inherited | chosen | {"PYTHONUTF8": "1"}
        self._process: subprocess.Popen[bytes] | None = None
        self._port = "0"
        self.url = ""
        """The address of its page, which `connect` takes. A restart keeps it."""

    @property
    def log(self) -> str:
        """All that it has printed since it last started."""
        return (self._folder / "log").read_text(encoding="utf-8", errors="replace")

    def start(self) -> None:
        """Raises `RuntimeError`, with the server's own words, if it does not come up."""
        if self._process and self._process.poll() is None:
            return
        command = [sys.executable, "-m", "tablee", "serve"]
        command += ["--host", "127.0.0.1", "--port", self._port, "--no-announce"]
        command += ["--data", str(self._folder / "data")]
        with (self._folder / "log").open("wb") as log:
            self._process = subprocess.Popen(
                command, env=self._environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        deadline = time.monotonic() + _START_SECONDS
        while not (said := re.search(r"ready at (\S+:(\d+)/\S*)\s", self.log)):
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"The server did not start:\n{self.log}")
            time.sleep(0.02)
        self.url, self._port = said[1], said[2]

    def stop(self) -> None:
        """Kill it with no warning, as a crash would. `start` brings it back with all its rooms."""
        if self._process:
            self._process.kill()
            self._process.wait()

    def restart(self) -> None:
        self.stop()
        self.start()


@contextmanager
def throwaway_server(**settings: object) -> Iterator[Server]:
    """A server with an empty database, no rate limits and bots that don't wait.

    It takes any of the operator's settings, such as `password="secret"` or `bot_delay=0.5`.
    """
    with tempfile.TemporaryDirectory(prefix="tablee-", ignore_cleanup_errors=True) as folder:
        server = Server(Path(folder), {"bot_delay": 0, "rate_limits": False, **settings})
        try:
            server.start()
            yield server
        finally:
            server.stop()
