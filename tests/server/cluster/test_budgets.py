"""Each node charges an address for the work that it does for it."""

from tests.harness.waiting import until


async def test_a_rooms_owner_slows_a_forwarded_address_and_keeps_its_order(cluster, connect):
    limited = {"rate_limits": True, "metrics_port": 0, "proxies": "127.0.0.1"}
    owner, edge = cluster.add(limited | {"cpu_per_address": 0.01}, {"proxies": "127.0.0.1"})
    anna = await connect(owner, "Anna")
    room = await anna.create("devine")
    eve = await connect(edge, "Eve", additional_headers={"X-Forwarded-For": "198.51.100.1"})
    await eve.do("join", room=room)
    await anna.next("room", lambda push: len(push["seats"]) == 2)
    before = owner.metrics()["tablee_slowed_seconds_total",]
    for number in range(10):
        await eve.send(
            {"type": "ready", "id": f"n{number}", "room": room, "ready": bool(number % 2)}
        )
    await eve.send({"type": "leave", "room": room})
    await eve.socket.close()
    await until(lambda: cluster.counts(room_players=1))
    assert owner.metrics()["tablee_slowed_seconds_total",] > before

    thief = await connect(
        edge, token=anna.token, additional_headers={"X-Forwarded-For": "198.51.100.1"}
    )
    await thief.do("join", room=room)
    for number in range(60):
        await thief.send({"type": "ready", "room": room, "ready": bool(number % 2)})
    await thief.next("ok")
    await anna.do("replace_token", token=anna.id + "x" * 32)
    assert await thief.closed() == 4002
    replies = [message for message in thief.inbox if "re" in message]
    assert [reply.get("code") for reply in replies[-2:]] == ["token_replaced"] * 2
    cluster.check_logs()
