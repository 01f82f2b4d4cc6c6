"""Identities: `hello` and `forget`."""
