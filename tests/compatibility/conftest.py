from tests.clients.web.conftest import browser, device  # noqa: F401
