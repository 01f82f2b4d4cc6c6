"""Turns a Valkey or Redis URL, as providers write it, into one that the bus can work with."""

import os
import re

from tablee_server.db.service_url import ServiceUrl
from tablee_server.runtime.errors import CannotStart

_SCHEMES = {
    "redis": "redis",
    "rediss": "rediss",
    "valkey": "redis",
    "valkeys": "rediss",
    "unix": "unix",
}
# The bus chooses its own protocol, timeouts and retries. None of these bears on security.
_IGNORED = re.compile(
    r"protocol|decode_responses|encoding\w*|health_check_interval|retry\w*|\w*timeout"
    r"|max_connections|pool_size|socket_\w+|family|lib_\w+|abortConnect"
)
_PASSED_ON = ("db", "username", "password", "client_name", "host", "port")
_FILES = ("ssl_ca_certs", "ssl_ca_path", "ssl_certfile", "ssl_keyfile")


def driver_url(text: str) -> tuple[str, str]:
    """For the driver, and where it leads, in a form that is safe to show. Raises `CannotStart`."""
    url = ServiceUrl.parse(text, "bus", tuple(_SCHEMES))
    if len(url.hosts) > 1:
        raise CannotStart(
            "The bus's URL takes one host, since all nodes must meet on one instance."
        )
    scheme = _SCHEMES[url.scheme]
    options = {name: value for name, value in url.options.items() if not _IGNORED.fullmatch(name)}
    for name in ("ssl", "tls"):
        wanted = options.pop(name, "false").lower()
        if wanted in ("true", "1") and scheme != "unix":
            scheme = "rediss"
        elif wanted not in ("false", "0"):
            raise url.wrong_option(name, "it should be true or false")
    for name, value in options.items():
        if name.startswith("ssl_") and scheme != "rediss":
            raise url.wrong_option(name, "it needs TLS, so begin the URL with rediss://")
        if name in _FILES and not os.access(value, os.R_OK):
            raise url.wrong_option(name, f"the file {value} can't be read")
        if not (name in _PASSED_ON or name.startswith("ssl_")):
            raise url.wrong_option(name, "Tablée does not know it")
    if "ssl_cert_reqs" in options:
        options["ssl_cert_reqs"] = options["ssl_cert_reqs"].lower().removeprefix("cert_")
    if "ssl_ca_certs" in options:
        # From 3.13, Python refuses home-made authorities that Valkey's own client accepts.
        options.setdefault("ssl_exclude_verify_flags", "VERIFY_X509_STRICT")
    return url.rebuilt(scheme, url.hosts[0], options), url.place
