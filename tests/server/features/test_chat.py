"""Chat, reactions and reports, and what a host can do about a nuisance."""

from tablee_server.admin.commands import ListReports


async def reports(app):
    return await app.application.admin.execute(ListReports(kind="reports", limit=10))


async def test_all_in_the_room_hear_a_line_and_nobody_else(server, connect):
    anna, ben = await connect(server, "Anna"), await connect(server, "Ben", codec="msgpack")
    outsider, room = await connect(server, "Eve"), await anna.create("49.3")
    await ben.do("join", room=room, watch=True)
    await anna.do("say", room=room, text=" <b>Salut</b>\u202e 👋 ")
    await ben.do("say", room=room, reaction="bravo")
    for player in (anna, ben):
        heard = [await player.next("said") for _ in range(2)]
        assert [(said["name"], said["text"], said["reaction"]) for said in heard] == [
            ("Anna", "<b>Salut</b> 👋", None),
            ("Ben", None, "bravo"),
        ]
    assert await outsider.refused("say", room=room, text="psst") == "not_joined"
    assert await outsider.refused("chat", room=room) == "not_joined"
    assert await outsider.refused("report", room=room, player=anna.id) == "not_joined"
    assert outsider.inbox == []


async def test_a_barred_player_cannot_come_back_or_speak_on_any_connection(server, connect):
    anna, troll = await connect(server, "Anna"), await connect(server, "Troll")
    room, other_tab = await anna.create("devine"), await connect(server, token=troll.token)
    await troll.do("join", room=room)
    await other_tab.do("join", room=room, watch=True)
    assert await troll.refused("remove", room=room, player=anna.id) == "not_host"
    await anna.do("remove", room=room, player=troll.id)
    await troll.next("removed", reason="removed")

    for tab in (troll, other_tab):
        await tab.do("join", room=room)
    await anna.do("start", room=room)
    await anna.do("remove", room=room, player=troll.id, bar=True)
    for tab in (troll, other_tab):
        await tab.next("removed", reason="barred")
        assert await tab.refused("join", room=room, watch=True) == "barred"
        assert await tab.refused("say", room=room, text="psst") == "not_joined"
    assert (await anna.play(room))["result"]["ended"] == "played"


async def test_the_host_can_turn_free_text_off_and_reactions_remain(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben")
    await anna.do("configure", room=code, free_text=False)
    assert await ben.refused("say", room=code, text="Hi") == "not_allowed"
    await ben.do("say", room=code, reaction="hello")


async def test_no_host_can_turn_on_what_the_operator_has_turned_off(open_app):
    app = await open_app(free_text=False)
    code, anna = await app.table("devine", "Anna", free_text=True)
    await anna.do("configure", room=code, free_text=True)
    assert await anna.refused("say", room=code, text="Hi") == "not_allowed"
    await anna.do("say", room=code, reaction="hello")


async def test_someone_who_talks_too_fast_may_speak_when_they_were_told_they_could(app):
    code, anna = await app.table("devine", "Anna")
    for _ in range(30):
        await anna.do("say", room=code, text="Hi")
    wait = (await anna.ask("say", room=code, text="Hi"))["retry_ms"] / 1000
    await app.wait(wait - 0.1)
    assert await anna.refused("say", room=code, text="Hi") == "rate_limited"
    await app.wait(0.1)
    await anna.do("say", room=code, text="Hi")


async def test_chat_is_stored_only_in_a_report_which_has_its_last_50_lines(app):
    code, anna, troll = await app.table("devine", "Anna", "Troll", start=False)
    for number in range(60):
        await troll.do("say", room=code, text=f"insult {number}")
        await app.wait(2)
    await troll.do("leave", room=code)
    assert not any(b"insult" in file.read_bytes() for file in app.settings.data.iterdir())
    assert await anna.refused("report", room=code, player="nobody") == "no_such_player"
    await anna.do("report", room=code, player=troll.player, reason="rude")

    await app.restart()
    (report,) = await reports(app)
    assert (report.reporter, report.name, report.reason) == (anna.player, "Troll", "rude")
    assert [said.text for said in report.chat] == [f"insult {n}" for n in range(10, 60)]
    back = anna.again()
    await back.do("join", room=code)
    assert (await back.do("chat", room=code))["lines"] == []


async def test_a_host_cannot_stop_a_report_by_barring_its_author(app):
    code, host, anna = await app.table("devine", "Host", "Anna", start=False)
    await host.do("say", room=code, text="insult")
    await host.do("remove", room=code, player=anna.player, bar=True)
    await anna.do("report", room=code, player=host.player)
    assert (await reports(app))[0].chat[0].text == "insult"


async def test_chat_outlasts_its_empty_room_long_enough_for_a_reload(app):
    code, anna = await app.table("devine", "Anna")
    await anna.do("say", room=code, text="Back in a moment")
    for away, lines in (30, 1), (30, 1), (33, 0):
        await anna.vanish()
        await app.wait(away)
        assert app.live == set()
        await (anna := anna.again()).do("join", room=code)
        assert len((await anna.do("chat", room=code))["lines"]) == lines
