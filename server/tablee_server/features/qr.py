"""Draws links as QR codes, for clients that have no library to do it."""

import asyncio

import segno

from tablee_protocol.messages.identity import GetQr, Qr
from tablee_server.runtime.caller import Caller


class QrService:
    def __init__(self) -> None:
        self._one_at_a_time = asyncio.Lock()

    async def draw(self, caller: Caller, request: GetQr) -> Qr:
        """It takes milliseconds, so tables get their turn between any two."""
        async with self._one_at_a_time:
            await asyncio.sleep(0)
            # Choosing the best of the eight masks would take most of the time.
            matrix = segno.make_qr(request.text, error="M", mask=2).matrix
        return Qr(rows=tuple("".join(map(str, row)) for row in matrix))
