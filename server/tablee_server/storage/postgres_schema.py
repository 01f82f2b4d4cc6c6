"""Creating and migrating the tables in PostgreSQL, safely when several nodes start together."""

from asyncpg import Connection

from tablee_server.faults import CannotStart
from tablee_server.storage.schema import MIGRATIONS

MIGRATION_LOCK = int.from_bytes(b"TBLEmigr")

CLUSTER_MIGRATIONS: tuple[str, ...] = (
    """
    CREATE TABLE nodes (
        id TEXT PRIMARY KEY,
        since TIMESTAMPTZ NOT NULL,
        expires TIMESTAMPTZ NOT NULL,
        lease BIGINT GENERATED ALWAYS AS IDENTITY UNIQUE
    );

    -- A room is its owner's while this lease is in `nodes`, to which a lease never comes back.
    -- So a node's end writes to none of its rooms.
    ALTER TABLE rooms ADD COLUMN lease BIGINT;

    -- Names the cluster's channels, so that several clusters can share one Valkey.
    CREATE TABLE cluster (id TEXT NOT NULL);
    INSERT INTO cluster VALUES (gen_random_uuid());
    """,
)
"""What SQLite has no use for. A released migration never changes: add another."""


async def migrate(connection: Connection) -> None:
    """All or nothing. Raises `CannotStart` if the database is not one that this can use."""
    if await connection.fetchval("SHOW server_encoding") != "UTF8":
        raise CannotStart("The database can't hold every name: create it with ENCODING 'UTF8'.")
    async with connection.transaction():
        await connection.execute(
            "SET LOCAL lock_timeout = 0; SET LOCAL statement_timeout = 0;"
            f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK});"
            "CREATE TABLE IF NOT EXISTS formats (part TEXT PRIMARY KEY, version INTEGER NOT NULL)"
        )
        versions = dict(await connection.fetch("SELECT part, version FROM formats"))
        for part, migrations in (("data", MIGRATIONS), ("cluster", CLUSTER_MIGRATIONS)):
            version = versions.get(part, 0)
            if version > len(migrations):
                raise CannotStart(
                    f"The database is from a newer Tablée ({part} format {version}, and this one "
                    f"reads up to {len(migrations)}). Upgrade Tablée."
                )
            for number, migration in enumerate(migrations[version:], version + 1):
                await connection.execute(migration)
                await connection.execute(
                    "INSERT INTO formats VALUES ($1, $2)"
                    " ON CONFLICT (part) DO UPDATE SET version = $2",
                    part,
                    number,
                )
