"""Draws links as QR codes, for clients that have no library to do it."""

import segno

from tablee_protocol.messages.identity import GetQr, Qr
from tablee_server.runtime.budget import current_budget
from tablee_server.runtime.caller import Caller


class QrService:
    async def draw(self, caller: Caller, request: GetQr) -> Qr:
        """It takes milliseconds, so tables get their turn between any two."""
        await current_budget().turn()
        # Choosing the best of the eight masks would take most of the time.
        matrix = segno.make_qr(request.text, error="M", mask=2).matrix
        return Qr(rows=tuple("".join(map(str, row)) for row in matrix))
