"""What must hold of every message, whatever has happened. The database is the witness."""

import json
import re
from collections import Counter

from tests.harness.paths import ROOT

_ROWS = re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", (ROOT / "docs/seats.md").read_text("utf-8"), re.M)
TRANSITIONS = {state: {state, *re.findall(r"`(\w+)`", becomes)} for state, becomes in _ROWS}


class Promises:
    def __init__(self, app):
        self.app = app
        self.broken = []
        self.met = Counter()
        """What the history has come across, so that a check which is never reached shows."""
        self.first_holders = {}
        self.traded = set()
        """Players whose seat or wins may have changed hands."""
        self.answers = 0
        """The requests sent so far that may hand a seat over."""
        self.erased = set()
        """Names of players whose deletion has been confirmed."""
        self.expelled = {}
        """The number of the first match that each may not be dealt into."""
        self.faults = 0

    def require(self, holds, promise, *details):
        """It does not raise, since the server would catch that."""
        if not holds:
            self.broken.append((promise, *details))

    def query(self, sql, *arguments):
        return self.app.database.query(sql, *arguments)

    def holders(self, number):
        sql = "SELECT player FROM match_seats JOIN matches ON id = match_id WHERE number = $1"
        return [player for (player,) in self.query(f"{sql} ORDER BY seat", number)]

    def hear(self, guest, message):
        """At the moment when it is sent."""
        if message["type"] == "update" and message["seat"] is not None:
            holder = self.holders(message["match"])[message["seat"]]
            self.require(holder == guest.player and not guest.screen, "hand", message)
        if message["type"] == "room":
            self.first_holders.setdefault(message["match_id"], self.holders(message["match"]))
            self.check_transitions(guest, message)
            if not self.app.database.failing:
                self.check_the_seats(guest, message)
                self.check_the_result(message)
        if message["type"] == "lobby":
            for listing in message["rooms"]:
                playing = listing["status"] == "playing"
                self.require(playing or not listing["rated"], "counted", listing)
                self.require(playing or "?" not in listing["players"], "gone", listing)
        if message["type"] in ("room", "lobby", "chat", "record", "replay"):
            text = json.dumps(message)
            self.require(not any(name in text for name in self.erased), "gone", message)
        if message["type"] == "joined":
            guest.states = None

    def check_transitions(self, guest, room):
        states = {seat["player"]: seat["state"] for seat in room["seats"]}
        faults, status, before = guest.states or (None, None, {})
        guest.states = self.faults, room["status"], states
        self.met.update(states.values())
        # After a fault, several changes may be shown at once, as they are at a match's two ends.
        if faults == self.faults and status == room["status"] and not self.app.database.failing:
            for player in states.keys() & before.keys():
                step = before[player], states[player]
                self.require(step[1] in TRANSITIONS[step[0]], "transition", step)

    def check_the_seats(self, guest, room):
        seated = [seat["player"] for seat in room["seats"]]
        self.require(len(set(seated)) == len(seated), "hand", room)
        was_holder = guest.player in self.first_holders[room["match_id"]]
        if room["status"] == "playing" and was_holder and guest.player not in seated:
            self.met["displaced"] += 1
            self.require("reclaim" in [offer["what"] for offer in room["may"]], "hand", room)
        for seat in room["seats"]:
            if seat["player"] in self.expelled:
                dealt_again = (
                    room["status"] == "playing" and room["match"] >= self.expelled[seat["player"]]
                )
                gone = seat["state"] in ("expelled", "barred", "vacant")
                self.require(gone and not dealt_again, "gone", room)

    def check_the_result(self, room):
        finished = self.query("SELECT id FROM matches WHERE result IS NOT NULL ORDER BY number")
        last, wins = room["last"], Counter()
        due = finished[-1][0] if finished and room["status"] != "playing" else None
        self.require((last and last["match_id"]) == due, "counted", room)
        for (match_id,) in finished:
            wins.update(self.winners(match_id))
        for seat in room["seats"]:
            own = seat["player"] not in self.traded
            self.require(not own or seat["wins"] == wins[seat["player"]], "counted", room)
        shown = sum(seat["wins"] for seat in room["seats"])
        self.require(shown <= wins.total(), "counted", room)
        if last:
            won = [seat["player"] for seat in last["seats"] if seat["outcome"] == "won"]
            self.require(won == self.winners(last["match_id"]), "counted", last)
            self.met.update(seat["outcome"] for seat in last["seats"])
            changes = [seat["rating_change"] for seat in last["seats"]]
            self.require(last["rated"] or set(changes) == {None}, "counted", last)
            for seat in last["seats"] if len(won) < len(changes) else ():
                gain = (seat["rating_change"] or 0) * (1 if seat["outcome"] == "won" else -1)
                self.require(gain >= 0, "counted", last)

    def winners(self, match_id):
        """By the table in the page on ratings."""
        ((result, rated),) = self.query(
            "SELECT result, rating FROM matches WHERE id = $1", match_id
        )
        seats = self.query(
            "SELECT seat, player, coalesce(side, seat), stood_in FROM match_seats"
            " WHERE match_id = $1 ORDER BY seat",
            match_id,
        )
        result = json.loads(result)
        stayed = [row for row in seats if not (rated and row[3])]
        walkover = rated and len({side for _, _, side, _ in stayed}) == 1
        played = result["ended"] == "played"
        return [p for seat, p, _, _ in stayed if played and (walkover or seat in result["winners"])]
