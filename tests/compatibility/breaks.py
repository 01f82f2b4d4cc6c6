"""Compares the release with today. Each function yields a line for each break that it finds."""

import operator

from tests.compatibility.surface import REQUIRED

BY_POSITION = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
BY_NAME = ("POSITIONAL_OR_KEYWORD", "KEYWORD_ONLY")
PROSE = {"title", "description"}
LOOSER = {
    **dict.fromkeys(("minimum", "exclusiveMinimum", "minLength", "minItems"), operator.le),
    **dict.fromkeys(("maximum", "exclusiveMaximum", "maxLength", "maxItems"), operator.ge),
    "enum": lambda new, old: set(new) >= set(old),
}


def in_code(old, new, path):
    """Between two descriptions of a function, a class or a command, from `surface`."""
    if new is None:
        yield f"{path} is gone"
        return
    for trait in ("value", "awaited", "unpacks_to"):
        if trait in old and old[trait] != new.get(trait):
            yield f"{path}: {trait} was {old[trait]}, and is {new.get(trait)}"
    for base in set(old.get("bases", ())) - set(new.get("bases", ())):
        yield f"{path} is no longer a {base}"
    for method in set(new.get("abstract", ())) - set(old.get("abstract", ())):
        yield f"{path} now requires the method {method}"
    if "parameters" in old:
        yield from _in_parameters(old["parameters"], new.get("parameters", []), path)
    for name, member in old.get("members", {}).items():
        yield from in_code(member, new.get("members", {}).get(name), f"{path}.{name}")


def _in_parameters(old, new, path):
    def ways_to_pass(parameters):
        positional = (given for given in parameters if given["kind"] in BY_POSITION)
        yield from ((f"position {at}", given) for at, given in enumerate(positional))
        for given in parameters:
            if given["kind"] != "POSITIONAL_ONLY":
                yield given["name" if given["kind"] in BY_NAME else "kind"], given

    before, after = dict(ways_to_pass(old)), dict(ways_to_pass(new))
    for way, was in before.items():
        now = after.get(way)
        if now is None or (was["kind"] in BY_NAME and now["name"] != was["name"]):
            yield f"{path} no longer takes {was['name']} as {way}"
        elif was["default"] not in (REQUIRED, now["default"]):
            yield f"{path}: the default of {way} was {was['default']}, and is {now['default']}"
        elif was.get("takes") != now.get("takes") and not _takes_more(was, now, new):
            yield f"{path}: {way} takes other values"
    passed = [after.get(way) for way in before]
    for now in new:
        if now["default"] == REQUIRED and now not in passed and not now["kind"].startswith("VAR"):
            yield f"{path} now requires {now['name']}"


def in_schema(old, new, path="", read=False):
    """What the server reads may only get looser. What it writes may only gain fields and kinds."""
    read = old.get("additionalProperties") is False if "properties" in old else read
    for key in sorted((old.keys() | new.keys()) - PROSE):
        was, now = old.get(key), new.get(key)
        if key in ("properties", "$defs"):
            for name, part in (was or {}).items():
                if name in (now or {}):
                    yield from in_schema(part, now[name], f"{path}/{name}", read)
                else:
                    yield f"{path}/{name} is gone"
        elif key == "required":
            was, now = set(was or ()), set(now or ())
            for name in now - was if read else was - now:
                yield f"{path}/{name} is {'now required' if read else 'no longer always there'}"
        elif key in ("anyOf", "oneOf", "allOf") and was and now:
            for choice in was:
                if all(any(in_schema(choice, other, path, read)) for other in now):
                    yield f"{path} has lost or changed {choice}"
            if len(now) > len(was) and not read and not all("$ref" in choice for choice in now):
                yield f"{path} may be of a new type"
        elif key == "items" and was and now:
            yield from in_schema(was, now, f"{path}/items", read)
        elif was != now and not (read and _looser(key, was, now)):
            yield f"{path}: {key} was {was}, and is {now}"


def _looser(key, was, now):
    return key in LOOSER and was is not None and (now is None or LOOSER[key](now, was))


def in_data(old, new, path=""):
    """Between two answers to the same request: objects may gain fields, and nothing else differ."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key in new:
                yield from in_data(value, new[key], f"{path}/{key}")
            else:
                yield f"{path}/{key} is gone"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from in_data(*pair, f"{path}/{index}")
    elif old != new:
        yield f"{path} was {old!r}, and is {new!r}"


def _takes_more(was, now, parameters):
    """A command's only argument may come to take any number of values."""
    arguments = [given for given in parameters if given["kind"] == "POSITIONAL_ONLY"]
    return arguments == [now] and now.get("takes") == [-1, *was.get("takes", ())[1:]]
