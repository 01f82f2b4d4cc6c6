"""Charges each address for the processor time that it causes, and has it wait once that is spent.

Code that does something for an address runs inside `Budget.run` or `Budget.metered`, which time
it. Whatever it calls finds that budget with `current_budget`.
"""

import asyncio
import contextlib
import math
import types
from collections import deque
from collections.abc import Awaitable, Callable, Generator, Iterable
from contextlib import AbstractAsyncContextManager
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

import structlog

from tablee_server.runtime import metrics
from tablee_server.runtime.clock import Clock

log = structlog.get_logger(__name__)

T = TypeVar("T")
Work = Callable[[], bool | None]


class Allowance(NamedTuple):
    part: float
    """Of an address's share of a core."""
    saved_for: float
    """What it does not use adds up for this many seconds, and can be spent later."""


OWN_PROCESS = Allowance(0.55, 15)
IN_ALL = Allowance(0.85, 45)
"""With the bots' pool. The rest of the share is for what can't be timed."""
AT_A_TIME = Allowance(1.6, 0.008)
"""Even savings are spent a little at a time, so that other tables never wait for long."""

TURN_SECONDS = 0.0001
"""What a turn costs beyond what is timed: waking up, reading a socket and writing to it."""
FRAME_SECONDS = 0.000025
"""What each push is charged, since it is written to its socket later."""
BYTE_SECONDS = 1e-9
"""What a large one is charged on top of that."""
SLICE_SECONDS = 0.0005
"""How long a computation runs before it lets others in."""
SHORTEST_WAIT = 0.004
"""Waking up has a cost too, and the event loop would take a fraction of a millisecond for none."""
BEHIND_SECONDS = 0.1
SWEEP_SECONDS = 60


class Budget:
    """No limit, as for the server's own work. `AddressBudget` gives each method its meaning."""

    __slots__ = ()
    address = ""

    def charge(self, seconds: float) -> None:
        """For work in this process that is not timed, such as another thread's."""

    def charge_pool(self, seconds: float) -> None:
        """For work in another process."""

    def pool_wait(self) -> float:
        """The seconds until it may use the pool again."""
        return 0

    @property
    def recovered_at(self) -> float:
        """When it will have all its savings again."""
        return -math.inf

    @property
    def behind(self) -> bool:
        """Whether more work would have to wait for a while."""
        return False

    def run(self, work: Work) -> None:
        """Call this in its turn, which is at once unless the budget is spent, and time it.

        For as long as it returns True, it is given another turn.
        """
        while work():
            pass

    def metered(self, work: Awaitable[T], in_turns: bool = False) -> Awaitable[T]:
        """Time each step of it. With `in_turns`, each step also waits for a turn.

        That is only for work that holds nothing which another address may be waiting for.
        """
        return work

    async def turn(self) -> None:
        """Let others run, in the midst of a long computation."""
        await asyncio.sleep(0)

    def slice_is_over(self, steps: int) -> bool:
        return steps % 32 == 0

    def one_at_a_time(self) -> AbstractAsyncContextManager[object]:
        """For long computations, so that only one holds memory and takes turns."""
        return contextlib.nullcontext()


UNLIMITED = Budget()

_current: ContextVar[Budget] = ContextVar("budget", default=UNLIMITED)
current_budget = _current.get


class AddressBudget(Budget):
    """For each allowance, the time at which it will have paid for all that was charged."""

    __slots__ = (
        "_began",
        "_clock",
        "_lock",
        "_own_until",
        "_peak_until",
        "_share",
        "_total_until",
        "_waiting",
        "address",
    )

    def __init__(self, address: str, share: float, clock: Clock) -> None:
        self.address = address
        self._share, self._clock = share, clock
        self._own_until = self._peak_until = self._total_until = clock.now()
        self._waiting: deque[Work | asyncio.Event] | None = None
        self._lock: asyncio.Lock | None = None
        self._began: float | None = None
        """The processor's time when the step that is being timed began."""

    def charge(self, seconds: float) -> None:
        now, cost = self._clock.now(), seconds / self._share
        self._own_until = max(self._own_until, now) + cost / OWN_PROCESS.part
        self._peak_until = max(self._peak_until, now) + cost / AT_A_TIME.part
        self._total_until = max(self._total_until, now) + cost / IN_ALL.part

    def charge_pool(self, seconds: float) -> None:
        cost = seconds / self._share
        self._total_until = max(self._total_until, self._clock.now()) + cost / IN_ALL.part

    def pool_wait(self) -> float:
        return max(0, self._total_until - IN_ALL.saved_for - self._clock.now())

    @property
    def recovered_at(self) -> float:
        return self._total_until

    @property
    def behind(self) -> bool:
        return len(self._waiting or ()) > 1 or self._wait() > BEHIND_SECONDS

    def run(self, work: Work) -> None:
        while self._waiting is None and self._wait() <= 0:
            if not self._take_turn(work):
                return
        self._join_line(work)

    @types.coroutine
    def metered(self, work: Awaitable[T], in_turns: bool = False) -> Generator[Any, Any, T]:
        steps = work.__await__()
        resume: Callable[[Any], Any] = steps.send
        given: Any = None
        if in_turns:
            yield from self._wait_in_line().__await__()
        while True:
            try:
                awaited = self._timed(resume, given)
            except StopIteration as end:
                return end.value  # type: ignore[no-any-return]
            try:
                resume, given = steps.send, (yield awaited)
                if in_turns:
                    yield from self._wait_in_line().__await__()
            except BaseException as error:
                resume, given = steps.throw, error

    async def turn(self) -> None:
        await asyncio.sleep(0)
        await self._wait_in_line()

    def slice_is_over(self, steps: int) -> bool:
        if self._began is None:
            return super().slice_is_over(steps)
        return self._clock.cpu() - self._began >= SLICE_SECONDS

    def one_at_a_time(self) -> asyncio.Lock:
        self._lock = self._lock or asyncio.Lock()
        return self._lock

    def _wait(self) -> float:
        own, peak = self._own_until - OWN_PROCESS.saved_for, self._peak_until - AT_A_TIME.saved_for
        return max(own, peak) - self._clock.now()

    async def _wait_in_line(self) -> None:
        if self._waiting is not None or self._wait() > 0:
            self._join_line(called := asyncio.Event())
            await called.wait()

    def _join_line(self, entry: Work | asyncio.Event) -> None:
        if self._waiting is None:
            self._waiting = deque()
            self._serve_later()
        self._waiting.append(entry)

    def _take_turn(self, work: Work) -> bool | None:
        self.charge(TURN_SECONDS)
        return self._timed(work)

    def _timed(self, step: Callable[..., T], *arguments: Any) -> T:
        if self._began is not None:
            return step(*arguments)
        token, self._began = _current.set(self), (began := self._clock.cpu())
        try:
            return step(*arguments)
        finally:
            self._began = None
            _current.reset(token)
            self.charge(self._clock.cpu() - began)

    def _serve_later(self) -> None:
        wait = self._wait()
        metrics.SLOWED.inc(wait := max(wait, SHORTEST_WAIT) if wait > 0 else 0)
        self._clock.call_later(wait, self._serve)

    def _serve(self) -> None:
        while self._waiting and self._wait() <= 0:
            if isinstance(work := self._waiting.popleft(), asyncio.Event):
                # Its task runs later, and nobody else may go until that has been charged.
                self.charge(TURN_SECONDS)
                work.set()
                break
            try:
                if self._take_turn(work):
                    self._waiting.append(work)
            except Exception as error:
                log.error("work failed in its turn", exc_info=error)
        if self._waiting:
            self._serve_later()
        else:
            self._waiting = None


class Budgets:
    """Each address's budget. Ask for it at each use, since one that is at rest is dropped."""

    def __init__(self, share: float | None, clock: Clock) -> None:
        """`share` is of one core, and None lifts the limit."""
        self._share, self._clock = share, clock
        self._by_address: dict[str, AddressBudget] = {}
        self._swept = clock.now()

    def of(self, address: str) -> Budget:
        """The empty address is the server's own."""
        if budget := self._by_address.get(address):
            return budget
        if not address or self._share is None:
            return UNLIMITED
        if (long_ago := self._clock.now() - SWEEP_SECONDS) > self._swept:
            kept = self._by_address.items()
            self._by_address = {key: one for key, one in kept if one.recovered_at > long_ago}
            self._swept = self._clock.now()
        budget = self._by_address[address] = AddressBudget(address, self._share, self._clock)
        return budget

    def least_used(self, addresses: Iterable[str]) -> str:
        """The one that pays for what several want, so that none can slow it for the others."""
        return min(addresses, key=lambda address: self.of(address).recovered_at)
