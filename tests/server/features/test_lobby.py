"""The lobby, and the rules of a listed room among strangers."""

import pytest


@pytest.fixture
async def public(open_app):
    return await open_app(public=True)


def codes(page):
    return [listing["room"] for listing in page["rooms"]]


async def test_the_lobby_is_paged_with_free_seats_first_and_the_newest_first(app):
    waiting = [(await app.table("devine", "Anna", start=False, listed=True))[0] for _ in range(21)]
    playing, _ = await app.table("49.3", "Ben", bots=2, listed=True)
    _, reader = await app.table("devine", "Unlisted", start=False)

    first, second = await reader.do("lobby"), await reader.do("lobby", page=7)
    assert (len(first["rooms"]), first["pages"], second["page"]) == (20, 2, 1)
    assert codes(first) + codes(second) == [*reversed(waiting), playing]
    (only,) = (await reader.do("lobby", game="49.3"))["rooms"]
    assert (only["players"][0], only["status"], only["free_seats"]) == ("Ben", "playing", 0)


async def test_a_follower_gets_its_page_when_it_changes_and_at_most_twice_a_second(app):
    reader = await app.guest("Reader")
    await reader.do("lobby", game="devine", follow=True)
    code, anna, ben = await app.table("devine", "Anna", "Ben", start=False, listed=True)
    await app.wait(0.5)
    (push,) = reader.all("lobby_changed")
    assert push["rooms"][0]["players"] == ["Anna", "Ben"]

    await app.table("49.3", "Other game", start=False, listed=True)
    await app.wait(5)
    assert len(reader.all("lobby_changed")) == 1
    await anna.vanish()
    await ben.vanish()
    await app.wait(0.5)
    assert reader.all("lobby_changed")[-1]["rooms"] == []

    await reader.do("lobby")
    await anna.again().do("join", room=code)
    await app.wait(5)
    assert len(reader.all("lobby_changed")) == 2


async def test_a_stranger_finds_a_room_in_the_live_lobby_and_joins_it(serve, connect):
    server = serve("--public", contact="me@example.org", notice="<b>Be kind</b>", free_text=False)
    anna, ben = await connect(server, "Anna"), await connect(server, "Ben", codec="msgpack")
    assert (await ben.do("lobby", follow=True))["rooms"] == []
    await anna.create("devine")
    room = await anna.create("devine", listed=True)
    assert codes(await ben.next("lobby_changed")) == [room]
    await ben.do("join", room=room)
    shown = await ben.next("room")
    assert (shown["turn_seconds"], shown["needs_ready"], shown["free_text"]) == (30, True, False)

    about = server.get_json("about")
    assert (about["contact"], about["notice"]) == ("me@example.org", "<b>Be kind</b>")
    assert (about["addresses"], about["free_text"]) == ([], False)


async def test_a_listed_room_always_has_a_clock_on_a_public_server(public):
    code, anna = await public.table("devine", "Anna", start=False)
    assert anna.room["turn_seconds"] is None
    await anna.do("configure", room=code, listed=True)
    assert anna.room["turn_seconds"] == 30
    await anna.do("configure", room=code, turn_seconds=10)
    assert anna.room["turn_seconds"] == 10
    await anna.do("configure", room=code, turn_seconds=None)
    assert anna.room["turn_seconds"] == 30


@pytest.mark.parametrize("restart", [False, True])
async def test_a_listed_match_plays_to_its_end_with_nobody_there_and_an_unlisted_one_waits(
    public, restart
):
    listed, *strangers = await public.table("devine", "Anna", "Ben", listed=True)
    private, *friends = await public.table("devine", "Chloé", "Dan", turn_seconds=30)
    for guest in (*strangers, *friends):
        await guest.vanish()
    if restart:
        await public.restart(down=3600)
    await public.wait(29)
    assert public.movers(listed) == []
    await public.wait(1000)
    assert (public.movers(listed)[0], public.movers(private)) == ("clock", [])
    record = (await strangers[0].again().do("record", room=listed))["record"]
    assert record["result"]["ended"] == "played"
    await public.wait(60)
    assert public.live == set()


async def test_nobody_is_drawn_into_a_next_match_and_joining_counts_as_ready(public):
    code, anna, ben = await public.table("devine", "Anna", "Ben", listed=True)
    for say_so in ("ready", "join"):
        await public.play_out(anna, ben)
        assert await anna.refused("start", room=code) == "not_ready"
        await ben.do(say_so, room=code)
        await anna.do("start", room=code)


async def test_changing_the_game_makes_nobody_ready(public):
    code, anna, ben = await public.table("devine", "Anna", "Ben", listed=True)
    await public.play_out(anna, ben)
    await anna.do("configure", room=code, game="49.3")
    await anna.do("add_bot", room=code, level="easy")
    assert await anna.refused("start", room=code) == "not_ready"


async def test_in_a_house_a_listed_room_has_no_clock_and_needs_no_ready(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben", listed=True)
    assert anna.room["turn_seconds"] is None
    await app.play_out(anna, ben)
    await anna.do("start", room=code)


@pytest.mark.parametrize("who", ["nobody", "a deleted player", "a barred player"])
async def test_a_match_that_counts_against_nobody_does_not_play_on_unattended(public, who):
    names = ["Host"] if who == "nobody" else ["Host", "Seated"]
    code, host, *seated = await public.table(
        "49.3", *names, bots=4 - len(names), watch=True, listed=True
    )
    if who == "a deleted player":
        await seated[0].do("forget")
    elif who == "a barred player":
        await host.do("remove", room=code, player=seated[0].player, bar=True)
    await host.do("leave", room=code)
    # As an earlier version stored it.
    public.database.execute("UPDATE rooms SET never_pauses = 1")
    await public.wait(90)
    await public.restart()
    assert public.live == set()
    await public.wait(600)
    assert public.movers(code) == []
