"""What is kept. The queries are written once, over a `Database` that is SQLite or PostgreSQL."""
