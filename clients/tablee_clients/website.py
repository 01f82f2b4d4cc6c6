"""Gathers the web client and the games' folders into the files that a server serves."""

import base64
import hashlib
import json
import logging
import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from itertools import count
from typing import Any

from rjsmin import jsmin

from tablee_clients.catalogs import Phrases, catalog, languages, plural_rules
from tablee_clients.folders import DEVINE, FORTY_NINE_THREE, WEB, game_folders
from tablee_protocol.games import GameTypes

log = logging.getLogger(__name__)

Files = dict[str, bytes]

_IMPORT = re.compile(rb"""^(?:import|export)\s(?:[^;"']*?\sfrom\s*)?["'](\.[^"']+)["']""", re.M)
_LAZY = re.compile(r"app/(screens/[^/]+/screen|games/[^/]+/game|session/session)\.js")
_NOT_SERVED = re.compile(r"\..*|__pycache__|node_modules|locales|.*\.(ts|py)")
_MAIN, _STYLES = "app/main.js", "app/styles.css"
_APART = "tournament", "console"
"""The screens that load their own styles, and their own section of the page's words."""
_CONSOLE = "app/screens/console/"


@dataclass(frozen=True)
class Website:
    build: str
    """Changes with any of the files."""
    index: bytes
    console: bytes
    """The operator's page."""
    script_hashes: tuple[str, ...]
    """Of the scripts that are written in those two."""
    versioned: Files
    """To be served under `app/BUILD/`, and kept for good."""
    unversioned: Files
    """At addresses that stay: the SDK, the manifest and its icons."""


def website(games: Mapping[str, GameTypes], web: Traversable = WEB) -> Website:
    """`games` are those that the server offers, by id."""
    own, words = dict(_files(web)), languages(web)
    served = re.compile(r"sdk/.*\.js|app/(?!games/(?!generic/)[^/]+/).*\.js")
    files = {path: content for path, content in own.items() if served.fullmatch(path)}
    ours = set(files)
    files[_STYLES] = re.sub(
        rb'@import "(.*)";', lambda found: own[f"app/{found[1].decode()}"], own[_STYLES]
    )

    for stray in game_folders().keys() - games.keys():
        log.warning("The tablee.web entry point %r is not the id of a game.", stray)
    listed: dict[str, dict[str, Any]] = {}
    words_by_game: dict[str, dict[str, Phrases]] = {}
    for game, types in games.items():
        name = _folder_name(game, {"generic", *(other["folder"] for other in listed.values())})
        brought, words_by_game[game] = _read_game(game)
        if words_by_game[game]:
            brought |= _catalogs(words_by_game[game], words)
        files |= {f"app/games/{name}/{path}": content for path, content in brought.items()}
        if game_folders().get(game) in (DEVINE, FORTY_NINE_THREE):
            ours |= {f"app/games/{name}/{path}" for path in brought if path.endswith(".js")}
        listed[game] = {
            "folder": name,
            "styles": [path for path in brought if path.endswith(".css")],
            "art": "art.svg" in brought,
            "words": bool(words_by_game[game]),
            "board": "game.js" in brought,
            "open_view": types.open_view is not None,
        }
    # A game's title is shown in lists before the rest of its words is loaded.
    for language, phrases in words.items():
        titles = {
            game: catalog(found, language).text("title") for game, found in words_by_game.items()
        }
        phrases |= {f"titles.{game}": title for game, title in titles.items() if title}
    for section in None, *_APART:
        folder = f"app/screens/{section}/" if section else ""
        part = {
            language: {key: text for key, text in phrases.items() if _section(key) == section}
            for language, phrases in words.items()
        }
        files |= {folder + path: content for path, content in _catalogs(part, words).items()}
        if section:
            files[f"{folder}style.css"] = own[f"{folder}style.css"]

    build = hashlib.sha256(repr((own, files, listed)).encode()).hexdigest()[:12]
    first = _imported(_MAIN, files)
    contents = {
        "build": build,
        "languages": {language: _before_loading(words, language) for language in words},
        "games": listed,
        "imports": {
            path: [needed for needed in _imported(path, files) if needed not in (path, *first)]
            for path in filter(_LAZY.fullmatch, files)
        },
    }
    # A browser hashes a script as it has parsed it, which is with bare line feeds.
    boot = own["boot.js"].decode().replace("\r\n", "\n")
    digest = base64.b64encode(hashlib.sha256(boot.encode()).digest()).decode()

    def page(main: str, *styles: str) -> bytes:
        first, *imported = (f"app/{build}/{path}" for path in _imported(main, files))
        scripts = [
            f'<script type="application/json" id="contents">{_json(contents).decode()}</script>',
            f"<script>{boot}</script>",
            *(f'<link rel="stylesheet" href="app/{build}/{path}" data-needed>' for path in styles),
            f'<script type="module" src="{first}" data-needed></script>',
            *(f'<link rel="modulepreload" href="{path}">' for path in imported),
        ]
        html = own["index.html"].replace(b"<!-- art -->", own["app/ui/art.svg"])
        return html.replace(b"<!-- scripts -->", "\n".join(scripts).encode())

    index = page(_MAIN, _STYLES)
    # With the manifest, the console on a phone's home screen would open the games.
    console = page(f"{_CONSOLE}main.js", _STYLES, f"{_CONSOLE}style.css")
    console = re.sub(
        rb'<link rel="manifest".*?>', b'<meta name="robots" content="none" />', console
    )
    staying = re.compile(r"sdk/.*\.js|icons/.*|manifest\.webmanifest")
    unversioned = {path: content for path, content in own.items() if staying.fullmatch(path)}
    # Only scripts that a test has compared with their source: jsmin misreads nested templates.
    files |= {path: jsmin(files[path]) for path in ours}
    return Website(build, index, console, (f"sha256-{digest}",), files, unversioned)


def _section(key: str) -> str | None:
    """None for the words that every page loads."""
    return section if (section := key.partition(".")[0]) in _APART else None


def _read_game(game: str) -> tuple[Files, dict[str, Phrases]]:
    folder = game_folders().get(game)
    try:
        return (dict(_files(folder)), languages(folder)) if folder else ({}, {})
    except OSError as error:
        log.warning("Skipped the folder of the game %r: %s", game, error)
        return {}, {}


def _files(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if _NOT_SERVED.fullmatch(entry.name):
            continue
        if entry.is_dir():
            yield from _files(entry, f"{prefix}{entry.name}/")
        elif entry.is_file():
            yield prefix + entry.name, entry.read_bytes()


def _folder_name(game: str, taken: set[str]) -> str:
    """It is also part of a CSS class: 49.3's is `49-3`."""
    stem = re.sub(r"[^A-Za-z0-9_-]", "-", game)
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if name not in taken)


def _catalogs(found: dict[str, Phrases], page: dict[str, Phrases]) -> Files:
    """A file for each language of the page, less what only the terminal says."""
    shown = {
        language: {key: text for key, text in phrases.items() if not key.startswith("terminal.")}
        for language, phrases in found.items()
    }
    return {
        f"locales/{language}.json": _json(
            {"plurals": plural_rules(page, language), **vars(catalog(shown, language))}
        )
        for language in page
    }


def _before_loading(words: dict[str, Phrases], language: str) -> dict[str, Any]:
    """What the page must know of a language without loading it."""
    own = catalog(words, language)
    keys = [key for key in own.english | own.phrases if key.startswith("boot.")]
    return {
        "name": own.phrases.get("language.name", language),
        "boot": {key.removeprefix("boot."): own.text(key) for key in keys},
    }


def _imported(path: str, files: Files) -> list[str]:
    """A module and all that it imports. It only saves round trips: what it misses loads too."""
    found = [path]
    for module in found:
        for name in _IMPORT.findall(files[module]):
            target = posixpath.normpath(f"{posixpath.dirname(module)}/{name.decode('latin-1')}")
            if target not in files:
                log.warning("%s imports %s, which does not exist.", module, name.decode("latin-1"))
            elif target.endswith("js") and target not in found:
                found.append(target)
    return found


def _json(value: object) -> bytes:
    """Safe inside a `<script>`."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text.replace("<", "\\u003c").encode(errors="replace")
