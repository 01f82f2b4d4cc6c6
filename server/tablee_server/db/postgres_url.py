"""Connects to PostgreSQL by a URL as providers write it, of which asyncpg reads only a part."""

import contextlib
import re
import ssl
from collections.abc import Mapping

import asyncpg
import structlog
from asyncpg import Connection

from tablee_server.db.postgres_tls import option_or_variable, take_tls
from tablee_server.db.service_url import ServiceUrl

log = structlog.get_logger(__name__)

CONNECT_SECONDS = 5

_NEXT_HOST = OSError, asyncpg.CannotConnectNowError, asyncpg.TargetServerAttributeNotMatched
# They tune other drivers, and none bears on security. Tablée has its own pool and keep-alives.
_IGNORED = re.compile(
    r"keepalives\w*|tcp_user_timeout|fallback_application_name|load_balance_hosts"
    r"|connection_limit|pool_\w+|socket_timeout|statement_cache_size|uselibpqcompat|supa"
    r"|sslcompression"
)
# What these ask for is done anyway, with any of these values. Others can't be honoured.
_HONOURED = {
    "gssencmode": ("disable", "prefer"),
    "sslsni": ("1",),
    "sslcertmode": ("allow",),
    "require_auth": (),
    "requirepeer": (),
    "sslcrldir": (),
    "hostaddr": (),
}
POOLER_ADVICE = "a pooler would break Tablée's locks, so use your provider's direct URL"


class PostgresUrl:
    def __init__(self, text: str) -> None:
        """Raises `CannotStart`."""
        url = ServiceUrl.parse(text, "database", ("postgresql", "postgres"))
        options = {name: v for name, v in url.options.items() if not _IGNORED.fullmatch(name)}
        for name, values in _HONOURED.items():
            if name in options and options.pop(name) not in values:
                raise url.wrong_option(name, "Tablée's driver can't do what it asks")
            if name not in url.options and option_or_variable({}, name) not in (None, *values):
                log.warning("a PG… variable is ignored, since the driver can't obey", option=name)
        if options.pop("pgbouncer", "false") != "false":
            raise url.wrong_option("pgbouncer", POOLER_ADVICE)
        if schema := options.pop("schema", None):
            options["search_path"] = schema
        if len(url.hosts) > 1:
            # A standby is of no use to a server that writes.
            options.setdefault("target_session_attrs", "read-write")
        seconds = options.pop("connect_timeout", str(CONNECT_SECONDS))
        if not re.fullmatch(r"[0-9]{1,6}", seconds):
            raise url.wrong_option("connect_timeout", "it should be a whole number of seconds")
        self.place = url.place
        self._seconds = int(seconds) or None
        self._tls: ssl.SSLContext | None = take_tls(url, options)
        self._hosts = [url.rebuilt("postgresql", host, options) for host in url.hosts]

    async def connect(self, session: Mapping[str, str]) -> Connection:
        """To the first host that will do. If none will, raises the last one's fault."""
        *others, last = self._hosts
        for host in others:
            with contextlib.suppress(*_NEXT_HOST):
                return await self._connect_to(host, session)
        return await self._connect_to(last, session)

    async def _connect_to(self, host: str, session: Mapping[str, str]) -> Connection:
        try:
            return await asyncpg.connect(
                host, ssl=self._tls, timeout=self._seconds, server_settings=dict(session)
            )
        except BaseException:
            # A caller may give up before a silent host does, and its next try must get further.
            self._hosts.sort(key=host.__eq__)
            raise
