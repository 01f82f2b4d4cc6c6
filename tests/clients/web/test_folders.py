"""The order of the web client's folders, which is to JavaScript what import-linter is to Python."""

import graphlib
import posixpath
import re

import pytest

from tablee_clients.folders import WEB

LAYERS = ["sdk", "platform", "i18n", "ui", "session", "table", "games", "screens", "main"]
SOURCES = {
    path.relative_to(WEB).as_posix(): path.read_text("utf-8") for path in WEB.glob("*/**/*.js")
}


def imports(path, source, types=True):
    source = source if types else re.sub(r"/\*.*?\*/", "", source, flags=re.DOTALL)
    names = re.findall(r'(?:from |import ?\(?)"([^"]+)"', source)
    return [posixpath.normpath(f"{posixpath.dirname(path)}/{name}") for name in names]


def fault(path, target):
    here, there = (
        name.removeprefix("app/").removesuffix(".js").split("/") for name in (path, target)
    )
    if LAYERS.index(there[0]) > LAYERS.index(here[0]):
        return "imports from a later folder"
    if here[0] == "games" and len(here) > 2 and here[1] != "generic":
        own = there[:2] == here[:2] or there == ["table", "api"]
        return None if own else "is a game, and imports more than table/api.js"
    if len(there) > 2 and there[:2] != here[:2] and there[1] not in ("generic", "login"):
        return "imports a screen or a game, which are loaded when needed"
    return None


def test_each_folder_imports_only_from_those_before_it():
    faults = [
        f"{path} {found}: {target}"
        for path, source in SOURCES.items()
        for target in imports(path, source)
        if (found := fault(path, target))
    ]
    assert faults == []


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("sdk/room.js", 'import { t } from "../app/i18n/language.js";'),
        ("app/ui/frame.js", '/** @import { Session } from "../session/session.js" */'),
        ("app/games/devine/board.js", 'import {\n  h,\n} from "../../ui/dom.js";'),
        ("app/screens/home/screen.js", 'await import("../room/seats.js");'),
        ("app/games/catalog.js", 'import "./devine/game.js";'),
    ],
)
def test_a_wrong_import_is_found(path, source):
    assert all(fault(path, target) for target in imports(path, source)) and imports(path, source)


def test_no_modules_import_each_other_in_a_circle():
    graph = {path: imports(path, source, types=False) for path, source in SOURCES.items()}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(SOURCES)
