"""The processes in which bots think. They can be stopped in mid-thought, and never outlive us."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor


def start_workers(count: int) -> ProcessPoolExecutor:
    # Spawned everywhere, so that a bot behaves on Linux as it does on Windows.
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _begin)


def stop_workers(pool: ProcessPoolExecutor) -> None:
    """A command has one pool at a time, so all of this process's children are its workers."""
    for worker in multiprocessing.active_children():
        worker.kill()
    pool.shutdown(wait=False)


def _begin() -> None:
    # Ctrl-C reaches the workers too, but it is for the command to stop them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
