"""A tournament that this terminal follows, as a player or only to watch."""

from typing import Self

from tablee_clients.sdk import Client, Refusal, Tournament
from tablee_clients.terminal.countdown import Countdown
from tablee_protocol.errors import ErrorCode
from tablee_protocol.messages.tournaments import TournamentPush

_ONLY_WATCH = (ErrorCode.BARRED, ErrorCode.ROOM_FULL, ErrorCode.WRONG_STATUS)


class Entry:
    def __init__(self, tournament: Tournament, watching: bool) -> None:
        self.tournament = tournament
        self.watching = watching
        self.next = Countdown(tournament.state.next_ms)
        """Until this stage closes, or the next starts."""
        self._called_to: str | None = None

    @classmethod
    async def open(cls, client: Client, code: str, watch: bool | None) -> Self:
        """Whoever can't enter watches. With None, only someone who is already entered plays.

        Raises `Refusal`.
        """
        if watch is not False:
            tournament = await client.join_tournament(code, watch=bool(watch), resume=True)
            return cls(tournament, watching=bool(watch))
        try:
            return cls(await client.join_tournament(code), watching=False)
        except Refusal as refusal:
            if refusal.code not in _ONLY_WATCH:
                raise
            return await cls.open(client, code, watch=True)

    @property
    def state(self) -> TournamentPush:
        return self.tournament.state

    @property
    def playing(self) -> bool:
        return self.state.state == "entered" and not self.watching

    @property
    def table(self) -> str | None:
        """The player's room, while it has matches to play."""
        state = self.state
        over = any(table.finished for table in state.tables if table.room == state.room)
        return state.room if self.playing and state.status == "playing" and not over else None

    def new_table(self) -> str | None:
        """Each table once, so that a player who steps away from it is not pulled back."""
        if self.table in (None, self._called_to):
            return None
        self._called_to = self.table
        return self.table
