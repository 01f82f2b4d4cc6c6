"""What only PostgreSQL has to get right: several processes at once."""

import asyncio

import pytest

from tablee_server.cluster.lease import Lease
from tablee_server.cluster.ownership import Ownership
from tablee_server.db import postgres_schema
from tablee_server.db.database import Statement
from tablee_server.db.postgres import Postgres, terminate_connections
from tablee_server.db.schema import VERSION, Migration
from tablee_server.runtime.errors import CannotStart, Conflict, Unavailable
from tests.harness.services import query
from tests.harness.stores import Seeder
from tests.harness.waiting import until


@pytest.fixture
def url(database_url):
    return database_url


@pytest.fixture
async def open_database(url):
    opened = []

    async def one(alone=False, url=url):
        opened.append(database := await Postgres.open(url, alone))
        return database

    yield one
    for database in opened:
        await database.close()


async def node(open_database):
    database = await open_database()
    lease = Lease(database, seconds=600)
    await lease.take()
    return Seeder(database), lease, Ownership(database, lambda: None)


def add_migration(monkeypatch, sql, safe=False):
    later = (*postgres_schema.MIGRATIONS, Migration(sql, safe_beside_older_nodes=safe))
    monkeypatch.setattr(postgres_schema, "MIGRATIONS", later)


async def test_nodes_that_start_together_migrate_once(open_database, url, monkeypatch):
    await asyncio.gather(*(open_database() for _ in range(5)))
    add_migration(monkeypatch, "SELECT pg_sleep(0.3); INSERT INTO probe VALUES (7)")
    await asyncio.gather(*(open_database() for _ in range(5)))
    assert await query(url, "SELECT writes FROM probe ORDER BY writes") == [(0,), (7,)]
    monkeypatch.undo()
    with pytest.raises(CannotStart, match="from a newer Tablée"):
        await open_database()


@pytest.mark.parametrize("end", ["given up", "lapsed"])
async def test_an_unsafe_migration_waits_for_the_older_nodes_leases(
    open_database, url, monkeypatch, end
):
    _, lease, _ = await node(open_database)
    add_migration(monkeypatch, "INSERT INTO probe VALUES (7)", safe=True)
    add_migration(monkeypatch, "ALTER TABLE players DROP COLUMN address")
    with pytest.raises(CannotStart, match=r"1 of them still has a lease\. Stop every older node"):
        await open_database()
    assert await query(url, "SELECT version FROM formats WHERE part = 'data'") == [(VERSION,)]

    await (lease.give_up() if end == "given up" else query(url, "UPDATE nodes SET expires = since"))
    await open_database()
    assert await query(url, "SELECT max(writes) FROM probe") == [(7,)]

    # An older node that was only frozen does not come back.
    monkeypatch.undo()
    assert await lease.renew() == []
    with pytest.raises(CannotStart, match="from a newer Tablée"):
        await lease.take()
    assert await query(url, "SELECT id FROM nodes") == []


async def test_a_safe_migration_goes_ahead_beside_an_older_node(open_database, url, monkeypatch):
    _, lease, _ = await node(open_database)
    add_migration(monkeypatch, "INSERT INTO probe VALUES (7)", safe=True)
    await open_database()
    assert (await query(url, "SELECT max(writes) FROM probe"), len(await lease.renew())) == (
        [(7,)],
        1,
    )


async def test_a_database_that_is_not_fit_is_refused_and_left_alone(open_database, url, postgres):
    await query(url, "CREATE TABLE moves (chess TEXT)")
    with pytest.raises(CannotStart, match='"moves" already exists'):
        await open_database()
    tables = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    assert await query(url, tables) == [("moves",)]
    with (
        postgres.database("-ELATIN1", "-Ttemplate0") as latin,
        pytest.raises(CannotStart, match="UTF8"),
    ):
        await open_database(url=latin)


async def test_a_server_that_is_alone_shares_its_database_with_nobody(open_database):
    first = await open_database(alone=True)
    rivals = [open_database(alone=True), open_database(alone=False)]
    for error in await asyncio.gather(*rivals, return_exceptions=True):
        assert type(error) is CannotStart and "another server is using" in str(error)

    # Should it lose its connection and its place, it writes nothing more.
    await terminate_connections(first.id, first.queries)
    await open_database(alone=True)
    with pytest.raises(Unavailable):
        await Seeder(first).person("Anna")


async def test_a_room_that_is_taken_over_refuses_its_old_owners_commit(open_database):
    (old, lease, old_claims), (new, _, new_claims) = [await node(open_database) for _ in "ab"]
    code = (await old.started("Anna", "Ben")).code
    claim = await old_claims.locate(code)
    room = await old.rooms.load(code)
    assert claim == await new_claims.locate(code) == (old_claims.me, room.revision)

    await lease.give_up()
    with pytest.raises(Unavailable):
        await old_claims.locate(code)
    assert await new_claims.locate(code) == (new_claims.me, room.revision + 1)
    with pytest.raises(Conflict):
        await old.move(room)
    assert (await new.move(await new.rooms.load(code))).seq == room.seq + 1
    assert await new_claims.locate("ABCDEF") is None


async def test_nodes_that_want_a_room_at_once_agree_on_its_owner(open_database, url):
    nodes = [await node(open_database) for _ in "ab"]
    db = nodes[0][0]
    # A slow disk, so that one claim always waits for the other's lock.
    slow = "BEGIN PERFORM pg_sleep(0.03); RETURN NULL; END"
    await query(url, f"CREATE FUNCTION slow() RETURNS trigger AS '{slow}' LANGUAGE plpgsql")
    await query(
        url, "CREATE TRIGGER slow AFTER UPDATE ON rooms FOR EACH ROW EXECUTE FUNCTION slow()"
    )
    for _ in range(5):
        await db.rooms.create(room := db.draft("Anna"))
        first, second = await asyncio.gather(*(claims.locate(room.code) for *_, claims in nodes))
        assert first == second


async def test_many_rooms_that_two_nodes_want_in_opposite_orders_get_one_owner_each(open_database):
    (db, _, first), (_, _, second) = [await node(open_database) for _ in "ab"]
    await db.rooms.create(*(rooms := [db.draft("Anna") for _ in range(450)]))
    codes = [*(room.code for room in rooms), "ABCDEF"]
    ours, theirs = await asyncio.gather(
        asyncio.gather(*map(first.locate, codes)), asyncio.gather(*map(second.locate, codes[::-1]))
    )
    assert ours == theirs[::-1]
    assert ours.pop() is None
    assert {revision for _, revision in ours} == {1}


async def test_a_room_that_is_locked_holds_up_no_other(open_database):
    (db, _, claims), (frozen, _, _) = [await node(open_database) for _ in "ab"]
    await db.rooms.create(locked := db.draft("Anna"), free := db.draft("Anna"))
    async with frozen.database.commits.connection() as holder, holder.transaction():
        await holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        await holder.execute("UPDATE rooms SET touched = 1 WHERE code = $1", locked.code)
        asked = claims.locate(locked.code), claims.locate(free.code)
        refusal, found = await asyncio.gather(*asked, return_exceptions=True)
    assert (type(refusal), found) == (Unavailable, (claims.me, 1))
    assert await claims.locate(locked.code) == (claims.me, 1)


async def test_a_lease_ends_early_only_for_a_node_that_is_both_unheard_and_gone(open_database, url):
    (heard, *_), (connected, *_), (dead, *_) = [await node(open_database) for _ in "abc"]
    lease = Lease(database := await open_database(), seconds=1)
    await lease.take()
    await heard.database.close()
    await dead.database.close()

    async def the_rest_stay():
        nodes = await lease.renew(unheard=[connected.database.id, dead.database.id])
        return nodes == [heard.database.id, connected.database.id, database.id]

    await until(the_rest_stay)
    assert await the_rest_stay()


async def test_a_node_that_comes_back_has_none_of_its_rooms(open_database):
    (db, lease, returned), (_, _, other) = [await node(open_database) for _ in "ab"]
    await db.rooms.create(room := db.draft("Anna"))
    await returned.locate(room.code)
    await lease.give_up()
    await lease.take()
    assert (await other.locate(room.code))[0] == other.me


async def test_a_lapsed_node_loses_its_locks_but_not_right_after_an_outage(open_database, url):
    frozen, _, _ = await node(open_database)
    lease = Lease(await open_database(), seconds=1)
    await lease.take()
    await until(lambda: not lease.held)
    await query(url, "UPDATE nodes SET expires = since")
    with pytest.raises(Unavailable):
        async with frozen.database.commits.connection(seconds=None) as holder:
            await holder.execute("SET idle_in_transaction_session_timeout = 0")
            await holder.execute("BEGIN; UPDATE probe SET writes = 1")
            assert len(await lease.renew()) == 2

            async def alone():
                return len(await lease.renew()) == 1

            await until(alone)
            assert await query(url, "UPDATE probe SET writes = writes + 2 RETURNING writes") == [
                (2,)
            ]
            await holder.execute("COMMIT")


async def test_commits_that_lock_rows_in_opposite_orders_both_go_through(open_database, url):
    databases = [await open_database() for _ in "ab"]
    for target in "xy":
        await Seeder(databases[0]).ban(target)
    slowly = "UPDATE bans SET since = since + 1 WHERE target = $1 AND pg_sleep(0.1) IS NOT NULL"
    await asyncio.gather(
        *(
            database.write(*(Statement(slowly, (target,), required=True) for target in order))
            for database, order in zip(databases, ("xy", "yx"), strict=True)
        )
    )
    assert await query(url, "SELECT since FROM bans") == [(2,), (2,)]


async def test_a_fault_shows_none_of_the_row_that_caused_it(open_database):
    database = await open_database()
    with pytest.raises(Unavailable) as caught:
        await database.read(
            "INSERT INTO bans (target, reason, since) VALUES ($1, NULL, 0)", "a seed"
        )
    assert "not-null" in caught.value.cause and "seed" not in caught.value.cause
