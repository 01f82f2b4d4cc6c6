"""Finds the bot that a command line names: built in, `file.py:function` or `module:function`."""

import inspect
import os
import sys
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from tablee_engine.arena.calling import BotError, own_traceback
from tablee_engine.arena.folders import Folder
from tablee_engine.catalog import bots_of
from tablee_engine.game import AnyGame, Bot, at_random

_folder = cache(Folder)


def find_bot(game: AnyGame | None, name: str) -> Bot:
    """Raises `BotError`. A game that is not installed has no bot of its own but `random`."""
    built_in = bots_of(game) if game else {"random": at_random}
    if name in built_in:
        return built_in[name]
    # The last colon, since a path on Windows has one after its drive.
    source, _, function = name.rpartition(":")
    if source and function.isidentifier():
        return _load_function(Path.cwd(), source, function)
    if _is_file(name.rstrip(":")):
        raise BotError(f"Name the function too, as in {name.rstrip(':')}:choose.")
    raise BotError(
        f"{game.id if game else 'That game is not installed here, so it'} has no bot {name!r}. "
        f"Use file.py:function, module:function or any of: {', '.join(built_in)}."
    )


@cache
def _load_function(current: Path, source: str, name: str) -> Bot:
    file = (current / os.path.expanduser(source)).resolve() if _is_file(source) else None  # noqa: PTH111
    if file and not os.path.isfile(file):  # noqa: PTH113
        raise BotError(f"There is no file {file}.")
    folder = _folder(file.parent if file else current.resolve())
    try:
        with folder.entered():
            module = _run(file) if file else import_module(source)
            function = getattr(module, name, None)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        if isinstance(error, ModuleNotFoundError) and f"{source}.".startswith(f"{error.name}."):
            raise BotError(f"No module {source} is installed, or is in {current}.") from None
        relative = file and isinstance(error, ImportError) and "relative import" in str(error)
        hint = (
            f" Name it as a module, as in package.{Path(source).stem}:{name}." if relative else ""
        )
        raise BotError(f"{source} could not be loaded.{hint}\n{own_traceback(error)}") from None
    if not callable(function):
        raise BotError(f"{getattr(module, '__file__', None) or source} has no function {name}.")
    _check_shape(function, f"{source}:{name}")

    def bot(knowledge: Any, legal: Sequence[Any], rng: Random) -> Any:
        with folder.entered():
            return function(knowledge, legal, rng)

    return bot


def _is_file(source: str) -> bool:
    return source.lower().endswith(".py") or "/" in source or "\\" in source


def _run(file: Path) -> ModuleType:
    """Under the name that its neighbours would import it by, unless another module has that."""
    name = file.stem.replace(".", "_")
    while name in sys.modules or name in sys.stdlib_module_names:
        if getattr(sys.modules.get(name), "__file__", None) == str(file):
            return sys.modules[name]
        name += "_"
    loader = SourceFileLoader(name, str(file))
    spec = spec_from_file_location(name, file, loader=loader)
    assert spec
    # Dataclasses and pickle look a class's module up by its name.
    module = sys.modules[name] = module_from_spec(spec)
    try:
        loader.exec_module(module)
    except BaseException:
        del sys.modules[name]
        raise
    return module


def _check_shape(function: Bot, name: str) -> None:
    if inspect.iscoroutinefunction(function):
        raise BotError(f"{name} is async. Write it with a plain def.")
    try:
        inspect.signature(function).bind("knowledge", "legal", "rng")
    except TypeError:
        raise BotError(f"{name} must take three arguments: knowledge, legal, rng.") from None
    except ValueError:
        # A compiled function may not tell its arguments.
        pass
