"""A declared program is one for life, and is kept apart from people's ratings and standings."""

from tests.harness.application import LocalPlayer, quiet


async def hello(app, **fields):
    visitor = LocalPlayer(app, fields)
    visitor._write({"type": "hello", "id": 1, **fields})
    await quiet()
    return visitor.inbox[0] if visitor.inbox else visitor.welcome


async def test_a_program_stays_one_whatever_it_says_later(app):
    token = (await app.program("Deep")).welcome["token"]
    await app.restart()
    for said in {}, {"program": False}, {"program": True}:
        assert (await hello(app, token=token, **said))["program"] is True


async def test_a_persons_token_cannot_be_declared_a_programs(app):
    token = (await app.guest("Anna")).welcome["token"]
    refusal = await hello(app, token=token, name="Deep", program=True)
    assert (refusal["code"], refusal["field"]) == ("not_allowed", "program")
    welcome = await hello(app, token=token)
    assert (welcome["name"], welcome["program"]) == ("Anna", False)


async def test_a_program_that_joins_by_itself_is_marked_wherever_it_is_named(app):
    code, anna = await app.table("devine", "Anna", start=False, listed=True)
    deep = await app.program("Deep")
    await deep.do("join", room=code)
    marks = [(seat["program"], seat["invited"], seat["bot"]) for seat in anna.room["seats"]]
    assert marks == [(False, False, None), (True, False, None)]
    assert (await anna.do("lobby"))["rooms"][0]["programs"] == [1]
    await anna.do("start", room=code)
    await app.play_out(anna, deep)
    stored = (await anna.do("replay", match_id=anna.room["match_id"]))["summary"]
    for summary in anna.room["last"], stored:
        assert [seat["program"] for seat in summary["seats"]] == [False, True]
    tournament = (await anna.do("create_tournament", game="devine", stages=1))["tournament"]
    await deep.do("join_tournament", tournament=tournament)
    await app.wait(5)
    standings = anna.all("tournament")[-1]["standings"]
    assert {one["name"]: one["program"] for one in standings} == {"Anna": False, "Deep": True}


async def test_programs_are_matched_among_themselves_and_stay_off_the_leaderboard(open_app):
    app = await open_app(leaderboard_opponents=1)
    anna = await app.guest("Anna")
    programs = [await app.program(name) for name in ("Deep", "Blue", "Zero")]
    for seeker in anna, *programs[:2]:
        await seeker.do("quick_match", game="49.3")
    await app.wait(3)
    assert [seeker.all("queue")[-1]["waiting"] for seeker in (anna, programs[0])] == [1, 2]
    await programs[2].do("quick_match", game="49.3")
    for program in programs:
        await program.do("join", room=program.all("matched")[0]["room"])
    await app.play_out(*programs)
    await app.wait(1)
    assert not anna.all("matched")
    assert (await programs[0].do("history"))["ratings"][0]["matches"] == 1
    assert (await anna.do("leaderboard", game="49.3"))["standings"] == []
    assert app.database.query("SELECT * FROM sides") == []


async def test_a_quick_match_with_bots_takes_no_waiting_person_along(app):
    anna, deep = await app.guest("Anna"), await app.program("Deep")
    await anna.do("quick_match", game="devine")
    await deep.do("quick_match", game="devine", bots=True)
    assert deep.all("matched") and not anna.all("matched")
