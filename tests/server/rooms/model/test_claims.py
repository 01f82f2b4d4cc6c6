"""Asking for the seat of someone who is away, which must never be a way to take one."""

from tablee_server.rooms.model.seating import BARRED_KEPT


async def watcher(app, code):
    guest = await app.guest("Eve")
    await guest.do("join", room=code, watch=True)
    return guest


def claim_ms(guest):
    return [seat["claim_ms"] for seat in guest.room["seats"]]


async def test_someone_who_lost_their_token_gets_their_seat_when_the_host_agrees(app):
    code, anna, ben, chloe = await app.table("49.3", "Anna", "Ben", "Chloé")
    new = await app.guest("Ben again")
    await new.do("join", room=code, watch=True)
    assert await new.refused("claim", room=code, player=ben.player) == "not_away"
    await ben.vanish()
    await app.wait(15)
    await new.do("claim", room=code, player=ben.player)
    assert anna.room["claims"] == [{"player": new.player, "name": new.name, "owner": ben.player}]
    assert await chloe.refused("grant", room=code, player=new.player) == "not_host"
    assert new.update["view"]["hand"] is None
    await anna.do("grant", room=code, player=new.player)
    assert (new.room["seat"], new.update["view"]) == (1, ben.update["view"])
    assert await ben.again().refused("join", room=code) == "wrong_status"
    await app.play_out(anna, new, chloe)
    assert (await anna.do("record", room=code))["record"]["players"][1] == "Ben again"


async def test_anyone_seated_may_grant_the_hosts_seat_and_a_claim_lapses_on_return(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben")
    await anna.vanish()
    new = await app.guest("Anna")
    await new.do("join", room=code, watch=True)
    await app.wait(15)
    await new.do("claim", room=code, player=anna.player)
    await (back := anna.again()).do("join", room=code)
    assert await ben.refused("grant", room=code, player=new.player) == "no_such_player"
    await back.vanish()
    await app.wait(15)
    await new.do("claim", room=code, player=anna.player)
    assert await new.refused("grant", room=code, player=new.player) == "not_seated"
    await ben.do("grant", room=code, player=new.player)
    assert ben.room["host"] == new.player


async def test_a_seat_is_kept_for_someone_who_only_reloads(app):
    code, anna, ben = await app.table("49.3", "Anna", "Ben", bots=1)
    eve = await watcher(app, code)
    for _ in range(2):
        await anna.vanish()
        assert claim_ms(eve) == [15_000, None, None]
        await app.wait(14)
        reply = await eve.ask("claim", room=code, player=anna.player)
        assert (reply["code"], reply["retry_ms"]) == ("not_away", 1001)
        assert await ben.refused("grant", room=code, player=eve.player) == "no_such_player"
        await (anna := anna.again()).do("join", room=code)
    assert (anna.room["seat"], anna.room["host"]) == (0, anna.player)


async def test_a_restart_gives_everyone_their_whole_grace(app):
    code, anna, _ = await app.table("devine", "Anna", "Ben")
    await app.restart(down=3600)
    eve = await watcher(app, code)
    assert await eve.refused("claim", room=code, player=anna.player) == "not_away"


async def test_a_barred_players_seat_is_never_claimed_however_many_are_barred_later(app):
    code, anna, ben = await app.table("49.3", "Anna", "Ben", bots=1)
    eve = await watcher(app, code)
    await anna.do("remove", room=code, player=ben.player, bar=True)
    for number in range(BARRED_KEPT):
        await anna.do("remove", room=code, player=f"nobody-{number}", bar=True)
    await app.wait(15)
    assert await eve.refused("claim", room=code, player=ben.player) == "not_allowed"
    assert claim_ms(eve) == [None, None, None]
    assert await ben.refused("join", room=code) == "barred"


async def test_barring_someone_ends_the_claims_for_their_seat(app):
    code, anna, ben = await app.table("49.3", "Anna", "Ben", bots=1)
    eve = await watcher(app, code)
    await ben.vanish()
    await app.wait(15)
    await eve.do("claim", room=code, player=ben.player)
    await anna.do("remove", room=code, player=ben.player, bar=True)
    assert await anna.refused("grant", room=code, player=eve.player) == "no_such_player"


async def test_no_seat_changes_hands_during_a_match_among_strangers(open_app):
    app = await open_app(public=True)
    code, anna, ben = await app.table("49.3", "Anna", "Ben", bots=1, listed=True, start=False)
    eve = await watcher(app, code)
    await ben.vanish()
    await app.wait(15)
    await eve.do("claim", room=code, player=ben.player)
    await anna.do("start", room=code)
    assert await anna.refused("grant", room=code, player=eve.player) == "no_such_player"
    assert await eve.refused("claim", room=code, player=ben.player) == "not_allowed"
    assert (claim_ms(eve), eve.update["view"]["hand"]) == ([None, None, None], None)
