import asyncio
from random import Random

from tablee_engine import Shuffler
from tablee_engine.catalog import installed_games
from tablee_engine.game import bot_of
from tablee_server.features.bots import BotService
from tablee_server.runtime.worker_pool import QUEUED_PER_WORKER, WorkerPool
from tests.harness.application import ManualClock


async def test_a_cheap_policy_answers_at_once_while_the_pool_is_busy():
    game, pool = installed_games()["49.3"], WorkerPool(1, ManualClock())
    state, _ = game.start(game.types.options(), 3, 0, Shuffler(bytes(32)))
    bots = BotService(pool, Random(0))
    queue = [asyncio.create_task(bots.think(game, state, 0)) for _ in range(QUEUED_PER_WORKER + 1)]
    await asyncio.sleep(0)
    assert [task.done() for task in queue] == [False] * QUEUED_PER_WORKER + [True]
    normal = bot_of(game, "normal")(game.knowledge(state, 0), game.legal(state), Random(0))
    assert queue[-1].result() == normal
    pool.stop()
    assert all(action in game.legal(state) for action in await asyncio.gather(*queue))
