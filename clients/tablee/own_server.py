"""How a command reaches the server that runs on this machine, from that server's settings."""

import ssl

from tablee_server.config.settings import Settings
from tablee_server.runtime.errors import CannotStart


def own_url(settings: Settings) -> str:
    """Of its page."""
    host = (
        settings.host if settings.host and settings.host not in ("0.0.0.0", "::") else "127.0.0.1"
    )
    scheme = "https" if settings.tls_cert else "http"
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{settings.port}{settings.base_path}/"


def own_certificate(settings: Settings) -> ssl.SSLContext | None:
    """It does not name this machine, so it is trusted for itself. Raises `CannotStart`."""
    if settings.tls_cert is None:
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    try:
        context.load_verify_locations(settings.tls_cert)
    except OSError as error:
        raise CannotStart(f"Can't read {settings.tls_cert} ({error.strerror}).") from None
    return context
