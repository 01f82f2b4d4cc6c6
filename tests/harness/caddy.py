"""The committed Caddyfile, in the real Caddy, on loopback."""

import contextlib
import os
import socket
import ssl
import subprocess
import urllib.request

from tests.harness.paths import ROOT
from tests.harness.programs import program
from tests.harness.waiting import blocking_until

CADDYFILE = ROOT / "server/deploy/Caddyfile"


def free_ports(count):
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports


class Caddy:
    """Its certificates come from its own issuer, so it asks nothing of anyone."""

    def __init__(self, folder, tls, **variables):
        http, https = free_ports(2)
        options = f"default_bind 127.0.0.1\nhttp_port {http}\nhttps_port {https}\nlocal_certs"
        self.url = f"https://localhost:{https}/" if tls else f"http://127.0.0.1:{http}/"
        self.ws = self.url.replace("http", "ws", 1) + "ws"
        self.tls = None
        self._root = folder / "caddy/pki/authorities/local/root.crt" if tls else None
        self._log = folder / "caddy.log"
        env = {"PATH": os.environ["PATH"], **variables, "CADDY_OPTIONS": options}
        env |= {"DOMAIN": "localhost" if tls else f":{http}"}
        env |= dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [program("caddy"), "run", "--config", CADDYFILE], env=env, stderr=log
            )

    def wait_until_ready(self):
        def answers():
            assert self.process.poll() is None, self._log.read_text()
            with contextlib.suppress(OSError):
                self.tls = self._root and ssl.create_default_context(cafile=self._root)
                return self.get("healthz")

        blocking_until(answers, self._log.read_text)
        return self

    def get(self, path):
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=self.tls)
        with urllib.request.build_opener(*handlers).open(self.url + path) as response:
            return response.read()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
