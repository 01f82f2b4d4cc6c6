from tests.clients.sdk.servers import server  # noqa: F401
