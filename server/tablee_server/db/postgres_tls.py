"""Gives a PostgreSQL URL at least the protection that it asks for, or refuses it."""

import os
import ssl
from collections.abc import Mapping

import structlog

from tablee_server.db.drivers import cause_of
from tablee_server.db.service_url import ServiceUrl
from tablee_server.runtime.errors import CannotStart

log = structlog.get_logger(__name__)

_FILES = {
    "sslrootcert": "root.crt",
    "sslcrl": "root.crl",
    "sslcert": "postgresql.crt",
    "sslkey": "postgresql.key",
}
"""With the names that they have by default, in `~/.postgresql`."""
_NEED_TLS = ("channel_binding", "sslrootcert")
_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
# As the drivers of Node and Java, Prisma and old versions of PostgreSQL spell it.
_SPELLINGS: dict[str, Mapping[str, str | None]] = {
    "sslmode": {mode: mode for mode in _MODES} | {"no-verify": "require"},
    "ssl": {mode: mode for mode in _MODES}
    | {"true": "require", "1": "require", "no-verify": "require"}
    | {"false": "disable", "0": "disable"},
    "sslaccept": {"strict": "verify-full", "accept-invalid-certs": None},
    "requiressl": {"1": "require", "0": None},
}


def take_tls(url: ServiceUrl, options: dict[str, str]) -> ssl.SSLContext | None:
    """Leaves in `options` what asyncpg knows. Gives a context if asyncpg's own would not do.

    Raises `CannotStart`.
    """
    others = options.keys() & {*_SPELLINGS, *_NEED_TLS} - {"sslmode"}
    if option_or_variable(options, "sslmode") == "disable" and not others:
        # The other variables may be meant for other databases.
        return None
    if "service" in options:
        _leave_to_the_service(url, options)
        return None
    mode = _take_mode(options)
    binding = option_or_variable(options, "channel_binding") or "prefer"
    options.pop("channel_binding", None)
    if binding not in ("disable", "prefer", "require"):
        raise url.wrong_option("channel_binding", "it should be disable, prefer or require")
    root = _file(options, "sslrootcert")
    if binding == "require" or root == "system":
        if mode == "disable":
            raise url.wrong_option("sslmode", "it turns off the TLS that another option needs")
        if binding == "require" and mode != "verify-full":
            log.warning(
                "the driver has no channel binding, so PostgreSQL's certificate and name are "
                "checked instead, as with sslmode=verify-full"
            )
        mode = "verify-full"
    if mode:
        options["sslmode"] = mode
    if mode in ("verify-ca", "verify-full") and root in (None, "system"):
        # Anyone can get a certificate from a public authority, so its name is always checked.
        return _trusting_the_system(url, options)
    for name in _FILES:
        if mode != "disable" and name in options and not os.access(options[name], os.R_OK):
            unused = name in ("sslrootcert", "sslcrl") and mode in (None, "allow", "prefer")
            if not unused:
                raise url.wrong_option(name, f"the file {options[name]} can't be read")
    return None


def _take_mode(options: dict[str, str]) -> str | None:
    """The strictest of those that are asked for, in the URL or else by a variable."""
    asked = []
    for name, modes in _SPELLINGS.items():
        value = option_or_variable(options, name) if name == "sslmode" else options.get(name)
        if not value:
            continue
        options.pop(name, None)
        if (value := value.lower().replace("_", "-")) not in modes:
            raise CannotStart(f"The `{name}` parameter must be one of: {', '.join(modes)}.")
        asked.append(modes[value])
    fallback = "require" if os.environ.get("PGREQUIRESSL") == "1" else None
    return max(filter(None, asked), key=_MODES.index, default=fallback)


def _leave_to_the_service(url: ServiceUrl, options: Mapping[str, str]) -> None:
    """Only the driver reads a service's file, which may ask for more than could be set here."""
    for name in options.keys() & {*_SPELLINGS, "channel_binding"} - {"sslmode"}:
        raise url.wrong_option(name, "with a service, use sslmode instead")
    if option_or_variable({}, "channel_binding") == "require":
        log.warning(
            "a PG… variable is ignored, since the driver can't obey", option="channel_binding"
        )


def _trusting_the_system(url: ServiceUrl, options: Mapping[str, str]) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_default_certs()
    context.set_alpn_protocols(["postgresql"])
    name = "sslcrl"
    try:
        if revoked := _file(options, name):
            context.load_verify_locations(revoked)
            context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
        if own := _file(options, name := "sslcert"):
            context.load_cert_chain(own, _file(options, "sslkey"), options.get("sslpassword", ""))
        if lowest := option_or_variable(options, name := "ssl_min_protocol_version"):
            context.minimum_version = ssl.TLSVersion[lowest.replace(".", "_")]
        if highest := option_or_variable(options, name := "ssl_max_protocol_version"):
            context.maximum_version = ssl.TLSVersion[highest.replace(".", "_")]
    except OSError as error:
        raise url.wrong_option(name, f"its file can't be used ({cause_of(error)})") from None
    except KeyError:
        raise url.wrong_option(name, "it should be TLSv1.2 or TLSv1.3") from None
    return context


def option_or_variable(options: Mapping[str, str], name: str) -> str | None:
    return options.get(name) or os.environ.get(f"PG{name.upper().replace('_', '')}") or None


def _file(options: Mapping[str, str], name: str) -> str | None:
    # Unlike `Path`, these raise nothing for a user who has no home.
    usual = os.path.expanduser(f"~/.postgresql/{_FILES[name]}")  # noqa: PTH111
    return option_or_variable(options, name) or (usual if os.path.lexists(usual) else None)
