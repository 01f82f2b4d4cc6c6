"""The server's side of `tablee admin`: `commands` come by the `endpoint` to the `service`.

This is between that command and a server of its own version, and no part of the protocol.
"""
