from tablee_server.runtime.clock import SteadyClock


async def test_time_with_the_lid_closed_is_not_counted():
    readings = iter([100, 100, 101, 5000, 5001.5])
    clock = SteadyClock(lambda: next(readings))
    clock.stop()
    assert [clock.now(), clock.now(), clock.now()] == [1, 1, 2.5]
