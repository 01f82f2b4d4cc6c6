"""Creating and migrating the tables in PostgreSQL, safely when several nodes start together."""

import structlog
from asyncpg import Connection

from tablee_server.db.schema import MIGRATIONS, Migration
from tablee_server.runtime.errors import CannotStart

log = structlog.get_logger(__name__)

MIGRATION_LOCK = int.from_bytes(b"TBLEmigr")

_FIRST_TABLES = """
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
    """

CLUSTER_MIGRATIONS: tuple[Migration, ...] = (Migration(_FIRST_TABLES),)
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
        versions = await require_known_format(connection)
        due = {part: known[versions.get(part, 0) :] for part, known in _parts().items()}
        if versions and not all(m.safe_beside_older_nodes for ms in due.values() for m in ms):
            await _require_no_older_node(connection)
        for part, migrations in due.items():
            for number, migration in enumerate(migrations, versions.get(part, 0) + 1):
                await connection.execute(migration.sql)
                await connection.execute(
                    "INSERT INTO formats VALUES ($1, $2)"
                    " ON CONFLICT (part) DO UPDATE SET version = $2",
                    part,
                    number,
                )
    if versions and any(due.values()):
        log.info("upgraded the database", format=len(MIGRATIONS))


async def require_known_format(connection: Connection) -> dict[str, int]:
    """Gives each part's version. Raises `CannotStart` if one is newer than this can use."""
    versions = dict(await connection.fetch("SELECT part, version FROM formats"))
    for part, migrations in _parts().items():
        if versions.get(part, 0) > len(migrations):
            raise CannotStart(
                f"The database is from a newer Tablée ({part} format {versions[part]}, and this "
                f"one reads up to {len(migrations)}). Upgrade Tablée."
            )
    return versions


def _parts() -> dict[str, tuple[Migration, ...]]:
    return {"data": MIGRATIONS, "cluster": CLUSTER_MIGRATIONS}


async def _require_no_older_node(connection: Connection) -> None:
    """Any node with a lease is older, since it would otherwise have migrated."""
    # No lease is taken or renewed meanwhile, and a node that was only frozen finds its own gone.
    await connection.execute(
        "LOCK TABLE nodes IN EXCLUSIVE MODE; DELETE FROM nodes WHERE expires < clock_timestamp()"
    )
    if running := await connection.fetchval("SELECT count(*) FROM nodes"):
        raise CannotStart(
            f"This version changes the database in a way that older nodes can't follow, and "
            f"{running} of them still {'has' if running == 1 else 'have'} a lease. Stop every "
            "older node, then start this one again.",
            in_use=True,
        )
