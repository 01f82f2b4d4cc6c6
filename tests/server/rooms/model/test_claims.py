"""Asking for the seat of someone who is away, which must never be a way to take one."""

import pytest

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


async def granted(app, code, owner, judge, name="Heir"):
    heir = await app.guest(name)
    await heir.do("join", room=code, watch=True)
    await owner.vanish()
    await app.wait(15)
    await heir.do("claim", room=code, player=owner.player)
    await judge.do("grant", room=code, player=heir.player)
    return heir


def offered(guest, what):
    return [offer["player"] for offer in guest.room["may"] if offer["what"] == what]


async def test_the_claimants_shared_screen_is_not_shown_the_hand(app):
    code, anna, ben = await app.table("49.3", "Anna", "Ben", bots=1)
    eve = await watcher(app, code)
    await (screen := eve.again()).do("join", room=code, watch=True)
    await ben.vanish()
    await app.wait(15)
    await eve.do("claim", room=code, player=ben.player)
    await anna.do("grant", room=code, player=eve.player)
    assert eve.update["view"]["hand"]
    assert (screen.update["view"]["hand"], screen.room["seat"]) == (None, None)


async def test_a_holder_takes_their_seat_and_their_role_back_even_after_a_restart(open_app):
    app = await open_app(watchers_per_room=1)
    code, anna, ben = await app.table("49.3", "Anna", "Ben", bots=1)
    first = await granted(app, code, anna, ben)
    second = await granted(app, code, first, ben)
    await app.restart()
    await (second := second.again()).do("resume", room=code)
    await watcher(app, code)
    back = anna.again()
    assert await back.refused("resume", room=code) == "seat_granted"
    assert back.welcome["rooms"] == [code]
    await back.do("join", room=code, watch=True)
    assert (offered(back, "reclaim"), back.update["view"]["hand"]) == ([None], None)
    for _ in range(2):
        await back.do("reclaim", room=code)
    assert (back.update["view"], back.room["host"]) == (anna.update["view"], anna.player)
    assert (second.update["view"]["hand"], offered(second, "reclaim")) == (None, [])
    assert await second.refused("reclaim", room=code) == "not_seated"
    assert await first.again().refused("resume", room=code) == "not_seated"


async def test_a_seat_cannot_be_taken_back_in_a_later_match(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben")
    heir = await granted(app, code, ben, anna)
    await app.play_out(anna, heir)
    await anna.do("start", room=code)
    await (back := ben.again()).do("join", room=code, watch=True)
    assert await back.refused("reclaim", room=code) == "not_seated"


@pytest.mark.parametrize("public", [False, True])
async def test_after_a_change_of_address_only_a_private_servers_own_machine_answers(
    open_app, public
):
    app = await open_app(public=public)
    code, *old = await app.table("49.3", "Anna", "Ben", bots=1)
    await app.restart()
    anna, ben, laptop = (
        await watcher(app, code),
        await watcher(app, code),
        await app.guest("Laptop", local=True),
    )
    await app.wait(15)
    await anna.do("claim", room=code, player=old[0].player)
    await ben.do("claim", room=code, player=old[1].player)
    await app.wait(3600)
    assert (anna.room["seat"], anna.room["claims_go_to"]) == (None, None if public else "server")
    assert await ben.refused("grant", room=code, player=anna.player)
    assert await laptop.refused("grant", room=code, player=anna.player)
    await laptop.do("join", room=code, watch=True)
    assert len(offered(laptop, "grant")) == (0 if public else 2)
    refusal = await laptop.refused("grant", room=code, player=ben.player)
    assert refusal == ("not_seated" if public else None)
    if not public:
        assert (offered(laptop, "grant"), anna.room["claims_go_to"]) == ([], "table")
        await ben.do("grant", room=code, player=anna.player)
        await app.play_out(anna, ben)


async def test_between_matches_a_twin_gets_their_own_seat_and_wins_back(app):
    code, anna = await app.table("devine", "Anna")
    await app.play_out(anna)
    await (ben := await app.guest("Ben")).do("join", room=code)
    await anna.vanish()
    await (twin := await app.guest("Anna")).do("join", room=code)
    await app.wait(15)
    await twin.do("claim", room=code, player=anna.player)
    assert await twin.refused("grant", room=code, player=twin.player) == "not_allowed"
    await ben.do("grant", room=code, player=twin.player)
    seats = [(seat["player"], seat["wins"], seat["portrait"]) for seat in ben.room["seats"]]
    assert seats == [(twin.player, 1, 0), (ben.player, 0, 1)]


async def test_a_claimant_is_told_how_it_ended(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben")
    eve = await watcher(app, code)
    for answer in (False, None, True):
        await ben.vanish()
        await app.wait(15)
        await eve.do("claim", room=code, player=ben.player)
        if answer is None:
            await (ben := ben.again()).do("resume", room=code)
        else:
            await anna.do("grant", room=code, player=eve.player, allow=answer)
    assert [push["outcome"] for push in eve.all("claim_ended")] == ["refused", "lapsed", "granted"]
    assert anna.all("claim_ended") == []


async def test_taking_a_seat_back_leaves_everyone_their_own_wins_and_role(app):
    code, screen, tom = await app.table("devine", "Screen", "Tom", watch=True)
    await app.play_out(tom)
    await tom.do("leave", room=code)
    await (ben := await app.guest("Ben")).do("join", room=code)
    await screen.do("start", room=code)
    await screen.do("leave", room=code)
    await tom.do("join", room=code, watch=True)
    await ben.vanish()
    await app.wait(15)
    await tom.do("claim", room=code, player=ben.player)
    await ben.again().do("grant", room=code, player=tom.player)
    assert await tom.refused("remove", room=code, player=ben.player, bar=True) == "not_allowed"

    await (ben := ben.again()).do("join", room=code, watch=True)
    await ben.do("reclaim", room=code)
    assert (ben.room["seats"][0]["wins"], ben.room["host"]) == (0, ben.player)
    await ben.do("give_up", room=code)
    await tom.do("join", room=code)
    assert [seat["wins"] for seat in tom.room["seats"]] == [0, 1]


async def test_a_host_who_covers_a_seat_stays_host_and_does_not_answer_for_themself(app):
    code, screen, anna, ben = await app.table("devine", "Screen", "Anna", "Ben", watch=True)
    await anna.vanish()
    await app.wait(15)
    await screen.do("claim", room=code, player=anna.player)
    assert (offered(screen, "grant"), offered(ben, "grant")) == ([], [screen.player])
    await ben.do("grant", room=code, player=screen.player)
    await (anna := anna.again()).do("join", room=code, watch=True)
    await anna.do("reclaim", room=code)
    assert anna.room["host"] == screen.player


async def test_someone_who_has_left_answers_no_claim(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben")
    await ben.do("leave", room=code)
    await anna.vanish()
    eve = await watcher(app, code)
    await app.wait(15)
    await eve.do("claim", room=code, player=anna.player)
    assert await ben.refused("grant", room=code, player=eve.player) == "not_seated"
