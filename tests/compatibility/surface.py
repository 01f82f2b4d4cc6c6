"""Describes what programs can call, as plain data. Run as a script, it prints all of that."""

import ast
import enum
import importlib
import inspect
import json
import logging
import pkgutil
import typing
from importlib.metadata import distribution

import pydantic
import typer

EXPORTING = ("tablee_engine", "tablee_engine.testing", "tablee_clients.sdk", "tablee.testing")
REQUIRED = "required"


def public_names():
    """Each as `module:name`: all that the protocol defines, and what the other modules export."""
    protocol = importlib.import_module("tablee_protocol")
    for found in pkgutil.walk_packages(protocol.__path__, "tablee_protocol."):
        module = importlib.import_module(found.name)
        for name in _defined(ast.parse(inspect.getsource(module))):
            if not isinstance(getattr(module, name), typing.TypeVar | logging.Logger):
                yield f"{found.name}:{name}"
    for exporting in EXPORTING:
        yield from (f"{exporting}:{name}" for name in importlib.import_module(exporting).__all__)


def describe_name(name):
    """None if it is gone."""
    try:
        return describe(pkgutil.resolve_name(name))
    except (ImportError, AttributeError):
        return None


def describe(thing):
    if isinstance(thing, enum.Enum):
        return {"value": thing.value}
    if isinstance(thing, str | int):
        return {"value": thing}
    if isinstance(thing, dict):
        return {"members": {str(key): {} for key in thing}}
    if inspect.isclass(thing):
        return _describe_class(thing)
    if inspect.isfunction(thing) or inspect.ismethod(thing):
        return {"parameters": _parameters(thing), "awaited": inspect.iscoroutinefunction(thing)}
    return {}


def describe_command(command):
    """A flag is a parameter by keyword, and an argument one by position."""
    parameters = []
    for given in command.params:
        flag = given.param_type_name == "option"
        parameters += (
            {
                "name": name if flag else f"argument {len(parameters) + 1}",
                "kind": "KEYWORD_ONLY" if flag else "POSITIONAL_ONLY",
                "default": REQUIRED if given.required else _default(given.default),
                "takes": [given.nargs, given.multiple, flag and given.is_flag],
            }
            for name in given.opts
        )
    below = getattr(command, "commands", {})
    members = {name: describe_command(subcommand) for name, subcommand in below.items()}
    return {"parameters": parameters, "members": members}


def command_line():
    (script,) = distribution("tablee").entry_points.select(group="console_scripts", name="tablee")
    return describe_command(typer.main.get_command(importlib.import_module(script.module).app))


def entry_points():
    return sorted(f"{entry.group} {entry.name}" for entry in distribution("tablee").entry_points)


def _describe_class(kind):
    ours = [base for base in kind.__mro__ if not _foreign(base)]
    names = {name for base in ours for name in _attributes(base)} - {"model_config"}
    described = {
        "members": {name: describe(getattr(kind, name, None)) for name in sorted(names)},
        "bases": [base.__name__ for base in kind.__mro__ if base.__module__ == "builtins"],
        "abstract": sorted(getattr(kind, "__abstractmethods__", ())),
        "unpacks_to": list(getattr(kind, "_fields", ())),
    }
    if issubclass(kind, pydantic.BaseModel):
        described["parameters"] = [
            {
                "name": name,
                "kind": "KEYWORD_ONLY",
                "default": REQUIRED if field.is_required() else _default(field.default),
            }
            for name, field in kind.model_fields.items()
        ]
    elif not issubclass(kind, enum.Enum) and any(
        {"__init__", "__new__"} & vars(base).keys() for base in ours
    ):
        described["parameters"] = _parameters(kind)
    return described


def _foreign(kind):
    return not kind.__module__.startswith(("tablee", "tests."))


def _attributes(kind):
    """Those of the class, and those that its methods give to its instances."""
    names = {*vars(kind), *inspect.get_annotations(kind)}
    for method in filter(inspect.isfunction, vars(kind).values()):
        if method.__name__ == "__annotate__":  # Python 3.14 makes it from the body of the class.
            continue
        if inspect.unwrap(method).__code__.co_filename.endswith(".py") and not _foreign(method):
            for node in ast.walk(ast.parse(f"if True:\n{inspect.getsource(method)}")):
                match node:
                    case ast.Attribute(ast.Name("self"), name, ast.Store()):
                        names.add(name)
    return {name for name in names if not name.startswith("_")}


def _defined(module):
    for node in module.body:
        match node:
            case (
                ast.FunctionDef(name)
                | ast.AsyncFunctionDef(name)
                | ast.ClassDef(name)
                | ast.Assign([ast.Name(name)])
                | ast.AnnAssign(ast.Name(name))
            ) if not name.startswith("_"):
                yield name


def _parameters(function):
    return [
        {
            "name": given.name,
            "kind": given.kind.name,
            "default": REQUIRED if given.default is given.empty else _default(given.default),
        }
        for given in inspect.signature(function).parameters.values()
    ]


def _default(value):
    plain = value is None or isinstance(value, int | float | str | tuple)
    return repr(value) if plain else "an object"


if __name__ == "__main__":
    from tablee_server.settings import Settings

    everything = {
        "names": {name: describe_name(name) for name in public_names()},
        "command": command_line(),
        "entry_points": entry_points(),
        "settings": Settings.model_json_schema(),
    }
    print(json.dumps(everything))
