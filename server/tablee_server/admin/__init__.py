"""The server's side of `tablee admin` and of the console.

`commands` come by the `endpoint` to the `service`, which has the `listings` answer those that only
look. This is between a server and the clients of its own version, and no part of the protocol.
"""
