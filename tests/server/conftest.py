import itertools

import pytest

_ADDRESSES = (f"198.18.{n // 256}.{n % 256}" for n in itertools.count(1))


@pytest.fixture
def visit(connect):
    """`connect` as a proxy would, so that each test has an address and limits of its own."""
    own = next(_ADDRESSES)

    def through_a_proxy(server, name=None, address=own, **options):
        return connect(server, name, additional_headers={"X-Forwarded-For": address}, **options)

    return through_a_proxy
