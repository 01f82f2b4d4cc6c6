"""People who do nothing but what the server offers them, until the next match has started."""

ROUNDS = 1500
REQUESTS = {
    "bar": ("remove", lambda player: {"player": player, "bar": True}),
    "make_host": ("configure", lambda player: {"host": player}),
    "configure": ("configure", lambda _: {"hints": False}),
    "set_free_text": ("configure", lambda _: {"free_text": True}),
    "set_stand_ins": ("configure", lambda _: {"stand_ins": False}),
    "set_pace": ("configure", lambda _: {"pace": "fast"}),
    "set_aid": ("configure", lambda _: {"aid": False}),
    "add_bot": ("add_bot", lambda _: {"level": "normal"}),
}


def request_for(offer):
    usual = offer["what"], lambda player: {"player": player} if player else {}
    type, fields = REQUESTS.get(offer["what"], usual)
    return type, fields(offer["player"])


def wanted(guest, offer, people, games, give_up):
    room, what = guest.room, offer["what"]
    seats = {seat["player"]: seat for seat in room["seats"] if seat["state"] != "vacant"}
    own, other = seats.get(guest.player), seats.get(offer["player"])
    answered = room["claims_go_to"] == "table" or (
        room["claims_go_to"] == "server" and any(person.local for person in people)
    )
    return {
        "join": not guest.screen,
        "reclaim": not guest.screen,
        "claim": not (guest.screen or own or room["claims"]) and answered,
        "grant": True,
        "stand_in": True,
        # Where nobody may be stood in for, or the host has no seat, it is the way to end a match.
        "give_up": (give_up or not (room["stand_ins"] and own)) and room["seq"] != guest.voted,
        "ready": own and not own["ready"],
        "remove": other and not other["ready"] and not other["connected"],
        "add_bot": len(seats) < games[room["game"]].min_seats,
        "start": True,
    }.get(what)


async def act(guest, people, app, give_up):
    """Whether there was anything to do."""
    room = guest.room
    room["seq"] = guest.update["seq"] if room["status"] != "waiting" else 0
    for offer in room["may"]:
        if offer["wait_ms"] <= (app.clock.now() - guest.heard_at) * 1000 and wanted(
            guest, offer, people, app.games, give_up
        ):
            type, fields = request_for(offer)
            reply = await guest.ask(type, room=room["room"], **fields)
            assert reply["type"] != "error", ("dead end", offer, reply)
            guest.voted = room["seq"] if type == "give_up" else guest.voted
            return True
    if room["status"] == "playing" and guest.update["legal"]:
        await guest.move()
        return True
    return False


async def start_the_next_match(app, people, give_up):
    """True once it has, and False if the server says that nobody is there to let them in."""
    first = people[0].room
    next_match = first["match"] + (first["status"] != "waiting")
    for _ in range(ROUNDS):
        room = people[0].room
        if room["status"] != "waiting" and room["match"] >= next_match:
            return True
        if any([await act(guest, people, app, give_up) for guest in people]):
            continue
        before = people[0].room
        await app.wait(61 if room["status"] != "playing" or room["paused"] else 6)
        room = people[0].room
        still = room is before and (room["status"] != "playing" or room["paused"])
        if still and not any([await act(guest, people, app, give_up) for guest in people]):
            seated = {seat["player"] for seat in room["seats"] if seat["state"] != "vacant"}
            outsiders = not {room["host"], *seated} & {guest.player for guest in people}
            free = room["status"] != "playing" and len(seated) < app.games[room["game"]].max_seats
            assert outsiders and not free and room["claims_go_to"] != "table", ("dead end", room)
            return False
    raise AssertionError("dead end", people[0].room)
