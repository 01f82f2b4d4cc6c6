"""Sockets and WebSocket connections. Nothing here knows what a message means."""
