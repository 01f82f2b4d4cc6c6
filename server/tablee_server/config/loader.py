"""Reads settings from flags, `TABLEE_*` variables, a file and a platform, in that order."""

import re
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from tablee_server.config import environment, quoting
from tablee_server.config.file import read_file
from tablee_server.config.settings import NO_HOME, Settings, unknown_setting
from tablee_server.runtime.errors import CannotStart

_FLAGS, _VARIABLES = "on the command line", "in the environment"
_CAUSES = {
    "bool_parsing": "it should be true or false",
    "int_parsing": "it should be a whole number, such as 20000",
    "float_parsing": "it should be a number, such as 0.5",
    "string_type": "it should be text, in quotes",
    "too_short": "it should have at least {min_length} characters",
    "too_long": "it should have at most {max_length} characters",
    "ip_any_network": "it should list addresses or networks, such as 127.0.0.1 or 10.0.0.0/8",
}


def _to_standard_error(line: str) -> None:
    print(line, file=sys.stderr)


def read_settings(
    flags: Mapping[str, Any],
    file: Path | None = None,
    warn: Callable[[str], None] = _to_standard_error,
) -> Settings:
    """Raises `CannotStart`, naming the first setting that is wrong or unknown."""
    flags = _known(flags, _FLAGS)
    variables = {
        name: meant
        for name, value in environment.own_variables(warn).items()
        if name not in flags and (meant := quoting.as_meant(name, value, _variable(name), warn))
    }
    if named := variables.pop("config", None):
        file = file or Path(named)
    sources = {
        f"in {file}": _known(read_file(file), f"in {file}") if file else {},
        _VARIABLES: variables,
        _FLAGS: flags,
    }
    if _is_hosted(sources):
        sources = _platform_sources(warn) | sources
    settings = _validated(sources)
    if settings.public and not settings.database and "database" in environment.platform_variables():
        warn("DATABASE_URL is read only with TABLEE_HOSTED=true, so the data is in a folder.")
    if settings.data == NO_HOME and not settings.database:
        raise CannotStart("This user has no home folder to keep the data in. Name one with --data.")
    for name in quoting.FOLDERS:
        if typed := flags.get(name) or variables.get(name):
            label = f"The setting {name} {_FLAGS}" if name in flags else _variable(name)
            quoting.check_folder(name, str(typed), label, settings, warn)
    return settings


def _variable(name: str) -> str:
    return environment.PREFIX + name.upper()


def _is_hosted(sources: Mapping[str, Mapping[str, Any]]) -> bool:
    """Apart from the other settings, which may hold together only with the platform's."""
    alone = {where: {"hosted": s["hosted"]} for where, s in sources.items() if "hosted" in s}
    return _validated(alone).hosted


def _platform_sources(warn: Callable[[str], None]) -> dict[str, dict[str, Any]]:
    sources = {}
    for name, value in environment.platform_variables().items():
        variable = environment.PLATFORM_VARIABLES[name]
        if meant := quoting.as_meant(name, value, variable, warn):
            sources[f"from {variable}"] = {name: meant}
    return sources


def _validated(sources: Mapping[str, Mapping[str, Any]]) -> Settings:
    """The last source wins."""
    values = {name: value for source in sources.values() for name, value in source.items()}
    places = {name: where for where, source in sources.items() for name in source}
    try:
        settings = Settings(**values)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        name, cause = str(fault["loc"][0]), _cause(fault)
        raise CannotStart(f"The setting {name} {places[name]} is wrong: {cause}.") from None
    if settings.bus and not settings.database:
        raise CannotStart(
            f"The setting bus {places['bus']} needs database: a cluster's nodes share PostgreSQL."
        )
    if settings.tls_key and not settings.tls_cert:
        raise CannotStart(f"The setting tls_key {places['tls_key']} needs tls_cert.")
    return settings


def _cause(fault: ErrorDetails) -> str:
    if fault["type"] in _CAUSES:
        return _CAUSES[fault["type"]].format_map(fault.get("ctx", {}))
    return re.sub(r"^(Input|String)", "it", fault["msg"].removeprefix("Value error, "))


def _known(given: Mapping[str, Any], where: str) -> dict[str, Any]:
    values = {}
    for typed, value in given.items():
        name = typed.strip().lower().replace("-", "_")
        if name not in Settings.model_fields:
            raise unknown_setting(typed, where, name, Settings.model_fields)
        if name in values:
            raise CannotStart(f"The setting {name} is given twice {where}.")
        values[name] = value
    return values
