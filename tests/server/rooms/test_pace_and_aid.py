"""How long bots wait, skipping that wait, and the aid that a host can turn off."""

import pytest


def offered(guest):
    return {offer["what"] for offer in guest.room["may"]}


@pytest.mark.parametrize(("pace", "seconds"), [("slow", 2.5), ("normal", 1), ("fast", 0.4)])
async def test_the_host_changes_the_pace_during_a_bots_wait(app, pace, seconds):
    code, anna = await app.table("49.3", "Anna", bots=2, options={"minority": 0})
    await anna.do("configure", room=code, pace=pace)
    await app.wait(seconds - 0.1)
    assert (anna.room["pace"], app.movers(code)) == (pace, [])
    await app.wait(0.15)
    assert app.movers(code) == ["bot"]


async def test_only_the_host_of_a_table_with_bots_is_offered_the_pace(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben", start=False)
    assert not {"set_pace", "set_aid"} & offered(anna)
    await anna.do("add_bot", room=code, level="easy")
    assert ("set_pace" in offered(anna), "set_pace" in offered(ben)) == (True, False)
    assert await ben.refused("configure", room=code, pace="fast") == "not_host"


async def test_alone_with_bots_a_skip_lasts_until_ones_own_turn(app):
    code, anna = await app.table("49.3", "Anna", bots=2, options={"minority": 0})
    assert "skip" in offered(anna)
    await anna.do("skip", room=code)
    await app.wait(0.01)
    assert app.movers(code) == ["bot", "bot"]
    await anna.do("skip", room=code)
    await anna.move()
    await app.wait(0.9)
    assert app.movers(code) == ["bot", "bot", "player"]


async def test_someone_whose_friend_has_left_skips_the_stand_in_too(app):
    code, anna, ben = await app.table("49.3", "Anna", "Ben", bots=1, options={"minority": 0})
    await ben.do("leave", room=code)
    assert "skip" in offered(anna)
    await anna.do("skip", room=code)
    await app.wait(0.01)
    assert sorted(app.movers(code)) == ["bot", "stand_in"]


async def test_nobody_skips_what_another_person_is_following(app):
    code, anna, _ = await app.table("49.3", "Anna", "Ben", bots=1)
    assert "skip" not in offered(anna)
    assert await anna.refused("skip", room=code) == "not_allowed"
    code, screen = await app.table("49.3", "Salon", bots=3, watch=True)
    assert await screen.refused("skip", room=code) == "not_seated"


async def test_the_minority_alone_gets_the_aid_until_the_host_turns_it_off(app):
    code, anna, ben, cleo = await app.table("49.3", "Anna", "Ben", "Cléo")
    watcher = await app.guest("Dan")
    await watcher.do("join", room=code, watch=True)
    assert [guest.update["aid"] for guest in (anna, ben, watcher)] == [None] * 3
    aid = cleo.update["aid"]
    assert len(aid) == len(cleo.update["view"]["hand"]) == 9
    assert await cleo.refused("configure", room=code, aid=False) == "not_host"
    await anna.do("configure", room=code, aid=False)
    assert (cleo.room["aid"], cleo.update["aid"]) == (False, None)
    await anna.do("configure", room=code, aid=True)
    assert cleo.update["aid"] == aid


async def test_a_short_match_its_pace_and_its_aid_outlast_a_restart(app):
    code, anna = await app.table("49.3", "Anna", bots=2, options={"minority": 0, "rounds": 1})
    await anna.do("configure", room=code, pace="fast", aid=False)
    await app.restart()
    anna = anna.again()
    await anna.do("resume", room=code)
    assert (anna.room["pace"], anna.room["aid"], anna.update["aid"]) == ("fast", False, None)
    await app.play_out(anna)
    record = (await anna.do("record", room=code))["record"]
    assert (record["rules"], record["options"]["rounds"], len(record["moves"])) == (1, 1, 21)
    replay = await anna.do("replay", match_id=anna.room["match_id"])
    for summary in anna.room["last"], replay["summary"]:
        assert [seat["side"] for seat in summary["seats"]] == ["minority", "majority", "majority"]


async def test_a_full_match_never_mentions_rounds(app):
    code, anna = await app.table("49.3", "Anna", bots=2, options={"rounds": None})
    await anna.do("give_up", room=code)
    record = (await anna.do("record", room=code))["record"]
    for options in anna.room["options"], anna.room["last"]["options"], record["options"]:
        assert options == {"minority": 2, "mixed_signs": False}
