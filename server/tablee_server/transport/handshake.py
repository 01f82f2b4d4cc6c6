"""Reading the HTTP request with which a socket begins."""

from collections.abc import Sequence

from websockets.exceptions import NegotiationError
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from tablee_protocol.codecs import CODECS

HEADER_BYTES = 32_768


class Handshake(ServerProtocol):
    _bytes_read = 0
    _not_http = False

    def receive_data(self, data: bytes | bytearray) -> None:
        # A browser that tries https first falls back to http only once it has an answer.
        self._not_http |= self._bytes_read == 0 and not data[:1].isalpha()
        super().receive_data(data)

    def first_request(self, just_read: int) -> Request | Response | None:
        """The request once it is whole, or the response to one that can't be read."""
        self._bytes_read += just_read
        for event in self.events_received():
            if isinstance(event, Request):
                return event
        if self.handshake_exc or self._not_http or self._bytes_read > HEADER_BYTES:
            return self.reject(400, "Send a GET or a HEAD, with no body and short headers.\n")
        return None

    def select_subprotocol(self, subprotocols: Sequence[Subprotocol]) -> Subprotocol | None:
        """The client's first choice; one that offers none gets JSON."""
        chosen = next((offered for offered in subprotocols if offered in CODECS), None)
        if subprotocols and chosen is None:
            raise NegotiationError(f"offer one of these subprotocols, or none: {', '.join(CODECS)}")
        return chosen
