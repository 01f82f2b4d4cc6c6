"""A finished match as it arrives from the server: its record, its positions, then its review."""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any, Self

from tablee_clients.sdk import Client, Refusal
from tablee_protocol.errors import ErrorCode
from tablee_protocol.messages.matches import Note, Replay, Review

POLL_SECONDS = 1


class FinishedMatch:
    def __init__(self, client: Client, first_page: dict[str, Any]) -> None:
        page = Replay.model_validate(first_page)
        assert page.record
        self.id, self.record, self.summary = page.match_id, page.record, page.summary
        self.positions = list(page.positions)
        """One more than there are moves, once all have come."""
        self.notes: list[Note] = []
        """One for each move reviewed so far."""
        self._client = client
        self._as_sent = first_page["record"]

    @classmethod
    async def open(cls, client: Client, match_id: str) -> Self:
        try:
            return cls(client, await client.request("replay", match_id=match_id))
        except Refusal as refusal:
            if refusal.field != "match_id":
                raise
            raise Refusal(ErrorCode.NO_SUCH_MATCH, refusal.message) from None

    async def fetch_the_rest(self) -> AsyncIterator[None]:
        """Yields whenever more has come. Raises `Refusal`."""
        while len(self.positions) <= len(self.record.moves):
            page = Replay.model_validate(await self._ask("replay", len(self.positions)))
            self.positions += page.positions
            yield
        while True:
            review = Review.model_validate(await self._ask("review", len(self.notes)))
            self.notes += review.notes
            yield
            if review.done:
                return
            await asyncio.sleep(POLL_SECONDS)

    def save_record(self, folder: Path) -> Path:
        """As the page names it. Raises `OSError`."""
        path = folder / f"tablee-{re.sub('[^0-9A-Za-z]', '', self.id)}.json"
        path.write_text(json.dumps(self._as_sent, ensure_ascii=False) + "\n", "utf-8")
        return path

    async def _ask(self, type: str, start: int) -> dict[str, Any]:
        while True:
            try:
                return await self._client.request(type, match_id=self.id, start=start)
            except Refusal as refusal:
                if refusal.code not in (ErrorCode.RATE_LIMITED, ErrorCode.UNAVAILABLE):
                    raise
                await asyncio.sleep(max(POLL_SECONDS, (refusal.retry_ms or 0) / 1000))
