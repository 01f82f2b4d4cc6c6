"""Standard output and error through bounded queues, so that a blocked one never stops play."""

import io
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

import structlog

from tablee_server.runtime import metrics

log = structlog.get_logger(__name__)

QUEUE_BYTES = 1_000_000
PATIENCE_SECONDS = 0.01
"""How long a line is waited for while the stream flows, so that a crash keeps the last ones."""
EXIT_SECONDS = 0.3
RETRY_SECONDS = 0.05


class QueuedStream(io.TextIOBase):
    """A thread writes it to the real stream. What does not fit in the queue is dropped."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        # Beneath any buffer, whose lock Python would wait for when it exits.
        self._raw: Any = getattr(stream.buffer, "raw", stream.buffer)
        self._unfinished = ""
        self._queue: deque[bytes] = deque()
        self._size = self._dropped = 0
        self._changed = threading.Condition()
        threading.Thread(target=self._write_all, name="output", daemon=True).start()

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return self._stream.encoding

    def isatty(self) -> bool:
        return self._stream.isatty()

    def fileno(self) -> int:
        return self._stream.fileno()

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        with self._changed:
            self._unfinished += text
            if text.endswith("\n") or len(self._unfinished) > QUEUE_BYTES:
                self.flush()
        return len(text)

    def flush(self) -> None:
        with self._changed:
            text, self._unfinished = self._unfinished, ""
            if not text:
                return
            data = text.replace("\n", os.linesep).encode(self.encoding, "backslashreplace")
            if self._size + len(data) > QUEUE_BYTES:
                self._drop(data)
                return
            self._queue.append(data)
            self._size += len(data)
            self._changed.notify_all()
            if len(self._queue) == 1:
                self.drain(PATIENCE_SECONDS)

    def drain(self, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._queue, seconds)

    def _drop(self, data: bytes) -> None:
        lines = data.count(b"\n") or 1
        self._dropped += lines
        metrics.OUTPUT_DROPPED.inc(lines)

    def _write_all(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._queue)
            written = self._write(data := self._queue[0])
            with self._changed:
                self._size -= len(self._queue.popleft())
                self._changed.notify_all()
                if not written:
                    self._drop(data)
                if self._queue or not written:
                    continue
                dropped, self._dropped = self._dropped, 0
            if dropped:
                log.warning("output was blocked, so some was dropped", lines=dropped)

    def _write(self, data: bytes) -> bool:
        try:
            while data:
                if (count := self._raw.write(data)) is None:
                    time.sleep(RETRY_SECONDS)
                data = data[count or 0 :]
        except (OSError, ValueError):
            return False
        return True


@contextmanager
def queued_output() -> Iterator[None]:
    """Enter it before anything opens a file, which would take the number of a closed stream."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    with os.fdopen(descriptor, "w", encoding="utf-8") as nowhere:
        real = sys.stdout, sys.stderr
        queued = [QueuedStream(stream or nowhere) for stream in real]
        sys.stdout, sys.stderr = queued
        try:
            yield
        finally:
            for stream in queued:
                stream.flush()
                stream.drain(EXIT_SECONDS)
            sys.stdout, sys.stderr = real
