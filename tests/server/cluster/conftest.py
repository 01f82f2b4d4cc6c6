import contextlib

import pytest

from tests.harness.cluster import Cluster
from tests.harness.services import TcpProxy


@pytest.fixture
def cluster(tmp_path, database_url, valkey):
    """It has no nodes yet. Its leases are short, so that the tests are."""
    with Cluster(tmp_path, database_url, valkey.url, lease_seconds=2, bot_delay=0.02) as cluster:
        yield cluster
    valkey.revive()


@pytest.fixture
def wire():
    with contextlib.ExitStack() as stack:
        yield lambda service: stack.enter_context(TcpProxy(service))
