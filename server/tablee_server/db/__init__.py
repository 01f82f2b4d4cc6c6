"""SQLite and PostgreSQL behind one small `Database`, and the migrations of their tables."""
