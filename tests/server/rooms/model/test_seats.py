"""What is left of someone who has gone: a vacant seat, their wins, and the last result."""

import pytest

from tests.harness.application import quiet
from tests.server.features.matchmaking.test_quick_match import matched
from tests.server.rooms.test_removal import expel

SHORT = {"deck": [1, 2, 3, 4, 5]}


def column(guest, field):
    return [seat[field] for seat in guest.room["seats"]]


def may(guest):
    return {offer["what"] for offer in guest.room["may"]}


async def go(app, code, host, guest, how):
    if how == "leave":
        await guest.do("leave", room=code)
    elif how == "bar":
        await host.do("remove", room=code, player=guest.player, bar=True)
    else:
        expel(app, guest, how)
        await quiet()


@pytest.mark.parametrize("then", ["start", "join", "add_bot"])
@pytest.mark.parametrize(
    ("how", "state"),
    [("leave", "left"), ("bar", "barred"), ("ban", "expelled"), ("forget", "expelled")],
)
async def test_a_vacant_seat_keeps_its_place_and_holds_up_nothing(open_app, how, state, then):
    app = await open_app(public=True)
    code, anna, ben = await app.table("49.3", "Anna", "Ben", bots=1, listed=True)
    await go(app, code, anna, ben, how)
    assert column(anna, "state") == ["present", state, "present"]
    await anna.do("give_up", room=code)
    await app.restart()
    await (anna := anna.again()).do("join", room=code)
    assert (anna.room["status"], column(anna, "state")[1]) == ("finished", "vacant")
    (listing,) = (await anna.do("lobby"))["rooms"]
    assert (listing["players"], listing["free_seats"]) == (["Anna", "Arsène"], 1)
    assert {"start", "add_bot"} <= may(anna)
    if then == "join":
        await (await app.guest("Chloé")).do("join", room=code)
    elif then == "add_bot":
        await anna.do("add_bot", room=code, level="easy")
    await anna.do("start", room=code)
    assert column(anna, "state") == ["present"] * 3 and ben.player not in column(anna, "player")


async def test_the_name_in_a_vacant_seat_is_erased_with_its_player(app):
    code, anna, ben = await app.table("devine", "Anna", "Zéphyrine")
    await ben.do("leave", room=code)
    await app.play_out(anna)
    assert (await ben.do("history"))["rooms"] == []
    await ben.do("forget")
    assert column(anna, "name") == [seat["name"] for seat in anna.room["last"]["seats"]]
    assert column(anna, "name") == ["Anna", "?"]


async def test_wins_portraits_and_the_result_outlast_a_change_of_seats_and_a_restart(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben", options=SHORT)
    winners = (await app.play_out(anna, ben))["winners"]
    last = ben.room["last"]
    await anna.do("leave", room=code)
    await (await app.guest("Chloé")).do("join", room=code)
    await ben.do("configure", room=code, game="49.3")
    await app.restart()
    await (anna := anna.again()).do("join", room=code)
    assert (anna.room["status"], anna.room["last"]) == ("waiting", last)
    assert column(anna, "portrait") == [1, 2, 0]
    assert column(anna, "wins") == [1 in winners, 0, 0 in winners]
    assert (anna.room["played"], anna.room["series"]) == (1, 0)
    await ben.again().do("start", room=code)
    assert (anna.room["last"], anna.room["series"]) == (None, 1)


async def test_a_forfeit_is_one_everywhere_but_in_the_record(app):
    while True:
        code, stayer, leaver = await matched(app, "devine", "Anna", "Ben")
        await leaver.do("leave", room=code)
        if (await app.play_out(stayer))["winners"] == [1]:
            break
    last = stayer.room["last"]
    assert [seat["outcome"] for seat in last["seats"]] == ["won", "forfeit"]
    assert [seat["rating_change"] for seat in last["seats"]] == [24, -24]
    assert column(stayer, "wins") == [1, 0]
    for guest, outcome in ((stayer, "won"), (leaver, "forfeit")):
        assert (await guest.do("history"))["matches"][0]["outcome"] == outcome
    replay = await stayer.do("replay", match_id=last["match_id"])
    assert (replay["summary"], replay["record"]["result"]["winners"]) == (last, [1])
    assert not any(r["rated"] for r in (await stayer.do("lobby"))["rooms"] if r["room"] == code)


async def test_a_rated_match_that_all_give_up_does_not_say_that_it_counts(app):
    code, *players = await matched(app, "devine", "Anna", "Ben")
    for player in players:
        await player.do("give_up", room=code)
    assert (players[0].room["rated"], players[0].room["last"]["rated"]) == (False, False)


async def test_someone_away_past_the_grace_does_not_hold_up_the_vote(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben")
    await ben.vanish()
    await anna.do("give_up", room=code)
    await app.wait(14)
    assert anna.room["status"] == "playing"
    await app.wait(1.1)
    assert anna.update["result"]["ended"] == "abandoned"


async def test_a_voter_who_has_gone_outvotes_nobody(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben")
    await (zoe := await app.guest("Zoé")).do("join", room=code, watch=True)
    await anna.do("give_up", room=code)
    for guest in (anna, ben):
        await guest.vanish()
    await app.wait(600)
    assert zoe.room["status"] == "playing"


async def test_in_a_rated_match_the_vote_waits_for_the_clock_and_the_absent_forfeit(app):
    code, anna, ben = await matched(app, "devine", "Anna", "Ben")
    await ben.vanish()
    await anna.do("give_up", room=code)
    await anna.move()
    await app.wait(31)
    assert (anna.room["status"], anna.update["by"]) == ("playing", "clock")
    assert column(anna, "timeouts_left") == [None, 2]
    await app.play_out(anna)
    assert [seat["outcome"] for seat in anna.room["last"]["seats"]] == ["abandoned", "forfeit"]


async def test_unlisting_a_room_of_strangers_skips_nobodys_ready(open_app):
    app = await open_app(public=True)
    code, anna, ben = await app.table("devine", "Anna", "Ben", listed=True, options=SHORT)
    await app.play_out(anna, ben)
    await anna.do("configure", room=code, listed=False)
    await app.restart()
    anna = anna.again()
    assert await anna.refused("start", room=code) == "not_ready"
    assert await anna.refused("configure", room=code, stand_ins=False) == "not_allowed"
    await ben.again().do("leave", room=code)
    await anna.do("join", room=code)
    assert not anna.room["needs_ready"]


async def test_among_friends_a_match_can_wait_overnight_and_history_says_for_whom(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben")
    await anna.do("configure", room=code, stand_ins=False)
    await anna.move()
    await app.restart(down=36_000)
    await (anna := anna.again()).do("resume", room=code)
    await app.wait(600)
    assert await anna.refused("stand_in", room=code, player=ben.player) == "not_allowed"
    assert "stand_in" not in may(anna)
    turns = [(await g.again().do("history"))["rooms"][0]["your_turn"] for g in (anna, ben)]
    assert turns == [False, True]


async def test_a_stand_in_is_offered_for_someone_who_is_there_once_they_have_idled(app):
    _, anna, ben = await app.table("devine", "Anna", "Ben")
    await app.wait(119)
    assert "stand_in" not in may(ben)
    await app.wait(2)
    assert "stand_in" in may(ben)
    await anna.move()
    assert "stand_in" not in may(ben) | may(anna)


async def test_a_watcher_is_host_only_until_someone_sits_but_a_screen_stays_host(app):
    code, anna = await app.table("devine", "Anna", start=False)
    await (zoe := await app.guest("Zoé")).do("join", room=code, watch=True)
    await anna.do("leave", room=code)
    assert (zoe.room["host"], zoe.room["host_name"]) == (zoe.player, "Zoé")
    await anna.do("join", room=code)
    assert (zoe.room["host"], zoe.room["host_name"]) == (anna.player, None)
    _, screen, ben = await app.table("devine", "Screen", "Ben", watch=True, start=False)
    assert (ben.room["host"], ben.room["host_name"]) == (screen.player, "Screen")


async def test_quick_match_can_go_back_to_the_match_that_is_running(app):
    code, anna, ben = await matched(app, "devine", "Anna", "Ben")
    await (tab := anna.again()).do("quick_match", game="49.3", resume=True)
    assert tab.inbox[1:] == [{"type": "matched", "room": code, "game": "devine"}]
    await ben.do("leave", room=code)
    for _ in range(2):
        ben.request("quick_match", game="devine", bots=True, resume=True)
    await app.wait(2)
    await ben.do("quick_match", game="devine", bots=True, resume=True)
    assert len({push["room"] for push in ben.all("matched")} - {code}) == 1
    await anna.do("quick_match", game="devine", bots=True)
    assert len({push["room"] for push in anna.all("matched")}) == 2


async def test_someone_who_said_no_to_the_vote_may_let_their_phone_sleep(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben")
    await anna.do("give_up", room=code)
    await ben.do("give_up", room=code, agree=False)
    await ben.vanish()
    await app.wait(600)
    assert anna.room["status"] == "playing"
    for agree in (False, True):
        await anna.do("give_up", room=code, agree=agree)
    assert anna.room["status"] == "finished"


async def test_a_screens_vote_counts_only_while_nobody_plays(app):
    code, screen, ben = await app.table("devine", "Screen", "Ben", watch=True)
    await screen.do("give_up", room=code)
    await ben.vanish()
    await app.wait(600)
    assert screen.room["status"] == "playing"
    await screen.do("give_up", room=code)
    assert screen.room["status"] == "finished"


@pytest.mark.parametrize("tab_is_open", [False, True])
async def test_a_host_who_waits_for_all_keeps_the_role_but_cannot_hold_the_table(app, tab_is_open):
    code, anna, ben = await app.table("devine", "Anna", "Ben")
    await anna.do("configure", room=code, stand_ins=False)
    if not tab_is_open:
        await anna.vanish()
    await app.wait(36_000)
    assert await ben.refused("configure", room=code, stand_ins=True) == "not_host"
    await ben.do("give_up", room=code)
    await app.wait(1)
    assert (ben.room["status"], "start" in may(ben)) == ("finished", not tab_is_open)


async def test_going_back_to_a_quick_match_ends_the_wait_for_another(app):
    anna, ben = await app.guest("Anna"), await app.guest("Ben")
    for bots in (True, False, True):
        await anna.do("quick_match", game="devine", bots=bots, resume=True)
    await ben.do("quick_match", game="devine")
    await app.wait(3)
    assert (len({push["room"] for push in anna.all("matched")}), ben.all("matched")) == (1, [])
