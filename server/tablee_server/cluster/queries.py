"""Puts one question to several nodes, and gathers their answers."""

import asyncio
import itertools
from collections.abc import Callable, Collection

from tablee_server.cluster.bus import Bus
from tablee_server.cluster.messages import Fields, Query, QueryAnswer

PATIENCE_SECONDS = 2


class Queries:
    def __init__(self, bus: Bus, answer: Callable[[Fields], Fields | None]) -> None:
        self._bus, self._answer = bus, answer
        self._numbers = itertools.count()
        self._awaited: dict[tuple[str, int], asyncio.Future[Fields | None]] = {}

    async def ask(self, nodes: Collection[str], question: Fields) -> dict[str, Fields | None]:
        """None for a node that is silent: it is dead, cut off or older."""
        number, loop = next(self._numbers), asyncio.get_running_loop()
        answers = {node: loop.create_future() for node in nodes}
        try:
            for node, answer in answers.items():
                self._awaited[node, number] = answer
                self._bus.send(node, Query(number, question))
            await asyncio.wait(answers.values(), timeout=PATIENCE_SECONDS)
        finally:
            for node in answers:
                self._awaited.pop((node, number), None)
        return {node: found.result() if found.done() else None for node, found in answers.items()}

    def receive(self, sender: str, message: Query | QueryAnswer) -> None:
        if isinstance(message, Query):
            self._bus.send(sender, QueryAnswer(message.number, self._answer(message.question)))
        elif answer := self._awaited.pop((sender, message.number), None):
            answer.set_result(message.answer)
