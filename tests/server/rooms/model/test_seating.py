from tablee_protocol.codecs import MSGPACK


def names(guest):
    return [seat["name"] for seat in guest.room["seats"]]


async def test_later_seats_move_down_when_someone_leaves(app):
    code, _, ben, chloe = await app.table("devine", "Anna", "Ben", "Chloé", start=False)
    await ben.do("leave", room=code)
    await ben.do("leave", room=code)
    assert (names(chloe), chloe.room["seat"]) == (["Anna", "Chloé"], 1)
    assert ben.inbox[-2:] == [{"type": "ok", "re": 2}, {"type": "ok", "re": 3}]


async def test_a_name_grants_nothing(app):
    code, lea = await app.table("49.3", "Léa", bots=2)
    other = await app.guest("Léa")
    assert await other.refused("join", room=code) == "wrong_status"
    await other.do("join", room=code, watch=True)
    assert (other.update["seat"], other.update["view"]["hand"]) == (None, None)
    assert lea.update["view"]["hand"]


async def test_two_tabs_both_show_the_game_and_either_may_move(app):
    code, anna = await app.table("devine", "Anna")
    tab = anna.again(codec=MSGPACK)
    await tab.do("join", room=code)
    await tab.move()
    await anna.move()
    assert anna.update == tab.update
    assert anna.update["seq"] == 3


async def test_a_seated_players_laptop_can_be_the_shared_screen(app):
    code, anna = await app.table("49.3", "Anna", bots=2)
    laptop = anna.again()
    assert (await laptop.do("join", room=code, watch=True))["seat"] is None
    assert (laptop.update["view"]["hand"], laptop.update["legal"]) == (None, [])
    await laptop.do("leave", room=code)
    await laptop.do("leave", room=code)
    assert anna.room["host"] == anna.player
    assert not anna.room["seats"][0]["stand_in"]


async def test_a_finished_room_waits_again_once_its_seats_change(app):
    code, anna = await app.table("devine", "Anna")
    await app.play_out(anna)
    assert [message["type"] for message in anna.inbox[-2:]] == ["update", "room"]
    assert (anna.room["status"], anna.room["match"], anna.room["played"]) == ("finished", 0, 1)
    ben = await app.guest("Ben")
    await ben.do("join", room=code)
    assert (ben.room["status"], ben.room["match"], ben.room["commitment"]) == ("waiting", 1, None)
    assert ben.all("update") == []
    assert [seat["wins"] for seat in ben.room["seats"]] == [1, 0]


async def test_seq_goes_on_and_the_roles_rotate_from_match_to_match(app):
    code, anna = await app.table("49.3", "Anna", bots=2)
    first = anna.update
    await app.play_out(anna)
    last = anna.update["seq"]
    await anna.do("start", room=code)
    assert (anna.update["seq"], anna.update["match"]) == (last + 1, 1)
    assert (first["view"]["minority"], anna.update["view"]["minority"]) == (2, 0)
    assert (await anna.do("record", room=code))["record"]["match"] == 0
    assert await anna.refused("record", room=code, match=1) == "wrong_status"


async def test_an_old_move_is_still_ok_after_the_room_has_changed_its_game(app):
    code, anna = await app.table("devine", "Anna")
    move = {"room": code, "seq": 1, "action": anna.update["legal"][0]}
    await app.play_out(anna)
    await anna.do("configure", room=code, game="49.3")
    await app.restart()
    await anna.again().do("move", **move)


async def test_the_host_changes_game_options_and_seats_under_the_same_code(app):
    code, anna, ben = await app.table("49.3", "Anna", "Ben", bots=1, start=False)
    bot = anna.room["seats"][2]["player"]
    assert await ben.refused("configure", room=code, game="devine") == "not_host"
    assert await anna.refused("configure", room=code, order=[bot]) == "bad_request"
    order = [bot, ben.player, anna.player]
    await anna.do("configure", room=code, game="devine", options={"lives": True}, order=order)
    await anna.do("configure", room=code, turn_seconds=20)
    await anna.do("remove", room=code, player=bot)
    assert (ben.room["game"], ben.room["options"]["lives"]) == ("devine", True)
    assert (names(ben), ben.room["seat"], ben.room["turn_seconds"]) == (["Ben", "Anna"], 0, 20)
    await anna.do("configure", room=code, turn_seconds=None)
    assert ben.room["turn_seconds"] is None
    await anna.do("start", room=code)
    assert await anna.refused("configure", room=code, options={}) == "wrong_status"
    assert await anna.refused("remove", room=code, player=ben.player) == "wrong_status"


async def test_a_game_with_too_few_seats_for_those_present_is_refused(app):
    code, anna = await app.table("devine", "Anna", bots=3, start=False)
    assert await anna.refused("configure", room=code, game="49.3") == "room_full"


async def test_a_removed_player_is_told_and_sent_nothing_more(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben", start=False)
    await anna.do("remove", room=code, player=ben.player)
    await anna.do("start", room=code)
    assert ben.inbox[-1] == {"type": "removed", "room": code, "reason": "removed"}


async def test_a_player_barred_during_a_match_can_neither_move_nor_return(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben")
    await anna.move()
    await anna.do("remove", room=code, player=ben.player, bar=True)
    assert await ben.refused("move", room=code, seq=2, action={"kind": "pass"}) == "barred"
    assert await ben.refused("give_up", room=code) == "barred"
    assert await ben.refused("join", room=code, watch=True) == "barred"
    await app.play_out(anna)
    await anna.do("start", room=code)
    assert names(anna) == ["Anna"]


async def test_a_match_ends_only_when_all_want_to_give_it_up(app):
    code, anna, ben = await app.table("49.3", "Anna", "Ben", bots=1)
    await anna.do("give_up", room=code)
    assert [seat["gives_up"] for seat in ben.room["seats"]] == [True, False, False]
    await anna.do("give_up", room=code, agree=False)
    await ben.do("give_up", room=code)
    assert ben.room["status"] == "playing"
    await anna.do("give_up", room=code)
    result = {"winners": [], "scores": [0, 0, 0], "ended": "abandoned"}
    assert (ben.update["result"], ben.update["turn"], ben.update["legal"]) == (result, None, [])
    await app.restart()
    again = ben.again()
    await again.do("join", room=code)
    assert again.update == ben.update
    assert (await again.do("record", room=code))["record"]["result"] == result
