"""What is encoded for each seat: equal to the model, and blind to all that is hidden."""

from random import Random

import pytest
from msgspec.structs import replace

from tablee_engine.catalog import installed_games
from tablee_engine.forty_nine_three import FortyNineThree
from tablee_protocol.codecs import CODECS
from tablee_protocol.messages.play import Update
from tablee_server.rooms.model import hosting, match
from tablee_server.rooms.model.room import RoomConfig, Seat
from tablee_server.rooms.model.updates import updates
from tests.engine.secrets import OPTIONS, REDEAL

GAMES = [installed_games()["devine"], installed_games()["49.3"]]


def positions(game, rng, matches=4):
    """Each position of some random matches, as a room, with the events that led to it."""
    config = RoomConfig({game.id: game}, rng.randbytes)
    for _ in range(matches):
        seats = tuple(
            Seat(f"p{n}", "Anna") for n in range(rng.randint(game.min_seats, game.max_seats))
        )
        options, clock = OPTIONS[game.id](rng), rng.choice([None, 9])
        decision = match.deal(
            hosting.new_room(config, game.id, options, seats=seats, turn_seconds=clock)
        )
        yield decision.room, decision.events
        while (room := decision.room).playing and room.seq < 120:
            action = rng.choice(game.legal(room.match.state))
            decision = match.move_for(room, room.turn, action, "bot", now=0)
            yield decision.room, decision.events


def audience(room):
    return [
        (codec, seat) for codec in CODECS.values() for seat in (*range(len(room.setup.seats)), None)
    ]


def assert_no_leak(game):
    rng = Random(1)
    for room, events in positions(game, rng):
        real = updates(room, audience(room), events, now=0)
        for viewer, frame in real.items():
            state = REDEAL[game.id](room.match.state, viewer[1], rng)
            redealt = replace(room, match=replace(room.match, state=state, seed=b""))
            assert updates(redealt, [viewer], events, now=0) == {viewer: frame}


@pytest.mark.parametrize("game", GAMES)
def test_each_frame_is_an_update_with_the_games_view_as_pydantic_writes_it(game):
    for room, events in positions(game, Random(0)):
        for (codec, seat), frame in updates(room, audience(room), events, now=0).items():
            sent = codec.decode(frame)
            assert Update.model_validate(sent).model_dump(mode="json") == sent
            assert sent["view"] == game.view(room.match.state, seat).model_dump(mode="json")
            assert sent["events"] == [event.model_dump(mode="json") for event in events]


async def test_a_variant_that_overrides_view_hides_what_it_leaves_out(open_app):
    class Forgetful(FortyNineThree):
        def view(self, state, seat):
            return super().view(state, seat).model_copy(update={"plays": ()})

    app = await open_app(games={"49.3": Forgetful()})
    _, anna = await app.table("49.3", "Anna", bots=2)
    await anna.move()
    assert (anna.update["seq"], anna.update["view"]["plays"]) == (2, [])


@pytest.mark.parametrize("game", GAMES)
def test_view_fields_still_gives_programs_the_view(game):
    for room, _ in positions(game, Random(0), matches=1):
        assert game.view_fields(room.match.state)(0) == dict(game.view(room.match.state, 0))


@pytest.mark.parametrize("game", GAMES)
def test_redealing_all_that_is_hidden_changes_no_byte(game):
    assert_no_leak(game)


def test_that_check_fails_when_a_view_leaks():
    class Leaky(FortyNineThree):
        def view(self, state, seat):
            highest = tuple(max(hand, default=0) for hand in state.hands)
            return super().view(state, seat).model_copy(update={"hand_sizes": highest})

    with pytest.raises(AssertionError):
        assert_no_leak(Leaky())


async def test_the_seed_is_in_nothing_that_is_sent_before_the_end(app):
    code, anna = await app.table("49.3", "Anna", bots=2, hints=True)
    match_id = anna.room["match_id"]
    assert await anna.refused("replay", match_id=match_id) == "no_such_match"
    assert await anna.refused("review", match_id=match_id) == "no_such_match"
    await anna.do("history")
    await app.play_out(anna)
    heard = repr(anna.inbox)
    assert (await anna.do("record", room=code))["record"]["seed"] not in heard


async def test_five_hundred_watchers_cost_one_encoding(open_app):
    app = await open_app(rate_limits=False)
    code, anna = await app.table("49.3", "Anna", bots=2)
    watchers = [anna.again() for _ in range(500)]
    for watcher in watchers:
        await watcher.do("join", room=code, watch=True)
    await anna.move()
    assert {watcher.update["seq"] for watcher in watchers} == {2}
    assert len({id(watcher.frames[-1]) for watcher in watchers}) == 1
