"""Several servers as one. Each room runs on the node that owns it (`ownership`), for as long as
that node keeps its `lease`. A connection's stay in a room is a `visit`, which `routes` lead to the
owner, where it is among the `guests`. Nodes send `letters` over the `bus`.

Nothing here is what keeps a room's history whole: the revision in each of its commits does that.
"""
