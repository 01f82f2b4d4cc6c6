"""Real PostgreSQL and Valkey on loopback, and a wire to them that a test can cut."""

import contextlib
import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
from pathlib import Path

import asyncpg

from tests.harness.programs import program
from tests.harness.waiting import blocking_until

PASSWORD = "hush-hush"


def free_port():
    """Below the range that the system hands out, so that nothing takes it during a restart."""
    while True:
        port = 20_000 + int.from_bytes(os.urandom(2)) % 12_000
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


class Service:
    """Use it with `with`. Started again, it keeps its port and its folder."""

    def __init__(self):
        # Not under pytest's folder, which only its own user may enter.
        self.folder = Path(tempfile.mkdtemp(prefix="tablee-"))
        self.port, self.process, self.user = free_port(), None, {}

    def launch(self, command, ready):
        log = self.folder / "log"
        with log.open("w") as out:
            self.process = subprocess.Popen(
                command, stdout=out, stderr=out, cwd=self.folder, **self.user
            )
        blocking_until(lambda: ready in log.read_text() or not self.running, log.read_text)
        assert self.running, log.read_text()
        return self

    def revive(self):
        return self if self.running else self.start()

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)


class PostgresServer(Service):
    """Keyword arguments are its settings. `tls` is a certificate and its key."""

    def __init__(self, tls=None, **settings):
        initdb = program("initdb")
        super().__init__()
        if tls:
            cert, key = (shutil.copy(file, self.folder) for file in tls)
            settings |= {"ssl": "on", "ssl_cert_file": cert, "ssl_key_file": key}
            settings |= {"ssl_ca_file": cert}
        self.settings = {"lc_messages": "C", "unix_socket_directories": ""} | settings
        self._names = (f"tablee_{number}" for number in itertools.count())
        (self.folder / "password").write_text(PASSWORD)
        if os.geteuid() == 0:
            import pwd

            nobody = pwd.getpwnam("nobody")
            self.user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in (self.folder, *self.folder.iterdir()):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
        options = "-D data -U tablee -E UTF8 --locale=C -A scram-sha-256 --pwfile=password -N"
        made = subprocess.run(
            [initdb, *options.split()], cwd=self.folder, capture_output=True, **self.user
        )
        assert made.returncode == 0, made.stderr

    def start(self):
        settings = [f"--{name}={value}" for name, value in self.settings.items()]
        where = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port)]
        return self.launch([program("postgres"), *where, *settings], "ready to accept connections")

    def stop(self):
        """Without a checkpoint, as in a crash."""
        if self.running:
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()

    def url(self, name):
        return f"postgresql://tablee:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    @contextlib.contextmanager
    def database(self, *options):
        """The URL of an empty one. Each is hundreds of files, which are slow to delete later."""
        name = next(self._names)
        there = "--maintenance-db", self.url("postgres")
        subprocess.run([program("createdb"), *there, *options, name], check=True)
        try:
            yield self.url(name)
        finally:
            self.revive()
            subprocess.run([program("dropdb"), *there, "--force", name], check=True)


class ValkeyServer(Service):
    def __init__(self, tls=None):
        """With `tls`, a certificate and its key, it speaks nothing else."""
        self._command = [program("valkey-server"), "--bind", "127.0.0.1", "--save", ""]
        super().__init__()
        self._command += ["--requirepass", PASSWORD, "--port", "0" if tls else str(self.port)]
        if tls:
            self._command += ["--tls-port", str(self.port), "--tls-auth-clients", "no"]
            self._command += ["--tls-cert-file", tls[0], "--tls-key-file", tls[1]]

    def start(self):
        return self.launch(self._command, "Ready to accept")

    def stop(self):
        if self.running:
            self.process.kill()
            self.process.wait()

    @property
    def url(self):
        return f"redis://:{PASSWORD}@127.0.0.1:{self.port}"


async def query(url, sql, *arguments):
    connection = await asyncpg.connect(url)
    try:
        return [tuple(row) for row in await connection.fetch(sql, *arguments)]
    finally:
        await connection.close()


class TcpProxy:
    """Stands between one process and a service. It has threads, so that a test may block."""

    def __init__(self, service):
        self.state = "whole"
        """`cut` ends connections, and `silent` drops all that they carry."""
        self.answers_lost = 0
        self._to_lose = 0
        self._target = service.port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = set()
        threading.Thread(target=self._accept, daemon=True).start()

    def to(self, url):
        return url.replace(f":{self._target}", f":{self._listener.getsockname()[1]}")

    def cut(self):
        self.state = "cut"
        _hang_up(*self._sockets)

    def silence(self):
        self.state = "silent"

    def mend(self):
        if self.state == "silent":
            self.cut()
        self.state = "whole"

    def lose_an_answer(self):
        """PostgreSQL's next word that it has committed goes down with its connection."""
        self._to_lose = self.answers_lost + 1

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.cut()
        _hang_up(self._listener)
        self._listener.close()

    def _accept(self):
        with contextlib.suppress(OSError):
            while near := self._listener.accept()[0]:
                threading.Thread(target=self._join, args=(near,), daemon=True).start()

    def _join(self, near):
        target = "127.0.0.1", self._target
        with near, contextlib.suppress(OSError), socket.create_connection(target) as far:
            self._sockets |= {near, far}
            back = threading.Thread(target=self._carry, args=(far, near), daemon=True)
            back.start()
            self._carry(near, far)
            back.join()
            self._sockets -= {near, far}

    def _carry(self, source, sink):
        with contextlib.suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while (data := source.recv(65536)) and self.state != "cut":
                if self.answers_lost < self._to_lose and data.startswith(b"C\0\0\0\x0bCOMMIT"):
                    self.answers_lost += 1
                    break
                if self.state == "whole":
                    sink.sendall(data)
        _hang_up(source, sink)


def _hang_up(*sockets):
    for one in sockets:
        with contextlib.suppress(OSError):
            one.shutdown(socket.SHUT_RDWR)
