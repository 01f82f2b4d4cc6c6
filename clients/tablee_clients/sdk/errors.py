"""How a request fails when the server gives no refusal."""

from tablee_protocol.errors import Refusal


class Disconnected(ConnectionError):
    """The server can't be reached, or the connection has ended for good."""

    def __init__(
        self, message: str, code: int | None = None, refusal: Refusal | None = None
    ) -> None:
        super().__init__(message)
        self.code = code
        """The WebSocket close code, if the server gave one."""
        self.refusal = refusal
        """What the server said as it closed, such as a ban's end."""
