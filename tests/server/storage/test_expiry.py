HOUR = 3600
DAY = 24 * HOUR


def count(house, table):
    return house.database.query(f"SELECT count(*) FROM {table}")[0][0]


async def days_later(house, days):
    await house.restart(down=days * DAY)
    await house.wait(5)


async def test_rooms_then_records_then_identities_expire_and_nothing_is_left(open_house):
    house = await open_house(keep_rooms_days=2, keep_records_days=4, keep_players_days=6)
    code, anna = await house.table("devine", "Anna")
    await house.play_out(anna)
    match_id = anna.room["match_id"]
    await anna.do("start", room=code)
    await anna.move()

    await days_later(house, 1.9)
    await anna.again().do("join", room=code)
    await days_later(house, 0.2)
    assert await anna.again().refused("join", room=code) == "no_such_room"
    await anna.again().do("replay", match_id=match_id)
    assert count(house, "matches") == 1

    await days_later(house, 2)
    assert await anna.again().refused("replay", match_id=match_id) == "no_such_match"
    assert count(house, "players") == 1

    await days_later(house, 2)
    tables = ("players", "rooms", "room_players", "matches", "match_seats", "moves")
    assert [count(house, table) for table in tables] == [0] * len(tables)


async def test_a_room_keeps_the_match_that_it_shows_and_the_players_seated_in_it(open_house):
    house = await open_house(keep_records_days=1, keep_players_days=1)
    code, anna = await house.table("devine", "Anna")
    await house.play_out(anna)
    await days_later(house, 2)
    await (back := anna.again()).do("join", room=code)
    assert (back.update["result"], count(house, "players")) == (anna.update["result"], 1)
