from tests.harness.relay import relay  # noqa: F401
