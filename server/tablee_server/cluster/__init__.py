"""Several servers as one. Each room runs on the node that owns it (`ownership`), for as long as
that node keeps its `lease`. The `forwarder` carries each connection's `subscription` to a room's
owner, where it is among the `remote_members`. Nodes send `messages` over the `bus`.

Nothing here is what keeps a room's history whole: the revision in each of its commits does that.
"""
