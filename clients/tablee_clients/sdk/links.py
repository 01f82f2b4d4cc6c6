"""What follows the `#` of a link, read as people paste it. `web/sdk/links.js` does the same."""

import re
from dataclasses import dataclass, field
from urllib.parse import unquote

from tablee_protocol.text import clean, is_code, tidy_code

# SCREEN is also a room's code, so a name that stands alone must be in lower case.
_SCREEN = re.compile(
    r"(?i:(watch|screen|replay|quick|me|tournament|standings|daily)(?:/|%2F)+(?=[\w%-]))"
    r"|(watch|screen|replay|quick|me|tournament|standings|daily|leaderboard)\b"
)
_CODE = re.compile(r"(?:[A-Za-z0-9][\s\-\u2010-\u2015]*){5}[A-Za-z0-9](?![A-Za-z0-9])")
_WORD = re.compile(r"[^\s/?&#<>\"`\])»”]*")
_PUNCTUATION = ".,;:!'’…*"
_NO_ROOM = {
    "replay": "That link leads to a replay, and not to a room.",
    "quick": "That link leads to a quick match, and not to a room. Use quick_match.",
    "me": "That link leads to a player's profile, and not to a room.",
    "leaderboard": "That link leads to the leaderboard, and not to a room.",
    "tournament": "That link leads to a tournament, and not to a room. Use join_tournament.",
    "standings": "That link leads to a tournament, and not to a room. Use join_tournament.",
    "daily": "That link leads to the deal of the day, and not to a room. Use daily.",
}
_AT_A_TABLE = ("room", "watch", "screen")
_AT_A_TOURNAMENT = ("tournament", "standings")


@dataclass(frozen=True)
class Target:
    """Where a link leads within its server."""

    screen: str = "home"
    """`home`, `room`, `watch`, `screen`, `replay`, `quick`, `me`, `leaderboard`, `tournament`,
    `standings` or `daily`."""
    argument: str = field(default="", repr=False)
    """A room's or a tournament's code, a match's id, a game's id or a player's token."""

    @classmethod
    def parse(cls, fragment: str) -> "Target":
        text = clean(fragment).lstrip("#/ ")
        named = _SCREEN.match(text)
        screen = (named[1] or named[2]).lower() if named else "room"
        rest = text[named.end() :] if named else text
        word = _WORD.match(rest)
        argument = _decoded(word[0].rstrip(_PUNCTUATION)) if word else ""
        if screen in _AT_A_TABLE + _AT_A_TOURNAMENT:
            code = _CODE.match(_decoded(rest))
            argument = tidy_code(code[0] if code else argument)[:64]
        elif screen in ("replay", "me"):
            argument = re.split(r"[^\w-]", argument, flags=re.ASCII)[0]
        return cls("home" if screen == "room" and not argument else screen, argument)

    @property
    def room(self) -> str | None:
        return self.argument if self.screen in _AT_A_TABLE and is_code(self.argument) else None

    @property
    def tournament(self) -> str | None:
        return self.argument if self.screen in _AT_A_TOURNAMENT and is_code(self.argument) else None

    @property
    def watch(self) -> bool:
        return self.screen in ("watch", "screen", "standings")

    @property
    def why_no_room(self) -> str:
        if self.screen in _NO_ROOM:
            return _NO_ROOM[self.screen]
        if self.argument:
            return f"{self.argument!r} is not a room's code, which has 6 letters and digits."
        return "Give a room's code, or connect with a link that ends in #CODE."

    @property
    def why_no_tournament(self) -> str:
        if self.screen in _AT_A_TOURNAMENT and self.argument:
            return f"{self.argument!r} is not a tournament's code, which has 6 letters and digits."
        return "Give a tournament's code, or a link that ends in #tournament/CODE."


def split_link(typed: str) -> tuple[str, Target]:
    """A link's server and its target, without the words and the punctuation around it."""
    text = clean(re.sub(r"\s", " ", typed))
    url = re.search(r"(?i)\b(?:https?|wss?)://", text)
    text = text[url.start() :] if url else text
    server, *fragment = re.split("#" if "#" in text else "%23", text, maxsplit=1)
    # A path may have a space in it.
    if url and not (url.start() == 0 and fragment and server.endswith("/")):
        server, *words = re.split(r"[ <>\"`»”]", server, maxsplit=1)
        fragment = [] if "".join(words).strip() else fragment
    server = server.lstrip(" <\"'`(«“").rstrip(" >\"'`)»”.,;!’…")
    return server, Target.parse("".join(fragment))


def _decoded(text: str) -> str:
    """A link that was cut short is read as it stands."""
    try:
        return unquote(text, errors="strict")
    except UnicodeDecodeError:
        return text
