import asyncio
import threading

import pytest

from tablee_server.db.worker_thread import WorkerThread


@pytest.fixture
def thread():
    yield (thread := WorkerThread("test"))
    thread.stop()


async def test_each_of_many_calls_gets_its_own_result_or_error(thread):
    calls = [thread.run(divmod, 10_000, number) for number in range(2000)]
    error, *results = await asyncio.gather(*calls, return_exceptions=True)
    assert type(error) is ZeroDivisionError
    assert results == [divmod(10_000, number) for number in range(1, 2000)]


async def test_a_call_that_is_cancelled_before_its_turn_is_not_made(thread):
    made, go = [], threading.Event()
    thread.run(go.wait)
    first, second, third = (thread.run(made.append, name) for name in "abc")
    second.cancel()
    go.set()
    await asyncio.gather(first, third)
    assert made == ["a", "c"]


async def test_a_thread_that_has_stopped_says_so_rather_than_never_answer(thread):
    last = thread.run(int, "7")
    thread.stop()
    assert await last == 7
    with pytest.raises(RuntimeError, match="test has stopped"):
        thread.run(int, "8")
