"""What Prometheus can be told."""

from collections.abc import Iterator
from contextlib import contextmanager

import structlog
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    start_http_server,
)

from tablee_server.runtime.errors import CannotStart

log = structlog.get_logger(__name__)

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

CONNECTIONS = Gauge("tablee_connections", "Open WebSockets.", registry=REGISTRY)
ROOMS = Gauge("tablee_rooms", "Rooms in memory.", registry=REGISTRY)
TASKS = Gauge("tablee_tasks", "Tasks running in the background.", registry=REGISTRY)
MOVES = Counter("tablee_moves", "Moves committed.", registry=REGISTRY)
MATCHES = Counter("tablee_matches", "Matches finished.", ["game"], registry=REGISTRY)
MATCHES_IN_PLAY = Gauge(
    "tablee_matches_in_play", "Unfinished matches in memory.", ["game"], registry=REGISTRY
)
QUEUE_LENGTH = Gauge(
    "tablee_queue_length", "Players waiting for a quick match.", ["game"], registry=REGISTRY
)
OPEN_REPORTS = Gauge("tablee_open_reports", "Reports that await an operator.", registry=REGISTRY)
REFUSALS = Counter("tablee_refusals", "Requests refused.", ["code"], registry=REGISTRY)
DROPPED = Counter("tablee_dropped", "Connections cut by the server.", ["why"], registry=REGISTRY)
HURRIED = Counter(
    "tablee_hurried_bots", "Moves that a hard bot made without thinking.", registry=REGISTRY
)
SLOWED = Counter(
    "tablee_slowed_seconds", "Time that addresses waited for their turn.", registry=REGISTRY
)
OUTPUT_DROPPED = Counter(
    "tablee_dropped_lines", "Lines of output that could not be written.", registry=REGISTRY
)
COMMIT_TIME = Histogram(
    "tablee_commit_seconds",
    "Time to commit a group of writes.",
    buckets=_SECONDS,
    registry=REGISTRY,
)
LOOP_LAG = Histogram(
    "tablee_loop_lag_seconds", "How late the event loop runs.", buckets=_SECONDS, registry=REGISTRY
)


@contextmanager
def served(host: str, port: int) -> Iterator[None]:
    """On a port of their own, so that no proxy makes them public by mistake."""
    try:
        server, _ = start_http_server(port, host, REGISTRY)
    except (OSError, ValueError) as error:
        advice = "Change metrics_host or metrics_port."
        raise CannotStart(f"Can't serve metrics on {host}:{port} ({error}). {advice}") from None
    log.info("serving metrics", host=host, port=server.server_port)
    # Its thread is a daemon, and `shutdown` would take up to half a second of the way out.
    with server.socket:
        yield
