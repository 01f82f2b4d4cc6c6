"""However a program came, it has no say among people. Among programs, it has a person's."""

import pytest

from tests.harness.application import quiet
from tests.server.features.programs.test_seated import reasons, seated


@pytest.fixture(params=["by the link", "instead of accepting", "too late", "once removed"])
def joined(request):
    """Gives the code, a program that sat down by `join`, and the host."""

    async def joined(app, **fields):
        code, anna = await app.table("devine", "Anna", start=False, **fields)
        deep = await app.program("Deep", "devine")
        if request.param == "once removed":
            await anna.invite(deep, code)
            await anna.do("remove", room=code, player=deep.player)
        elif request.param != "by the link":
            anna.request("invite", room=code, player=deep.player)
            await (app.wait(11) if request.param == "too late" else quiet())
        await deep.do("join", room=code)
        await anna.do("start", room=code)
        return code, deep, anna

    return joined


async def test_a_person_gives_up_and_starts_again_without_it(open_app, joined):
    code, deep, anna = await joined(await open_app(public=True), listed=True)
    assert await deep.refused("give_up", room=code, agree=False) == "not_allowed"
    await anna.do("give_up", room=code)
    assert anna.room["status"] == "finished" and anna.room["needs_ready"]
    await deep.do("ready", room=code, ready=False)
    assert anna.room["seats"][1]["ready"]
    await anna.do("start", room=code)


async def test_it_gains_nothing_while_the_host_is_away(app, joined):
    code, deep, anna = await joined(app, listed=True)
    await anna.vanish()
    await (ben := await app.guest("Ben")).do("join", room=code, watch=True)
    await app.wait(61)
    await ben.do("claim", room=code, player=anna.player)
    assert (deep.room["host"], deep.room["paused"], deep.room["may"]) == (anna.player, True, [])
    assert await deep.refused("grant", room=code, player=ben.player) == "not_allowed"
    await ben.vanish()
    assert (await deep.do("lobby"))["rooms"] == []


async def test_the_hosts_role_waits_for_a_person(app, joined):
    code, deep, anna = await joined(app)
    await app.play_out(anna, deep)
    await anna.do("leave", room=code)
    assert deep.room["host"] is None
    await anna.do("join", room=code)
    assert deep.room["host"] == anna.player


async def test_its_second_connection_does_not_become_the_host(app):
    code, deep, anna = await seated(app, start=False)
    await (second := deep.again()).do("resume", room=code)
    await deep.do("leave", room=code)
    await anna.do("leave", room=code)
    assert second.room["host"] is None


async def test_one_that_watches_keeps_no_match_running_and_no_other_program_seated(app):
    code, deep, anna = await seated(app, start=False, watch=True)
    await anna.do("add_bot", room=code, level="easy")
    await (blue := await app.program("Blue")).do("join", room=code, watch=True)
    await anna.do("start", room=code)
    await anna.vanish()
    assert blue.room["paused"]
    await (anna := anna.again()).do("give_up", room=code)
    await anna.do("leave", room=code)
    assert (blue.room["host"], reasons(deep)) == (None, ["ended"])


async def test_it_cannot_get_the_hosts_role_with_a_claimed_seat(app):
    code, anna, _ = await app.table("devine", "Anna", "Ben")
    await anna.vanish()
    await (deep := await app.program("Deep")).do("join", room=code, watch=True)
    await app.wait(16)
    assert await deep.refused("claim", room=code, player=anna.player) == "not_allowed"


async def test_it_finds_a_persons_room_again_by_its_token(app):
    code, _ = await app.table("devine", "Anna", start=False)
    await (deep := await app.program("Deep")).do("join", room=code)
    await (deep := deep.again()).do("ping")
    assert deep.welcome["rooms"] == [code]


async def test_in_a_room_that_a_program_made_programs_play_and_vote(app):
    deep, blue = await app.program("Deep"), await app.program("Blue")
    code = (await deep.do("create", game="devine"))["room"]
    await blue.do("join", room=code)
    await deep.do("start", room=code)
    await deep.do("give_up", room=code)
    await deep.vanish()
    assert (blue.room["status"], blue.room["paused"]) == ("playing", False)
    await blue.do("give_up", room=code)
    assert blue.room["status"] == "finished"


async def test_a_program_that_is_named_the_host_runs_the_room(app):
    code, anna = await app.table("devine", "Anna", start=False)
    await (deep := await app.program("Deep")).do("join", room=code)
    await anna.do("configure", room=code, host=deep.player)
    await deep.do("start", room=code)
    await anna.do("leave", room=code)
    await app.play_out(deep)


async def test_a_watcher_cannot_take_over_a_rated_match_between_programs(app):
    deep, blue = await app.program("Deep"), await app.program("Blue")
    for program in deep, blue:
        await program.do("quick_match", game="devine")
    code = deep.all("matched")[0]["room"]
    for program in deep, blue:
        await program.do("join", room=code)
    await (anna := await app.guest("Anna")).do("join", room=code, watch=True)
    host, other = (deep, blue) if anna.room["host"] == deep.player else (blue, deep)
    await host.do("leave", room=code)
    assert anna.room["host"] is None
    await other.do("give_up", room=code)
    assert anna.room["status"] == "finished"
