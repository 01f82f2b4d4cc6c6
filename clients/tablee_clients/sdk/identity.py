"""The tokens by which a client gets in. Whatever the server may have taken is stored first."""

import asyncio
import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tablee_clients.sdk.files import Tokens
from tablee_protocol.limits import TOKEN_SECRET_LENGTH


class Identity:
    """Other processes may share its file, and replace its token."""

    def __init__(
        self, page: str, file: Path | None, token: str | None, next_token: str | None
    ) -> None:
        """Raises `ValueError` for a file that can't be used."""
        self._page, self._file = page, file
        self._token, self._next = token, next_token
        self._player = ""
        self._kept = self._read()
        self._from_file = not token

    def candidates(self) -> Iterator[str]:
        """Each older one first: once that is refused, the newer is sure to have been committed."""
        tried = {None, ""}
        while token := next((token for token in self._known() if token not in tried), None):
            tried.add(token)
            yield token

    def start_afresh(self) -> None:
        self._token = self._next = None
        self._from_file = False

    def is_next(self, token: str) -> bool:
        return token in (self._next, self._kept[1])

    def next_token(self) -> str:
        """It stays the same until it is adopted, since an earlier try may yet be committed."""
        self._next = self._next or self._player + secrets.token_urlsafe(TOKEN_SECRET_LENGTH)
        return self._next

    async def store_next(self, token: str) -> str:
        """Gives the one that was stored already, if any. Raises `OSError` or `ValueError`."""
        if self._file:
            token = await asyncio.to_thread(self._write_next, self._file, token)
        self._next = token
        return token

    async def adopt(self, player: str, token: str) -> None:
        """The server has taken this one. Raises `OSError` if a new identity can't be stored."""
        newcomer = not self._player and token not in self._kept
        was_next = self.is_next(token)
        if was_next or (self._player and token != self._token):
            self._next = None
        self._player, self._token, self._kept = player, token, (None, None)
        if self._file and newcomer:
            await asyncio.to_thread(self._write, self._file, token, True)
        elif self._file and was_next:
            # The file has it either way.
            with suppress(OSError, ValueError):
                await asyncio.to_thread(self._write, self._file, token, False)

    def _known(self) -> Iterator[str | None]:
        yield from (self._token, self._next)
        if self._player or self._from_file:
            self._kept = self._read()
            # A replacement begins with its player's id, which tells it from someone else's token.
            yield from (token for token in self._kept if token and token.startswith(self._player))

    def _read(self) -> tuple[str | None, str | None]:
        kept = Tokens.load(self._file) if self._file else Tokens()
        return kept.tokens.get(self._page), kept.next_tokens.get(self._page)

    def _write(self, file: Path, token: str, over_any: bool) -> None:
        with Tokens.editing(file) as kept:
            self._promote(kept, token)
            if over_any:
                kept.tokens[self._page] = token

    def _write_next(self, file: Path, token: str) -> str:
        assert self._token
        with Tokens.editing(file) as kept:
            self._promote(kept, self._token)
            current = kept.tokens.setdefault(self._page, self._token)
            if current != self._token and not current.startswith(self._player):
                raise ValueError(f"{file} now holds another player, so nothing was replaced.")
            if not kept.next_tokens.get(self._page, "").startswith(self._player):
                kept.next_tokens[self._page] = token
            return kept.next_tokens[self._page]

    def _promote(self, kept: Tokens, token: str) -> None:
        if kept.next_tokens.get(self._page) == token:
            kept.tokens[self._page] = kept.next_tokens.pop(self._page)
