"""The clients: the Python SDK, the terminal client and the web page."""
