"""Identities: `hello`, `replace_token` and `forget`."""
