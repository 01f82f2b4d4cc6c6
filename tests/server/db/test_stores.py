"""Every store's queries, in both databases."""

import asyncio
from collections import Counter

import pytest
from msgspec.structs import replace

from tablee_engine.records.verify import verify
from tablee_protocol.errors import Refusal
from tablee_protocol.messages.matches import Note
from tablee_protocol.messages.play import Move
from tablee_protocol.messages.talk import Said
from tablee_server.db.database import Statement
from tablee_server.db.expiry import DAY_MS, expire
from tablee_server.db.postgres import Postgres
from tablee_server.db.sqlite import Sqlite
from tablee_server.features.matchmaking.store import Ticket, assign_room
from tablee_server.features.moderation.report_store import FiledReport, dismissing
from tablee_server.features.moderation.store import Sanction, unbanning
from tablee_server.features.tournaments import lifecycle
from tablee_server.features.tournaments.model import Entrant, Plan, Tournament
from tablee_server.features.tournaments.store import changing
from tablee_server.rooms import moves
from tablee_server.rooms.model import match, seats
from tablee_server.runtime.errors import Conflict
from tests.harness.stores import Seeder

ODD_NAME = "Zoé'); -- 🂡 $1 \\ %"


@pytest.fixture(params=["sqlite", "postgresql"])
async def db(request, tmp_path):
    if request.param == "sqlite":
        database = Sqlite(tmp_path)
    else:
        database = await Postgres.open(request.getfixturevalue("database_url"), alone=True)
    yield Seeder(database)
    await database.close()


def stored(room):
    shown = room.match and replace(room.match, state=room.game.open_view(room.match.state))
    return room.code, room.revision, room.seq, room.setup, shown


async def test_a_long_match_of_49_3_loads_as_it_was_whichever_page_its_rounds_end_on(
    db, monkeypatch
):
    monkeypatch.setattr(moves, "PAGE", 43)
    room = await db.started("Anna", "Ben", "Chloé", game="49.3")
    while room.playing and room.seq < 95:
        room = await db.move(room, by="clock" if room.seq % 2 else "player")
        assert (await db.rooms.load(room.code)).match == room.match


async def test_a_tournament_is_read_whole_while_a_crowd_enters_it(db):
    await db.person("Anna")
    anna, plan = Entrant("anna", "Anna", 0, "entered"), Plan({}, 1, 30, 2, False, False)
    await db.tournaments.create(
        Tournament("TTTTTT", "devine", plan, "anna", None, {"anna": anna}), 0
    )

    async def enter():
        for number in range(1, 40):
            before = await db.tournaments.require("TTTTTT")
            after = lifecycle.enter(before, f"p{number}", "P", number)
            await db.tournaments.write(changing(before, after, number))

    async def look():
        while not entering.done():
            seen = await db.tournaments.require("TTTTTT")
            assert len(seen.entrants) == seen.revision + 1

    await asyncio.gather(entering := asyncio.create_task(enter()), *(look() for _ in range(10)))


async def test_a_write_that_does_not_hold_is_left_out_whole_and_alone(db):
    def ban(target):
        return Statement("INSERT INTO bans (target, reason, since) VALUES ($1, '', 0)", (target,))

    missing = Statement("DELETE FROM reports WHERE id = $1", ("none",), required=True)
    writes = [[ban(f"n{number}")] for number in range(20)]
    writes[3] += [missing]
    writes[11] += [ban("n10")]
    outcomes = await asyncio.gather(
        *(db.database.write(*write) for write in writes), return_exceptions=True
    )
    assert {at: type(error) for at, error in enumerate(outcomes) if error} == {
        3: Conflict,
        11: Conflict,
    }
    targets = {ban.target for ban in await db.moderation.bans(50)}
    assert targets == {f"n{number}" for number in range(20)} - {"n3", "n11"}
    assert db.database.fault is None


@pytest.mark.parametrize("game", ["devine", "49.3"])
async def test_a_room_comes_back_as_it_was_at_every_stage(db, game):
    room = db.draft("Anna", ODD_NAME, "Ben", game=game)
    assert await db.rooms.load(room.code) is None
    await db.rooms.create(room)
    for step in (
        lambda room: db.change(room, room.with_setup(listed=True, barred=("eve",))),
        lambda room: db.change(room, match.deal(room).room),
        db.move,
        lambda room: db.change(room, room.with_seat(1, stand_in=True)),
        db.finish,
        lambda room: db.change(room, seats.rearrange(room, room.setup.seats[:1])),
    ):
        room = await step(room)
        assert stored(await db.rooms.load(room.code)) == stored(room)


async def test_a_code_is_taken_once_and_a_revision_is_built_on_once(db):
    room = await db.started("Anna", "Ben")
    with pytest.raises(Conflict):
        await db.rooms.create(seats.rearrange(room))
    rivals = db.move(room, 0), db.move(room, 1)
    winner, loser = await asyncio.gather(*rivals, return_exceptions=True)
    assert type(loser) is Conflict
    assert stored(await db.rooms.load(room.code)) == stored(winner)
    assert await db.count("moves") == 1


async def test_only_a_players_own_move_counts_as_played(db):
    first = await db.started("Anna", "Ben")
    second = await db.move(first)
    await db.move(second, by="clock")

    def was_played(room, index=0, player=None):
        action = room.game.legal(room.match.state)[index].model_dump(mode="json")
        move = Move(room=room.code, seq=room.seq, action=action)
        return db.rooms.was_played(player or room.setup.seats[room.turn].player, move)

    assert await was_played(first)
    assert not await was_played(first, index=1)
    assert not await was_played(first, player="eve")
    assert not await was_played(second)


async def test_a_room_with_a_move_missing_is_refused_as_broken(db):
    room = await db.move(await db.started("Anna", "Ben"))
    await db.database.write(Statement("DELETE FROM moves", ()))
    with pytest.raises(Refusal, match="broken_room"):
        await db.rooms.load(room.code)


async def test_rooms_are_found_by_player_until_they_are_closed(db):
    old = await db.started("Anna", "Ben")
    await db.clock.advance(2 * 3600)
    rated = await db.started("Ben", "Anna", rated=True)
    assert list(await db.rooms.seated_in("anna")) == [rated.code, old.code]
    assert await db.rooms.count_active("anna", 50) == 1
    assert await db.rooms.never_pausing() == [rated.code]
    assert [room.code for room in await db.admin.rooms(1)] == [rated.code]

    await db.rooms.close(rated.code)
    assert await db.rooms.load(rated.code) is None
    assert await db.rooms.all_of("anna") == [old.code]
    assert await db.rooms.never_pausing() == []
    for refused in (db.rooms.close(rated.code), db.move(rated)):
        with pytest.raises(Conflict):
            await refused


async def test_a_match_has_a_record_and_a_review_only_once_it_is_over(db):
    room = await db.started("Anna", ODD_NAME)
    match_id = room.match.id
    assert await db.matches.find(room.code, None) is None
    with pytest.raises(Refusal, match="No finished match"):
        await db.matches.require(match_id)
    room = await db.finish(room)
    found = [await db.matches.find(room.code, number) for number in (None, 0, 2**31 - 1)]
    assert found == [match_id, match_id, None]

    record = await db.matches.record_of(await db.matches.require(match_id))
    verify(record)
    assert (record.players, len(record.moves)) == (("Anna", ODD_NAME), room.seq - 1)
    (past,) = await db.matches.played_by("anna")
    assert (past.match_id, past.players, past.result) == (match_id, record.players, record.result)

    note = Note(best={"kind": "bank"}, chance=0.5, thrown_away=None, odds=None)
    assert await db.matches.review(match_id, 0, 9) is None
    for target, notes in ((match_id, [note]), (match_id, []), ("expired", [note])):
        await db.matches.save_review(target, notes)
    assert await db.matches.review(match_id, 0, 9) == ((note,), 1)
    assert await db.count("reviews") == 1


async def test_a_player_is_found_by_token_renamed_and_forgotten(db):
    anna = await db.person("Anna")
    room = await db.finish(await db.started("Anna", "Ben"))
    assert await db.players.with_token("token of Anna") == anna
    assert await db.players.with_token("token of Ben") is None
    await db.players.rename(anna, ODD_NAME)
    await db.players.note_visit(renamed := anna._replace(name=ODD_NAME, seen=2**53))
    with pytest.raises(Conflict):
        await db.players.rename(anna, "Stale")
    assert await db.players.with_token("token of Anna") == renamed
    await db.players.forget(anna.id)
    assert await db.players.with_token("token of Anna") is None
    assert (await db.matches.require(room.match.id)).names == ("?", "Ben")


async def test_a_rated_match_is_counted_once_and_changes_add_up(db):
    for name in ("Anna", "Ben"):
        await db.person(name)
    await db.finish(await db.started("Anna", "Ben"))
    assert await db.ratings.next_to_count() is None
    for played in range(2):
        await db.finish(await db.started("Anna", "Ben", "Gone", game="49.3", rated=True))
        due = await db.ratings.next_to_count()
        assert due.seats[0].rating == (1500 + 10.25 * played, played, played)
        assert due.sides == ({"minority": (-1.5, 1, 0)} if played else {})
        credits = {(0, 1): 7.0 - played, (1, 0): 7.0 - played}
        await db.ratings.count(due, {0: 10.25, 1: -10.25}, {"minority": -1.5}, credits)
        with pytest.raises(Conflict):
            await db.ratings.count(due, {0: 10.25}, {}, {})
    assert await db.ratings.next_to_count() is None
    assert [(own.rating, own.matches) for own in await db.ratings.of("ben")] == [(1480, 2)]
    changes = [past.rating_change for past in await db.matches.played_by("anna")]
    assert sorted(changes, key=str) == [10, 10, None]
    assert [standing.name for standing in await db.ratings.best("49.3")] == ["Anna", "Ben"]
    await db.ban("anna")
    assert [standing.name for standing in await db.ratings.best("49.3")] == ["Ben"]


async def test_a_ticket_is_seated_once_or_withdrawn_or_lapses(db):
    names = "Anna", "Ben", "Chloé", "Dan"
    anna, ben, chloe, dan = (Ticket(n.lower(), n, "devine", at) for at, n in enumerate(names))
    for ticket in (dan, chloe, ben, anna._replace(game="49.3"), anna):
        await db.tickets.issue(ticket, expires=100)
    assert [*await db.tickets.renew(["anna", "ben", "chloé"], 101, 200)] == [anna, ben, chloe]

    await db.rooms.create(room := db.draft("Anna"), also=assign_room([anna], room.code))
    with pytest.raises(Conflict):
        rival = db.draft("Ben", "Anna")
        await db.rooms.create(rival, also=assign_room([ben, anna], rival.code))
    with pytest.raises(Conflict):
        await db.tickets.withdraw("anna")
    await db.tickets.issue(anna, expires=300)
    await db.tickets.withdraw("chloé")
    assert await db.tickets.renew([], 150, 250) == {anna._replace(room=room.code): 200, ben: 200}
    await db.tickets.discard("anna")
    assert (await db.count("tickets"), await db.count("rooms")) == (1, 1)


async def test_bans_and_reports_are_kept_until_they_are_lifted(db):
    store = db.moderation
    for ban in (("anna", "first", 1), ("192.0.2.7", "", 2), ("anna", ODD_NAME, 3)):
        await db.ban(*ban)
    assert await store.bans(5) == [Sanction("192.0.2.7", "", 2), Sanction("anna", ODD_NAME, 1)]
    assert await store.bans_on("anna", "192.0.2.1") and await store.bans_on("x", "192.0.2.7")
    await store.write(unbanning("anna"))
    assert not await store.bans_on("anna", "192.0.2.1")

    said = Said(room="ABCDEF", player="ben", name="Ben", text=ODD_NAME, reaction=None, at=1)
    report = FiledReport("r1", 5, "ABCDEF", "anna", "ben", "Ben", None, [said])
    await db.reports.file(report)
    assert await db.reports.list_open(5) == [report]
    await store.write(dismissing("r1"))
    for twice in (dismissing("r1"), unbanning("anna")):
        with pytest.raises(Conflict):
            await store.write(twice)


async def test_an_operator_finds_players_by_id_address_or_part_of_a_name(db):
    await db.person("Anna", "192.0.2.1")
    await db.person(ODD_NAME, "192.0.2.2")
    searches = {"NN": "Anna", "192.0.2.1": "Anna", "%": ODD_NAME, "\\": ODD_NAME, "_": None}
    for text, name in searches.items():
        found = await db.admin.players(text, 5)
        assert [player.name for player in found] == ([name] if name else [])
    assert (await db.admin.player("anna")).address == "192.0.2.1"
    assert await db.admin.player("eve") is None


async def test_expiry_takes_what_is_old_and_in_the_end_everything(db):
    await db.person("Anna")
    room = await db.finish(await db.started("Anna"))
    await db.matches.save_review(room.match.id, [])
    await db.move(await db.change(room, match.deal(room).room))
    await db.reports.file(FiledReport("r1", 5, room.code, "anna", "ben", "Ben", None, []))
    tables = "rooms", "room_players", "matches", "match_seats", "reviews", "players", "reports"
    removed = Counter()
    for old, left in (
        ({"players"}, [1, 1, 2, 2, 1, 1, 1]),
        ({"rooms", "reports"}, [1, 0, 1, 1, 1, 1, 0]),
        ({"rooms", "records", "players", "reports"}, [0] * 7),
    ):
        due = [rule for rule in db.hooks.expiries if rule.kind in old or not rule.keep_days]
        await expire(db.database, due, db.clock.date() + DAY_MS + 1, removed, db.clock)
        assert [await db.count(table) for table in tables] == left
    assert await db.count("moves") == 0
    assert (removed["rooms"], removed["records"], removed["unfinished_matches"]) == (1, 1, 1)


@pytest.mark.parametrize("how", ["deleted", "banned"])
async def test_no_write_seats_someone_who_may_not_be_here(db, how):
    db = Seeder(db.database, guarded=True)
    for name in ("Anna", "Ben", "Eve"):
        await db.person(name)
    room = await db.started("Anna", "Ben")
    room = await db.change(room, room.with_seat(1, stand_in=True))
    await (db.players.forget("ben") if how == "deleted" else db.ban("ben"))
    for refused in (
        db.rooms.create(db.draft("Eve", "Ben")),
        db.change(room, room.with_seat(1, stand_in=False)),
        db.change(room, room.with_setup(host="ben")),
    ):
        with pytest.raises(Conflict):
            await refused
    await db.finish(await db.change(room, room.with_seat(1, player="eve", stand_in=False)))


async def test_a_name_is_erased_from_a_room_without_loading_it(db):
    room = await db.started("Anna", "Ben")
    assert await db.rooms.replace_name_in(room.code, "ben", "?")
    assert [seat.name for seat in (await db.rooms.load(room.code)).setup.seats] == ["Anna", "?"]
    with pytest.raises(Conflict):
        await db.move(room)
    await db.database.write(Statement("UPDATE rooms SET setup = '{'", ()))
    assert not await db.rooms.replace_name_in(room.code, "ben", "?")
