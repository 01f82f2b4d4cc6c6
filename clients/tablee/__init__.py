"""The `tablee` command: the one place that imports both the server and the clients."""
