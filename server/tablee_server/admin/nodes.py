"""What only each node knows: its health, its charts and who is connected to it."""

import heapq
from collections.abc import Callable, Mapping
from importlib.metadata import version
from typing import Any

from tablee_protocol.text import fold
from tablee_server.admin.samples import Sampler
from tablee_server.api.sessions import Sessions
from tablee_server.rooms.registry import RoomRegistry
from tablee_server.rooms.topology import Fields, Topology
from tablee_server.runtime.clock import Clock

ROOMS_SHOWN = 10
"""For each player."""


class Nodes:
    """It answers for this node, and asks them all."""

    def __init__(
        self,
        topology: Topology,
        sessions: Sessions,
        registry: RoomRegistry,
        sampler: Sampler,
        faults: Callable[[], Mapping[str, str | None]],
        clock: Clock,
    ) -> None:
        self._topology, self._sessions, self._registry = topology, sessions, registry
        self._sampler, self._faults = sampler, faults
        self._version, self._started = version("tablee"), clock.date()
        topology.answer = self._answer

    async def status(self, since: int) -> list[Fields]:
        answers = await self._topology.ask_all({"kind": "status", "since": since})
        return [{"id": node, "answered": bool(a), **(a or {})} for node, a in answers.items()]

    async def online(self, text: str | None, limit: int) -> Fields:
        """Someone who is connected to two nodes has a line for each."""
        answers = await self._topology.ask_all({"kind": "online", "text": text, "limit": limit})
        heard = {node: answer for node, answer in answers.items() if answer}
        players = [one | {"node": node} for node, a in heard.items() for one in a["players"]]
        return {
            "players": heapq.nsmallest(limit, players, _by_name),
            "total": sum(answer["total"] for answer in heard.values()),
            "silent_nodes": sorted(answers.keys() - heard.keys()),
        }

    def _answer(self, question: Fields) -> Fields | None:
        if question["kind"] == "status":
            return self._own_status(question["since"])
        if question["kind"] == "online":
            return self._own_players(question["text"], question["limit"])
        return None

    def _own_status(self, since: int) -> Fields:
        rooms = [runner.room for runner in self._registry.runners.values() if runner.room]
        return {
            "version": self._version,
            "started": self._started,
            "faults": {part: fault for part, fault in self._faults().items() if fault},
            "players": len({session.player for session in self._sessions}),
            "rooms": len(rooms),
            "playing": sum(room.playing and not room.paused for room in rooms),
            "samples": [sample._asdict() for sample in self._sampler.samples if sample.at > since],
        }

    def _own_players(self, text: str | None, limit: int) -> Fields:
        part, players = fold(text or ""), dict[str, Fields]()
        for session in self._sessions:
            known_by = session.player, session.address, *session.joined
            if not text or part in map(str.lower, known_by) or part in fold(session.name):
                new = {"id": session.player, "name": session.name, "rooms": []}
                player = players.setdefault(session.player, new)
                player["address"] = session.address
                player["rooms"] = sorted({*player["rooms"], *session.joined})[:ROOMS_SHOWN]
        first = heapq.nsmallest(limit, players.values(), _by_name)
        return {"players": first, "total": len(players)}


def _by_name(player: Fields) -> Any:
    return fold(player["name"]), player["id"]
