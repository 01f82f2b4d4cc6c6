"""Picks the server's settings out of the environment: its own variables, and a platform's."""

import os
import re
import unicodedata
from collections.abc import Callable

from tablee_server.config.settings import Settings, unknown_setting

PREFIX = "TABLEE_"
PLATFORM_VARIABLES = {"port": "PORT", "database": "DATABASE_URL", "bus": "REDIS_URL"}

_OWN = {PREFIX + name.upper(): name for name in (*Settings.model_fields, "config")}
_NOT_THE_SERVERS = (f"{PREFIX}TEST_", f"{PREFIX}PLAY_")
# Kubernetes sets these for each Service, so also for `tablee`, `tablee-metrics` or `tablee-db`.
_SERVICE_LINK = re.compile(
    r"\w+_(SERVICE_(HOST|PORT\w*)=.*|PORT_\d+_(TCP|UDP|SCTP)\w*=.*|PORT=(tcp|udp|sctp)://.*)"
)


def own_variables(warn: Callable[[str], None]) -> dict[str, str]:
    """By setting, with the file's as `config`. Raises `CannotStart` for one that is unknown."""
    values, links = {}, []
    for typed, value in os.environ.items():
        variable = typed.upper()
        if not variable.startswith(PREFIX):
            if (meant := _plain(variable)) in _OWN:
                warn(f"The variable {typed!a} is ignored. Name it exactly {meant}.")
        elif _SERVICE_LINK.fullmatch(f"{variable}={value}"):
            links.append(variable)
        elif variable in _OWN:
            if value:
                values[_OWN[variable]] = value
        elif not variable.startswith(_NOT_THE_SERVERS):
            raise unknown_setting(variable, "in the environment", variable, _OWN)
    if links:
        warn(
            f"Ignoring {', '.join(sorted(links))}, which Kubernetes sets for a Service. "
            "With enableServiceLinks: false, it does not."
        )
    return values


def platform_variables() -> dict[str, str]:
    """By setting."""
    found = {name: os.environ.get(variable) for name, variable in PLATFORM_VARIABLES.items()}
    return {name: value for name, value in found.items() if value}


def _plain(variable: str) -> str:
    """Without an accent, or what a file's first line or a shell's syntax can leave before it."""
    letters = re.sub(r"[^A-Z_]", "", unicodedata.normalize("NFKD", variable))
    return letters.removeprefix("EXPORT")
