"""What PostgreSQL and Valkey have in common: an optional driver, and the words for a fault."""

import os
import ssl
from importlib.util import find_spec

from tablee_server.runtime.errors import CannotStart

UNTRUSTED = "its certificate is not trusted"


def require_driver(module: str, flag: str) -> None:
    if find_spec(module) is None:
        raise CannotStart(f"{flag} needs an extra. In a clone: pip install '.[cluster]'")


def cause_of(error: BaseException) -> str:
    """Fit for logs and for `/healthz`: with no address, and none of the row that was refused."""
    if isinstance(error.__context__, OSError) and not isinstance(error, OSError):
        error = error.__context__
    if isinstance(error, TimeoutError):
        return "no answer in time"
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"{UNTRUSTED} ({error.verify_message.partition(',')[0].rstrip('.')})"
    if isinstance(error, ssl.SSLError):
        return f"TLS failed ({(error.reason or 'unreadable file').lower().replace('_', ' ')})"
    if isinstance(error, ConnectionError) and "rejected SSL upgrade" in str(error):
        return "it offers no TLS"
    if isinstance(error, OSError):
        if type(error) is OSError and error.errno is None:
            # One failure for each address of a name, which asyncio reports together.
            return "no connection could be made"
        if isinstance(error, ConnectionError) and error.errno:
            return os.strerror(error.errno)
        file = f" ({error.filename})" if error.filename else ""
        return f"{error.strerror or type(error).__name__}{file}"
    return str(error).partition("\n")[0].rstrip(".") or type(error).__name__
