"""The server's side of `tablee admin`: `orders` come in by the `entrance`, and go to the `service`.

This is between that command and a server of its own version, and no part of the protocol.
"""
