"""The protocol's requests: a `session` receives them, and the `router` follows the `routes`."""
