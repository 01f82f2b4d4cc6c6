from tests.clients.web.conftest import browser, device, player  # noqa: F401
from tests.server.cluster.conftest import cluster  # noqa: F401
