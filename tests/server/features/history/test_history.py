"""Hints, replays and reviews, over real sockets and the real pool."""

import json
import sqlite3
import subprocess
from contextlib import closing

from tests.harness.server import TABLEE
from tests.harness.waiting import until


async def finished_match(anna, game, bots, **fields):
    room = await anna.create(game, bots, **fields)
    await anna.do("start", room=room)
    await anna.play(room)
    return room, await anna.do("record", room=room)


async def whole_review(player, match_id):
    async def done():
        review = await player.ask("review", match_id=match_id)
        return review.get("done") and review

    return (await until(done))["notes"]


async def test_a_hint_is_a_legal_action_and_needs_the_hosts_leave(server, connect):
    anna, ben = await connect(server, "Anna"), await connect(server, "Ben")
    room = await anna.create("49.3", bots=1, hints=True)
    await ben.do("join", room=room)
    assert (await ben.next("room"))["hints"] is True
    await anna.do("start", room=room)
    update = await anna.next("update")
    await anna.send({"type": "hint", "id": "slow", "room": room})
    await anna.send({"type": "ping", "id": "quick"})
    assert (await anna.next(where=lambda message: "re" in message))["re"] == "quick"
    hint = await anna.next(re="slow")
    assert (hint["seq"], hint["action"] in update["legal"]) == (update["seq"], True)
    assert await ben.refused("hint", room=room) == "not_your_turn"

    plain = await anna.create("devine")
    await anna.do("start", room=plain)
    assert await anna.refused("hint", room=plain) == "not_allowed"


async def test_anyone_with_the_id_steps_through_a_match_with_all_cards_shown(server, connect):
    anna, stranger = await connect(server, "Anna"), await connect(server, "Zoé")
    room, reply = await finished_match(anna, "49.3", bots=2)
    match_id, moves = reply["match_id"], len(reply["record"]["moves"])
    first = await stranger.do("replay", match_id=match_id)
    last = await stranger.do("replay", match_id=match_id, start=moves)
    assert first["record"] == reply["record"]
    assert [len(hand) for hand in first["positions"][0]["view"]["hands"]] == [7, 7, 9]
    assert [(p["turn"], p["scores"]) for p in last["positions"]] == [
        (None, reply["record"]["result"]["scores"])
    ]
    assert room not in json.dumps(first)
    assert await stranger.refused("replay", match_id=room) == "no_such_match"


async def test_a_downloaded_record_passes_verify(server, connect, tmp_path):
    _, reply = await finished_match(await connect(server, "Léa"), "devine", bots=2)
    (tmp_path / "match.json").write_text(json.dumps(reply["record"]))
    assert subprocess.run([*TABLEE, "verify", tmp_path / "match.json"]).returncode == 0


async def test_a_review_gives_true_odds_and_is_computed_once(serve, connect):
    server = serve(reviews_per_hour=1)
    anna = await connect(server, "Anna")
    deck = [1, 2, 3, 4, 5]
    _, reply = await finished_match(anna, "devine", bots=0, options={"deck": deck})
    notes = await whole_review(anna, reply["match_id"])
    top = (await anna.do("replay", match_id=reply["match_id"]))["positions"][0]["view"]["table_top"]
    assert len(notes) == len(reply["record"]["moves"])
    assert notes[0]["odds"] == (5 - top) / 4
    with closing(sqlite3.connect(server.data / "tablee.db")) as file:
        assert json.loads(file.execute("SELECT notes FROM reviews").fetchone()[0]) == notes
    # Reading it again is free, where computing another is past the limit.
    assert await whole_review(anna, reply["match_id"]) == notes
    _, other = await finished_match(anna, "devine", bots=0)
    assert await anna.refused("review", match_id=other["match_id"]) == "rate_limited"
