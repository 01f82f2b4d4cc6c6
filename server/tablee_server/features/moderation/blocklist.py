"""The words that names and chat may not contain, and the names that nobody may take."""

from collections.abc import Sequence

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_server.db.database import Statement
from tablee_server.features.moderation.cache import ModerationCache
from tablee_server.features.moderation.mutes import MuteService
from tablee_server.features.moderation.store import (
    Blocked,
    ModerationStore,
    blocking,
    releasing,
    unblocking,
)
from tablee_server.features.moderation.words import WordList, name_key, parse_word

MOST_BLOCKED = 5000
RESERVED_NAMES = (
    *("Admin", "Administrator", "Administrateur", "Administratrice"),
    *("Moderator", "Modérateur", "Modératrice", "Operator", "Opérateur", "Opératrice"),
    *("Server", "Serveur", "System", "Système", "Tablée"),
)
"""They would pass for the server's own voice."""


class BlocklistService:
    def __init__(self, store: ModerationStore, cache: ModerationCache, mutes: MuteService) -> None:
        self._store, self._cache, self._mutes = store, cache, mutes
        self._entries: list[Blocked] = []
        self._list = WordList(names=RESERVED_NAMES)
        cache.loaders.append(self._load)

    async def block(self, texts: Sequence[str], whole_name: bool, *also: Statement) -> None:
        entries = [Blocked(_key(text, whole_name), whole_name, text) for text in texts]
        if len({(e.key, e.whole_name) for e in (*self._entries, *entries)}) > MOST_BLOCKED:
            message = f"The list holds {MOST_BLOCKED:,} words and names at most. Unblock some."
            raise Refusal(ErrorCode.BAD_REQUEST, message)
        await self._cache.write(*blocking(entries), *also)

    async def unblock(self, text: str, whole_name: bool, *also: Statement) -> None:
        """The word if it is one, or else the name, whether that is blocked or held."""
        listed = {(entry.key, entry.whole_name) for entry in await self._store.blocked()}
        word, name = parse_word(text).key, name_key(text)
        if not whole_name and (word, False) in listed:
            await self._cache.write(unblocking(word, False), *also)
        elif (name, True) in listed or await self._store.holds_on((name,) * 4, ""):
            await self._cache.write(unblocking(name, True), releasing(name), *also)
        else:
            raise Refusal(ErrorCode.BAD_REQUEST, "That is not on the list of what is blocked.")

    def refuses_name(self, name: str) -> bool:
        return self._list.refuses_name(name)

    def require_may_write(self, player: str, text: str, field: str) -> None:
        """For any free text that other players will read."""
        self._mutes.require_not_muted(player, field)
        if self._list.refuses(text):
            message = "That has a word that this server does not allow. Say it another way."
            raise Refusal(ErrorCode.WORD_REFUSED, message, field)

    async def _load(self) -> None:
        if (entries := await self._store.blocked()) != self._entries:
            names = (entry.text for entry in entries if entry.whole_name)
            words = (entry.text for entry in entries if not entry.whole_name)
            self._entries, self._list = entries, WordList(words, (*RESERVED_NAMES, *names))


def _key(text: str, whole_name: bool) -> str:
    if whole_name:
        return name_key(text)
    if not (word := parse_word(text)).spelling.letters:
        raise Refusal(ErrorCode.BAD_REQUEST, f'"{text}" has no letter, so it is no word to block.')
    if "*" in text.strip("*"):
        raise Refusal(ErrorCode.BAD_REQUEST, f'In "{text}", a * can only be at either end.')
    return word.key
