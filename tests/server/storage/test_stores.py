"""Every store's queries, in both databases."""

import asyncio
from collections import Counter

import pytest
from msgspec.structs import replace

from tablee_engine.verify import verify
from tablee_protocol.errors import Refusal
from tablee_protocol.messages.matches import Note
from tablee_protocol.messages.play import Move
from tablee_protocol.messages.talk import Said
from tablee_server.faults import Conflict
from tablee_server.rooms import match
from tablee_server.storage import tickets
from tablee_server.storage.database import Statement
from tablee_server.storage.expiry import Cutoffs, expire
from tablee_server.storage.moderation import Ban, FiledReport
from tablee_server.storage.postgres import Postgres
from tablee_server.storage.sqlite import Sqlite
from tablee_server.storage.tickets import Ticket
from tests.harness.stores import Shelf

ODD_NAME = "Zoé'); -- 🂡 $1 \\ %"


@pytest.fixture(params=["sqlite", "postgresql"])
async def shelf(request, tmp_path):
    if request.param == "sqlite":
        database = Sqlite(tmp_path)
    else:
        database = await Postgres.open(request.getfixturevalue("database_url"), alone=True)
    yield Shelf(database)
    await database.close()


def stored(room):
    shown = room.match and replace(room.match, state=room.game.open_view(room.match.state))
    return room.code, room.revision, room.seq, room.setup, shown


async def test_a_write_that_does_not_hold_is_left_out_whole_and_alone(shelf):
    def ban(target):
        return Statement("INSERT INTO bans VALUES ($1, '', 0)", (target,))

    missing = Statement("DELETE FROM reports WHERE id = $1", ("none",), required=True)
    writes = [[ban(f"n{number}")] for number in range(20)]
    writes[3] += [missing]
    writes[11] += [ban("n10")]
    outcomes = await asyncio.gather(
        *(shelf.database.write(*write) for write in writes), return_exceptions=True
    )
    assert {at: type(error) for at, error in enumerate(outcomes) if error} == {
        3: Conflict,
        11: Conflict,
    }
    targets = {ban.target for ban in await shelf.moderation.bans(50)}
    assert targets == {f"n{number}" for number in range(20)} - {"n3", "n11"}
    assert shelf.database.fault is None


@pytest.mark.parametrize("game", ["devine", "49.3"])
async def test_a_room_comes_back_as_it_was_at_every_stage(shelf, game):
    room = shelf.draft("Anna", ODD_NAME, "Ben", game=game)
    assert await shelf.rooms.load(room.code) is None
    await shelf.rooms.create(room)
    for step in (
        lambda room: shelf.change(room, room.with_setup(listed=True, barred=("eve",))),
        lambda room: shelf.change(room, match.deal(room, shelf.house).room),
        shelf.move,
        lambda room: shelf.change(room, room.with_seat(1, stand_in=True)),
        shelf.finish,
        lambda room: shelf.change(room, room.rearranged(seats=room.setup.seats[:1])),
    ):
        room = await step(room)
        assert stored(await shelf.rooms.load(room.code)) == stored(room)


async def test_a_code_is_taken_once_and_a_revision_is_built_on_once(shelf):
    room = await shelf.started("Anna", "Ben")
    with pytest.raises(Conflict):
        await shelf.rooms.create(room.rearranged())
    rivals = shelf.move(room, 0), shelf.move(room, 1)
    winner, loser = await asyncio.gather(*rivals, return_exceptions=True)
    assert type(loser) is Conflict
    assert stored(await shelf.rooms.load(room.code)) == stored(winner)
    assert await shelf.count("moves") == 1


async def test_only_a_players_own_move_counts_as_played(shelf):
    first = await shelf.started("Anna", "Ben")
    second = await shelf.move(first)
    await shelf.move(second, by="clock")

    def was_played(room, index=0, player=None):
        action = room.game.legal(room.match.state)[index].model_dump(mode="json")
        move = Move(room=room.code, seq=room.seq, action=action)
        return shelf.rooms.was_played(player or room.setup.seats[room.turn].player, move)

    assert await was_played(first)
    assert not await was_played(first, index=1)
    assert not await was_played(first, player="eve")
    assert not await was_played(second)


async def test_a_room_with_a_move_missing_is_refused_as_broken(shelf):
    room = await shelf.move(await shelf.started("Anna", "Ben"))
    await shelf.database.write(Statement("DELETE FROM moves", ()))
    with pytest.raises(Refusal, match="broken_room"):
        await shelf.rooms.load(room.code)


async def test_rooms_are_found_by_player_until_they_are_closed(shelf):
    old = await shelf.started("Anna", "Ben")
    await shelf.clock.advance(2 * 3600)
    rated = await shelf.started("Ben", "Anna", rated=True)
    assert list(await shelf.rooms.seated_in("anna")) == [rated.code, old.code]
    assert await shelf.rooms.count_active("anna") == 1
    assert await shelf.rooms.never_pausing() == [rated.code]
    assert [room.code for room in await shelf.moderation.rooms(1)] == [rated.code]

    await shelf.rooms.close(rated.code)
    assert await shelf.rooms.load(rated.code) is None
    assert await shelf.rooms.all_of("anna") == [old.code]
    assert await shelf.rooms.never_pausing() == []
    for refused in (shelf.rooms.close(rated.code), shelf.move(rated)):
        with pytest.raises(Conflict):
            await refused


async def test_a_match_has_a_record_and_a_review_only_once_it_is_over(shelf):
    room = await shelf.started("Anna", ODD_NAME)
    match_id = room.match.id
    assert await shelf.matches.find(room.code, None) is None
    assert await shelf.matches.record(match_id) is None
    room = await shelf.finish(room)
    found = [await shelf.matches.find(room.code, number) for number in (None, 0, 2**31 - 1)]
    assert found == [match_id, match_id, None]

    record = await shelf.matches.record(match_id)
    verify(record)
    assert (record.players, len(record.moves)) == (("Anna", ODD_NAME), room.seq - 1)
    (past,) = await shelf.matches.played_by("anna")
    assert (past.match_id, past.players, past.result) == (match_id, record.players, record.result)

    note = Note(best={"kind": "bank"}, chance=0.5, thrown_away=None, odds=None)
    assert await shelf.matches.review(match_id) is None
    for target, notes in ((match_id, [note]), (match_id, []), ("expired", [note])):
        await shelf.matches.save_review(target, notes)
    assert await shelf.matches.review(match_id) == [note.model_dump()]
    assert await shelf.count("reviews") == 1


async def test_a_player_is_found_by_token_renamed_and_forgotten(shelf):
    anna = await shelf.person("Anna")
    room = await shelf.finish(await shelf.started("Anna", "Ben"))
    assert await shelf.players.with_token("token of Anna") == anna
    assert await shelf.players.with_token("token of Ben") is None
    await shelf.players.update(renamed := anna._replace(name=ODD_NAME, seen=2**53))
    assert await shelf.players.with_token("token of Anna") == renamed
    await shelf.players.forget(anna.id)
    assert await shelf.players.with_token("token of Anna") is None
    assert (await shelf.matches.record(room.match.id)).players == ("?", "Ben")


async def test_a_rated_match_is_counted_once_and_changes_add_up(shelf):
    for name in ("Anna", "Ben"):
        await shelf.person(name)
    await shelf.finish(await shelf.started("Anna", "Ben"))
    assert await shelf.ratings.next_to_count() is None
    for played in range(2):
        await shelf.finish(await shelf.started("Anna", "Ben", "Gone", game="49.3", rated=True))
        due = await shelf.ratings.next_to_count()
        assert due.seats[0].rating == (1500 + 10.25 * played, played)
        assert due.sides == ({"minority": (-1.5, 1)} if played else {})
        await shelf.ratings.count(due, {0: 10.25, 1: -10.25}, {"minority": -1.5})
        with pytest.raises(Conflict):
            await shelf.ratings.count(due, {0: 10.25}, {})
    assert await shelf.ratings.next_to_count() is None
    assert [(own.rating, own.matches) for own in await shelf.ratings.of("ben")] == [(1480, 2)]
    changes = [past.rating_change for past in await shelf.matches.played_by("anna")]
    assert sorted(changes, key=str) == [10, 10, None]
    assert [standing.name for standing in await shelf.ratings.best("49.3")] == ["Anna", "Ben"]
    await shelf.moderation.ban(Ban("anna", "", 0))
    assert [standing.name for standing in await shelf.ratings.best("49.3")] == ["Ben"]


async def test_a_ticket_is_seated_once_or_withdrawn_or_lapses(shelf):
    names = "Anna", "Ben", "Chloé", "Dan"
    anna, ben, chloe, dan = (Ticket(n.lower(), n, "devine", at) for at, n in enumerate(names))
    for ticket in (dan, chloe, ben, anna._replace(game="49.3"), anna):
        await shelf.tickets.issue(ticket, expires=100)
    assert [*await shelf.tickets.renew(["anna", "ben", "chloé"], 101, 200)] == [anna, ben, chloe]

    await shelf.rooms.create(room := shelf.draft("Anna"), tickets.seating(anna, room.code))
    with pytest.raises(Conflict):
        rival = shelf.draft("Ben", "Anna")
        await shelf.rooms.create(rival, *(tickets.seating(t, rival.code) for t in (ben, anna)))
    with pytest.raises(Conflict):
        await shelf.tickets.withdraw("anna")
    await shelf.tickets.issue(anna, expires=300)
    await shelf.tickets.withdraw("chloé")
    assert await shelf.tickets.renew([], 150, 250) == {anna._replace(room=room.code): 200, ben: 200}
    await shelf.tickets.discard("anna")
    assert (await shelf.count("tickets"), await shelf.count("rooms")) == (1, 1)


async def test_bans_and_reports_are_kept_until_they_are_lifted(shelf):
    store = shelf.moderation
    for ban in (Ban("anna", "first", 1), Ban("192.0.2.7", "", 2), Ban("anna", ODD_NAME, 3)):
        await store.ban(ban)
    assert await store.bans(5) == [Ban("192.0.2.7", "", 2), Ban("anna", ODD_NAME, 1)]
    assert await store.is_banned("anna", "192.0.2.1") and await store.is_banned("x", "192.0.2.7")
    await store.unban("anna")
    assert not await store.is_banned("anna", "192.0.2.1")

    said = Said(room="ABCDEF", player="ben", name="Ben", text=ODD_NAME, reaction=None, at=1)
    await store.file(report := FiledReport("r1", 5, "ABCDEF", "anna", "ben", "Ben", None, [said]))
    assert await store.reports(5) == [report]
    await store.dismiss("r1")
    for twice in (store.dismiss("r1"), store.unban("anna")):
        with pytest.raises(Conflict):
            await twice


async def test_an_operator_finds_players_by_id_address_or_part_of_a_name(shelf):
    await shelf.person("Anna", "192.0.2.1")
    await shelf.person(ODD_NAME, "192.0.2.2")
    searches = {"NN": "Anna", "192.0.2.1": "Anna", "%": ODD_NAME, "\\": ODD_NAME, "_": None}
    for text, name in searches.items():
        found = await shelf.moderation.players(text, 5)
        assert [player.name for player in found] == ([name] if name else [])
    assert await shelf.moderation.address_of("anna") == "192.0.2.1"
    assert await shelf.moderation.address_of("eve") is None


async def test_expiry_takes_what_is_old_and_in_the_end_everything(shelf):
    await shelf.person("Anna")
    room = await shelf.finish(await shelf.started("Anna"))
    await shelf.matches.save_review(room.match.id, [])
    await shelf.move(await shelf.change(room, match.deal(room, shelf.house).room))
    await shelf.moderation.file(FiledReport("r1", 5, room.code, "anna", "ben", "Ben", None, []))
    tables = "rooms", "room_players", "matches", "match_seats", "reviews", "players", "reports"
    never, past = 0, shelf.clock.date() + 1
    removed = Counter()
    for cutoffs, left in (
        (Cutoffs(never, never, past, never), [1, 1, 2, 2, 1, 1, 1]),
        (Cutoffs(past, never, never, past), [1, 0, 1, 1, 1, 1, 0]),
        (Cutoffs(past, past, past, past), [0] * 7),
    ):
        await expire(shelf.database, cutoffs, removed)
        assert [await shelf.count(table) for table in tables] == left
    assert await shelf.count("moves") == 0
    assert (removed["rooms"], removed["records"], removed["unfinished_matches"]) == (1, 1, 1)
