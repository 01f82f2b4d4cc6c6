from tests.harness.application import quiet


def seat(guest, index):
    return guest.room["seats"][index]


async def test_the_clock_makes_one_move_and_the_record_says_so(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben", turn_seconds=10)
    assert anna.update["clock_ms"] == 10_000
    await app.wait(9.9)
    assert app.movers(code) == []
    await app.wait(0.2)
    assert (app.movers(code), seat(ben, 0)["stand_in"]) == (["clock"], False)
    await app.play_out(anna, ben)
    moves = (await ben.do("record", room=code))["record"]["moves"]
    assert [move["by"] for move in moves[:3]] == ["clock", "player", "player"]


async def test_a_move_and_the_clock_never_both_take_effect(app):
    code, anna, _ = await app.table("devine", "Anna", "Ben", turn_seconds=10)
    await app.wait(9.999)
    ringing = [timer.callback for at, _, timer in app.clock.timers if at == 10]
    app.clock.time = 10
    ringing[0]()
    late = anna.request("move", room=code, seq=1, action={"kind": "guess", "call": "higher"})
    await quiet()
    assert (anna.replies(late)[0]["code"], app.movers(code)) == ("stale_move", ["clock"])


async def test_someone_who_keeps_running_out_of_time_is_stood_in_for_until_they_return(app):
    options = {"deck": list(range(40))}
    code, anna = await app.table("devine", "Anna", turn_seconds=5, options=options)
    await app.wait(16.5)
    assert app.movers(code) == ["clock", "clock", "clock", "stand_in"]
    await anna.do("join", room=code)
    await app.wait(3)
    assert (len(app.movers(code)), seat(anna, 0)["stand_in"]) == (4, False)


async def test_leaving_a_match_keeps_the_seat_and_a_bot_stands_in(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben")
    await anna.do("leave", room=code)
    await app.wait(1.5)
    assert (app.movers(code), ben.room["host"]) == (["stand_in"], ben.player)
    assert (await anna.do("join", room=code))["seat"] == 0
    await ben.move()
    await app.wait(600)
    assert (app.movers(code), anna.update["turn"]) == (["stand_in", "player"], 0)


async def test_with_no_clock_the_table_waits_then_may_call_the_stand_in(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben")
    assert await anna.refused("stand_in", room=code, player=ben.player) == "not_away"
    await anna.vanish()
    assert (seat(ben, 0)["connected"], seat(ben, 0)["stand_in_ms"]) == (False, 15_000)
    await app.wait(10)
    assert (await ben.ask("stand_in", room=code, player=anna.player))["retry_ms"] == 5001
    await app.wait(3600)
    assert app.movers(code) == []
    await ben.do("stand_in", room=code, player=anna.player)
    await app.wait(0)
    assert app.movers(code) == ["stand_in"]


async def test_an_open_tab_with_nobody_behind_it_does_not_block_a_table_for_good(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben")
    await app.wait(119)
    assert await ben.refused("stand_in", room=code, player=anna.player) == "not_away"
    await app.wait(2)
    await ben.do("stand_in", room=code, player=anna.player)


async def test_the_hosts_role_passes_on_when_the_host_stays_away(app):
    _, anna, ben, chloe = await app.table("devine", "Anna", "Ben", "Chloé", start=False)
    await ben.vanish()
    await anna.vanish()
    await app.wait(59)
    assert chloe.room["host"] == anna.player
    await app.wait(2)
    assert chloe.room["host"] == chloe.player


async def test_someone_who_is_there_becomes_host_even_if_the_clock_has_been_playing_for_them(app):
    _, anna, ben = await app.table("49.3", "Anna", "Ben", bots=1, turn_seconds=5)
    await anna.vanish()
    await app.wait(61)
    assert (seat(ben, 1)["stand_in"], ben.room["host"]) == (True, ben.player)


async def test_a_room_that_lost_its_host_gives_the_role_to_the_next_who_sits(app):
    code, anna = await app.table("devine", "Anna", bots=1, start=False)
    await anna.do("leave", room=code)
    ben = await app.guest("Ben")
    await ben.do("join", room=code)
    assert ben.room["host"] == ben.player


async def test_no_bot_or_clock_plays_on_alone(app):
    code, anna = await app.table("49.3", "Anna", bots=2, turn_seconds=5)
    watcher = await app.guest("Zoé")
    await watcher.do("join", room=code, watch=True)
    await anna.move()
    await anna.vanish()
    await app.wait(3600)
    assert (app.movers(code), watcher.room["paused"]) == (["player"], True)
    await anna.again().do("join", room=code)
    await app.wait(2.5)
    assert app.movers(code) == ["player", "bot", "bot"]


async def test_a_table_of_bots_plays_only_while_someone_watches(app):
    code, anna = await app.table("49.3", "Anna", bots=3, watch=True)
    await app.wait(2.5)
    await anna.vanish()
    await app.wait(3600)
    assert app.movers(code) == ["bot", "bot"]


async def test_clocks_run_again_after_a_restart_and_downtime_is_charged_to_nobody(app):
    code, anna, _ = await app.table("devine", "Anna", "Ben", turn_seconds=10)
    await app.wait(8)
    await app.restart(down=3600)
    await (anna := anna.again()).do("join", room=code)
    assert (anna.update["seq"], anna.update["clock_ms"]) == (1, 10_000)
    await app.wait(10.1)
    assert app.movers(code) == ["clock"]


async def test_an_abandoned_room_leaves_the_lobby_and_memory_but_can_be_resumed(app):
    code, anna = await app.table("devine", "Anna", listed=True)
    await anna.move()
    zoe = await app.guest("Zoé")
    assert [room["room"] for room in (await zoe.do("lobby"))["rooms"]] == [code]
    await anna.vanish()
    await app.wait(31)
    assert ((await zoe.do("lobby"))["rooms"], app.live) == ([], set())
    await (back := anna.again()).do("join", room=code)
    assert back.update["view"] == anna.update["view"]


async def test_a_vote_to_give_up_carries_as_soon_as_the_clock_stands_in_for_the_last_seat(app):
    code, anna, ben = await app.table("49.3", "Anna", "Ben", bots=1, turn_seconds=5)
    await anna.do("give_up", room=code)
    while not seat(anna, 1)["stand_in"]:
        await (anna.move() if anna.update["legal"] else app.wait(0.5))
    assert ben.update["result"]["ended"] == "abandoned"
    seqs = [update["seq"] for update in ben.all("update")]
    assert seqs == list(range(1, len(seqs) + 1))
    await app.restart()
    await (back := ben.again()).do("join", room=code)
    assert back.update == ben.update
