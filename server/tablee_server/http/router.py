"""Routes each HTTP request to a page, the players' WebSocket or the operator's."""

from collections.abc import Callable

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from tablee_protocol.codecs import CODECS, JSON
from tablee_protocol.errors import CloseCode, ErrorCode, Refusal
from tablee_protocol.messages.envelope import Error
from tablee_server.api.sessions import Sessions
from tablee_server.http.pages import Pages, redirect
from tablee_server.runtime import metrics
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.occasional import OccasionalWarning
from tablee_server.transport.addresses import Addresses
from tablee_server.transport.connection import POLICY_VIOLATION, Connection, Receiver
from tablee_server.transport.http_connection import HttpConnection

Admit = Callable[[Connection, str, Headers], Receiver]
"""Given a connection, its address and its headers. Raises `Refusal`."""

_CLOSE_CODES: dict[str, int] = {
    ErrorCode.NOT_ALLOWED: CloseCode.FOREIGN_ORIGIN,
    ErrorCode.RATE_LIMITED: CloseCode.TOO_MANY_CONNECTIONS,
}


class HttpRouter:
    def __init__(
        self,
        pages: Pages,
        sessions: Sessions,
        addresses: Addresses,
        base_path: str,
        clock: Clock,
        admit_operator: Admit | None = None,
    ) -> None:
        self._pages = pages
        self._sessions = sessions
        self._addresses = addresses
        self._base_path = base_path
        self._admit_operator = admit_operator
        self._foreign_origin = OccasionalWarning(
            "a page was refused for its origin",
            clock,
            advice="If that site is yours, add it with --origin, or have your proxy pass on Host.",
        )

    def __call__(self, http: HttpConnection, request: Request) -> Response | None:
        path, base = request.path.partition("?")[0], self._base_path
        if base and path == base:
            return redirect(f"{base}/")
        if path.startswith(f"{base}/"):
            path = path.removeprefix(base)
        if path == "/ws":
            return self._open(http, request, None)
        if path == "/admin" and self._admit_operator:
            return self._open(http, request, self._admit_operator)
        if path == "/console/" and self._admit_operator:
            return redirect("../console")
        if path.startswith("/%23"):
            # Some mail and chat programs escape a link's `#`.
            return redirect(f"./{'../' * (path.count('/') - 1)}#{path.removeprefix('/%23')}")
        allowed = self._addresses.allows_origin(http.peer, request.headers)
        return self._pages.respond(path, request, allowed)

    def _open(self, http: HttpConnection, request: Request, admit: Admit | None) -> Response | None:
        connection = http.upgrade(request)
        if isinstance(connection, Response):
            return connection
        codec = CODECS.get(connection.subprotocol or "", JSON)
        address = connection.address = self._addresses.client(connection.peer, request.headers)
        try:
            if admit and not self._addresses.is_own_origin(connection.peer, request.headers):
                raise Refusal(ErrorCode.NOT_ALLOWED, "Only this server's own console may connect.")
            if not self._addresses.allows_origin(connection.peer, request.headers):
                origin, host = (
                    ",".join(request.headers.get_all(h))[:200] for h in ("Origin", "Host")
                )
                self._foreign_origin(origin=origin, host=host)
                message = "Pages of this origin may not connect. The operator can use --origin."
                raise Refusal(ErrorCode.NOT_ALLOWED, message)
            if admit:
                connection.receiver = admit(connection, address, request.headers)
            else:
                local = self._addresses.is_local(connection.peer, request.headers)
                connection.receiver = self._sessions.open(connection, codec, address, local)
        except Refusal as refusal:
            # A browser can't read the status of a refused handshake: accept, explain, and close.
            metrics.REFUSALS.labels(refusal.code).inc()
            connection.send(codec.encode(Error.of(refusal).answering(None)), codec.binary)
            connection.close(_CLOSE_CODES.get(refusal.code, POLICY_VIOLATION), refusal.message)
        return None
