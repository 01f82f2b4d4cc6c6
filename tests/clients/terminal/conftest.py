from tests.clients.sdk.servers import relay, server  # noqa: F401
