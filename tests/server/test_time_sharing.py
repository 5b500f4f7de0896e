import asyncio
import contextlib
import itertools
import threading

import pytest

from carrom._server import time_sharing
from carrom._work import finish
from tests.helpers import asynchronous


@contextlib.asynccontextmanager
async def lanes(*lessons):
    sharing = time_sharing.TimeSharing()
    running = asyncio.create_task(sharing.run())
    made = [sharing.lane(lesson, lambda: None) for lesson in lessons]
    async with asyncio.timeout(60):
        yield made
        for lane in made:
            lane.close(lambda: None)
        await until(lambda: not any(lane._thread.is_alive() for lane in made))
    running.cancel()


async def until(condition):
    while not condition():
        await asyncio.sleep(0.005)


async def answers(lane, job=lambda: None):
    done = []
    lane.add(lambda: done.append(job()))
    await until(lambda: done)
    return done[0]


def spin(stop):
    while not stop.is_set():
        pass


@pytest.mark.parametrize("block", [threading.Event.wait, spin])
@asynchronous
async def test_a_job_that_never_pauses_holds_up_only_its_own_page(block):
    async with lanes("7", "7", "1") as (slow, same_lesson, newcomer):
        await answers(same_lesson)
        stop, after = threading.Event(), []
        slow.add(lambda: block(stop))
        slow.add(lambda: after.append(stop.is_set()))
        await until(lambda: slow.is_running)
        await answers(same_lesson)
        await answers(newcomer)
        stop.set()
        await until(lambda: after)
        assert after == [True]


@asynchronous
async def test_long_work_stands_still_while_another_page_has_its_turn():
    async with lanes("7", "1") as (heavy, light):
        steps, stop = [], threading.Event()

        def work():
            while not stop.is_set():
                yield steps.append(sum(range(2000)))

        def steps_meanwhile():
            before = len(steps)
            stop.wait(0.005)
            return len(steps) - before

        heavy.add(lambda: finish(work()))
        await until(lambda: len(steps) > 5000)
        assert min([await answers(light, steps_meanwhile) for _ in range(10)]) == 0
        stop.set()


@asynchronous
async def test_long_work_goes_on_however_much_else_is_asked():
    async with lanes("7", "1") as (heavy, busy):
        done, loop = [], asyncio.get_running_loop()

        def again():
            if not done:
                loop.call_soon_threadsafe(busy.add, again)

        for _ in range(3):
            busy.add(again)
        heavy.later(0.05, lambda: done.append(True))
        await until(lambda: done)


@asynchronous
async def test_a_slow_lesson_s_pages_are_built_in_order_and_hold_up_no_other_lesson():
    async with lanes(*"112") as (first, second, elsewhere):
        stop, built = threading.Event(), []

        def build(name):
            finish(sum(range(2000)) for _ in range(5000))
            built.append(name)

        first.add(lambda: finish(None for _ in iter(stop.is_set, True)), build=True)
        second.add(lambda: build("second"), build=True)
        elsewhere.add(lambda: (build("elsewhere"), build("again")), build=True)
        await until(lambda: "again" in built)
        stop.set()
        await until(lambda: "second" in built)
        assert built == ["elsewhere", "again", "second"]


@pytest.mark.logs_errors
@asynchronous
async def test_a_page_s_cells_may_take_longer_than_its_other_jobs(monkeypatch, caplog):
    monkeypatch.setattr(time_sharing, "LONGEST_JOB", 0.5)
    async with lanes("7") as (lane,):
        lane.add(lambda: finish(itertools.repeat(0)), build=True)
        await answers(lane)
    assert "TooSlow('it was stopped after 2.5 s')" in [
        repr(it.exc_info[1]) for it in caplog.records
    ]


@asynchronous
async def test_the_work_of_a_page_that_has_gone_is_dropped():
    async with lanes("7") as (lane,):
        steps, closed = [], []
        lane.add(lambda: finish(steps.append(None) for _ in itertools.count()))
        await until(lambda: steps)
        lane.close(lambda: closed.append(finish(sum(range(2000)) for _ in range(5000))))
        await until(lambda: closed)


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    "loop", [lambda: spin(threading.Event()), lambda: finish(itertools.repeat(0))]
)
@asynchronous
async def test_an_endless_loop_is_stopped_and_an_error_ends_no_page(monkeypatch, caplog, loop):
    monkeypatch.setattr(time_sharing, "LONGEST_JOB", 0.5)
    async with lanes("7") as (lane,):
        lane.add(loop)
        lane.add(exit)
        lane.tend = lambda: 1 / 0
        await answers(lane)
    assert "stopped after 0.5 s" in caplog.text
    assert "SystemExit" in caplog.text
    assert "ZeroDivisionError" in caplog.text
