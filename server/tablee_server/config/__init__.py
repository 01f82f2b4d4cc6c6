"""The operator's settings, and reading them from flags, variables and a file."""
