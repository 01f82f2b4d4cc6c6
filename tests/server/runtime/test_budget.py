"""An address's budget, on a clock that says how long each piece of work took."""

import asyncio
from itertools import pairwise

import pytest

from tablee_server.runtime.budget import UNLIMITED, Budgets, current_budget
from tablee_server.runtime.fair_queue import FairQueue, Priority
from tablee_server.runtime.tasks import Tasks
from tests.harness.application import ManualClock, quiet


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
def budgets(clock):
    return Budgets(0.25, clock)


def endless(clock, seconds, done=None, name=None):
    def work():
        clock.cpu_time += seconds
        if done is not None:
            done.append(name)
        return True

    return work


@pytest.mark.parametrize("seconds", [0.001, 0.005, 0.1])
async def test_whatever_its_work_an_address_gets_under_a_quarter_of_a_core(clock, budgets, seconds):
    for _ in range(20):
        budgets.of("a").run(endless(clock, seconds))
    await clock.advance(1)
    assert clock.cpu_time < 0.42 + seconds
    await clock.advance(59)
    assert 0.14 < clock.cpu_time / 60 < 0.18


async def test_no_wait_is_so_short_that_the_event_loop_would_spin(clock, budgets, monkeypatch):
    waits, call_later = [], clock.call_later
    monkeypatch.setattr(clock, "call_later", lambda d, f: waits.append(d) or call_later(d, f))
    budgets.of("a").run(endless(clock, 0.00001))
    await clock.advance(1)
    assert min(waits) >= 0.002 and len(waits) > 100


async def test_the_pool_and_the_loop_share_that_quarter(clock, budgets):
    budget, queue, used = budgets.of("a"), FairQueue(4, clock), []

    async def think():
        while True:
            async with queue.place(budget, Priority.NORMAL):
                used.append(0.05)
                budget.charge_pool(0.05)
                await asyncio.sleep(0)

    thinking = [asyncio.create_task(think()) for _ in range(8)]
    budget.run(endless(clock, 0.01))
    await clock.advance(30)
    before = clock.cpu_time + sum(used)
    await clock.advance(100)
    assert 20 < clock.cpu_time + sum(used) - before < 22
    for task in thinking:
        task.cancel()


async def test_a_spent_address_holds_up_nobody_else_and_its_own_take_turns(clock, budgets):
    done = []
    budgets.of("a").run(endless(clock, 0.1, done, "flood"))
    budgets.of("a").run(lambda: done.append("classmate"))
    budgets.of("b").run(lambda: done.append("other"))
    assert done == ["flood", "other"]
    await clock.advance(1)
    assert done[2:5] == ["flood", "classmate", "flood"]


async def test_requests_that_were_let_in_together_do_not_work_back_to_back(clock, budgets):
    tasks, times = Tasks(), []

    async def request():
        await asyncio.sleep(0)
        clock.cpu_time += 0.008
        times.append(clock.now())

    for _ in range(10):
        tasks.spawn(request(), budgets.of("a"), in_turns=True)
    await clock.advance(1)
    assert len(times) == 10 and min(b - a for a, b in pairwise(times)) > 0.008


async def test_a_debt_outlasts_every_sweep_and_one_at_rest_is_forgotten(clock, budgets):
    rested, spent = budgets.of("rested"), budgets.of("spent")
    spent.charge(60)
    await clock.advance(200)
    budgets.of("new")
    assert (budgets.of("spent") is spent, budgets.of("rested") is rested) == (True, False)
    assert budgets.least_used(["spent", "new"]) == "new"


async def test_each_step_of_a_task_is_charged_and_what_it_spawns_is_not(clock, budgets):
    budget, tasks, seen = budgets.of("a"), Tasks(), []

    async def chore():
        seen.append(current_budget())

    async def request():
        tasks.spawn(chore())
        try:
            await asyncio.Future()
        finally:
            clock.cpu_time += 1
            seen.append(current_budget())

    tasks.spawn(request(), budget)
    await quiet()
    clock.cpu_time += 100
    await tasks.cancel()
    assert seen == [UNLIMITED, budget]
    assert budget.recovered_at == pytest.approx(1 / (0.25 * 0.85))


async def test_the_pool_serves_addresses_in_turn_hints_first_and_reviews_last(clock, budgets):
    queue, order = FairQueue(1, clock), []

    async def job(address, priority):
        async with queue.place(budgets.of(address), priority):
            order.append((address, priority))
            await asyncio.sleep(0)

    move, hint, review = Priority.NORMAL, Priority.URGENT, Priority.BACKGROUND
    asked = [*[("a", move)] * 3, ("c", review), ("a", hint), ("b", move), ("d", move)]
    jobs = [asyncio.create_task(job(*one)) for one in asked]
    await asyncio.sleep(0)
    assert (queue.ahead(budgets.of("a"), move), queue.ahead(budgets.of("e"), hint)) == (6, 4)
    jobs.pop().cancel()
    await asyncio.gather(*jobs)
    assert order == [("a", move), ("a", hint), ("b", move), ("a", move), ("a", move), ("c", review)]
