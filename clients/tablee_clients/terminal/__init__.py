"""The terminal client, on Textual and the SDK."""
