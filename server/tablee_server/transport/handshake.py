"""The opening handshake of a WebSocket, which chooses its codec."""

from collections.abc import Sequence

from websockets.exceptions import NegotiationError
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from tablee_protocol.codecs import CODECS


class Handshake(ServerProtocol):
    def select_subprotocol(self, subprotocols: Sequence[Subprotocol]) -> Subprotocol | None:
        """The client's first choice; one that offers none gets JSON."""
        chosen = next((offered for offered in subprotocols if offered in CODECS), None)
        if subprotocols and chosen is None:
            raise NegotiationError(f"offer one of these subprotocols, or none: {', '.join(CODECS)}")
        return chosen
