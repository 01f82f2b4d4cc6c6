"""The way in. It only decodes, limits and routes.

A socket is a `link`; its first request goes to the `door`, which serves `pages` or opens a
WebSocket; that WebSocket's messages go to a `session`.
"""
