"""The real `tablee serve`, in a process of its own, on loopback."""

import json
import os
import re
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

from tests.harness.paths import ROOT
from tests.harness.waiting import blocking_until

TABLEE = [sys.executable, "-m", "tablee"]
WINDOWS = sys.platform == "win32"
OWN_CONSOLE = {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {}
"""So that Ctrl-C there reaches one server, and not the tests."""
_NO_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))
# Wine says that a socket is full while another thread sends on it, as when Ctrl-C wakes the loop.
_WINES_NOISE = re.compile(r"Exception ignored .* signal wakeup fd:\n(?s:.*?)WinError 10035.*\n")


def tablee_after(code):
    """The `tablee` command, in a process that first runs this Python code."""
    return [sys.executable, "-c", f"{code}\nfrom tablee.command import main\nmain()"]


def with_grace(seconds):
    """The command of a server that keeps a seat this long for someone who is away."""
    return tablee_after(
        f"from tablee_server.rooms.model import presence; presence.AWAY_GRACE = {seconds}"
    )


def at_console(process, action):
    """On Windows, `press` Ctrl-C in a process's own console, or `read` its screen."""
    command = [sys.executable, ROOT / "tests/windows/console.py", str(process.pid), action]
    return subprocess.check_output(command, encoding="utf-8")


class Server:
    """Keyword arguments are settings. Started again, it keeps its port and its data."""

    def __init__(self, folder, *flags, env=None, command=TABLEE, **settings):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.settings = {"host": "127.0.0.1", "port": 0, "data": self.folder / "data"}
        self.settings |= {"bot_delay": 0, "announce": False} | settings
        self.flags, self.env, self.command = flags, env or {}, command
        self.process = None

    @property
    def data(self):
        return Path(self.settings["data"])

    @property
    def encoding(self):
        return self.env.get("PYTHONIOENCODING", "utf-8")

    @property
    def output(self):
        return (self.folder / "stdout").read_text(self.encoding)

    @property
    def log(self):
        return _WINES_NOISE.sub("", (self.folder / "stderr").read_text(self.encoding))

    def launch(self):
        """Start the process, and don't wait for it."""
        settings = [f"--set={name}={value}" for name, value in self.settings.items()]
        with (self.folder / "stdout").open("w") as out, (self.folder / "stderr").open("a") as err:
            self.process = subprocess.Popen(
                [*self.command, "serve", *settings, *map(str, self.flags)],
                stdout=out,
                stderr=err,
                cwd=self.folder,
                env=os.environ | {"PYTHONIOENCODING": self.encoding} | self.env,
                **OWN_CONSOLE,
            )
        return self

    def start(self):
        return self.launch().wait_until_ready()

    def wait_until_ready(self):
        def announced():
            assert self.process.poll() is None, f"The server exited:\n{self.log}"
            return re.search(r"ready at (https?://\S+:(\d+)/\S*)\n", self.output)

        ready = blocking_until(announced, lambda: f"The server did not start:\n{self.log}")
        self.url, self.port = ready[1], int(ready[2])
        self.ws = self.url.replace("http", "ws", 1) + "ws"
        self.settings["port"] = self.port
        return self

    def stop(self, how=signal.SIGTERM):
        """Ask it to stop, and give its exit status. Windows has Ctrl-C in place of any signal."""
        if WINDOWS:
            at_console(self.process, "press")
        else:
            self.process.send_signal(how)
        return self.process.wait(30)

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def restart(self):
        self.kill()
        return self.start()

    def get(self, path, headers=None):
        return _NO_PROXY.open(urllib.request.Request(self.url + path, headers=headers or {}))

    def get_json(self, path):
        with self.get(path) as response:
            return json.load(response)

    def metrics_text(self):
        """The server must have a `metrics_port`."""
        port = re.search(r"serving metrics.*port=(\d+)", self.log)[1]
        with _NO_PROXY.open(f"http://127.0.0.1:{port}/metrics") as response:
            return response.read().decode()

    def metrics(self):
        """Each sample's value, by its name and the values of its labels."""
        return {
            (sample.name, *sample.labels.values()): sample.value
            for family in text_string_to_metric_families(self.metrics_text())
            for sample in family.samples
        }

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
