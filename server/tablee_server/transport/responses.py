"""Makes an HTTP response, with the headers that all of them have."""

from email.utils import formatdate
from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Response

TEXT = "text/plain; charset=utf-8"


def response(status: int, kind: str, body: bytes, caching: str = "no-store") -> Response:
    headers = {
        "Date": formatdate(usegmt=True),
        "Content-Type": kind,
        "Content-Length": str(len(body)),
        "Cache-Control": caching,
        "X-Content-Type-Options": "nosniff",
    }
    return Response(status, HTTPStatus(status).phrase, Headers(headers), body)
