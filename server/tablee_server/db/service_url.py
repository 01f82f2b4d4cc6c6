"""Splits the URL of a PostgreSQL or a Valkey, without ever showing its password."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import parse_qsl, quote, unquote, urlencode

from tablee_server.runtime.errors import CannotStart

_URL = re.compile(
    r"(?P<scheme>\w+)://(?P<login>[^/?#@\[\]]*@)?(?P<hosts>[^/?#@]*)(?P<path>/[^?#@]*)?"
    r"(\?(?P<query>[^#@]*))?(#[^@]*)?"
)
_HOST = re.compile(r"(\[[^\]]+\]|[^:\[\]]*)(:(?P<port>[0-9]{0,5}))?")


@dataclass(frozen=True)
class ServiceUrl:
    setting: str
    scheme: str
    login: str = field(repr=False)
    """With its `@`, or empty."""
    hosts: tuple[str, ...]
    """Each with its port, if it has one."""
    path: str
    options: Mapping[str, str] = field(repr=False)

    @classmethod
    def parse(cls, url: str, setting: str, schemes: Sequence[str]) -> Self:
        """Raises `CannotStart`."""
        if not url.lower().startswith(tuple(f"{scheme}://" for scheme in schemes)):
            raise CannotStart(f"The {setting}'s URL should begin with {schemes[0]}://.")
        parts = _URL.fullmatch(url) if url.isprintable() else None
        # An unescaped password would be read as a host, a port or a path, and shown as one.
        if not (parts and _are_hosts(parts["hosts"])):
            raise CannotStart(
                f"The {setting}'s URL should be like {schemes[0]}://user:password@host:port, in "
                "whose password each of @ : / ? # [ ] % is percent-encoded."
            )
        try:
            options = dict(parse_qsl((parts["query"] or "").strip("&"), strict_parsing=True))
        except ValueError:
            raise CannotStart(
                f"The {setting}'s URL has a wrong option: write them as ?name=value&name=value."
            ) from None
        hosts = tuple(parts["hosts"].split(","))
        return cls(
            setting,
            parts["scheme"].lower(),
            parts["login"] or "",
            hosts,
            parts["path"] or "",
            options,
        )

    @property
    def place(self) -> str:
        """Where it leads, in a form that is safe to show."""
        return ",".join(self.hosts) or self.options.get("host") or "its local socket"

    def rebuilt(self, scheme: str, host: str, options: Mapping[str, str]) -> str:
        query = urlencode(options, quote_via=quote)
        return f"{scheme}://{self.login}{host}{self.path}{'?' if query else ''}{query}"

    def wrong_option(self, name: str, cause: str) -> CannotStart:
        # What follows an unescaped `&` in a password is read as an option.
        secret = "password" in self.options or name in unquote(self.login).partition(":")[2]
        named = "" if secret else f", {name}"
        return CannotStart(f"The {self.setting}'s URL has a wrong option{named}: {cause}.")


def _are_hosts(hosts: str) -> bool:
    found = [_HOST.fullmatch(host) for host in hosts.split(",")]
    return all(host and 0 < int(host["port"] or 1) < 65536 for host in found)
