import asyncio
import contextlib
import threading
import time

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


async def answers(lane, job=lambda: None, kind=None):
    done = []
    lane.add(lambda: done.append(job()), kind)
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


@pytest.mark.parametrize(("seems_stuck_after", "at_once"), [(60, 1), (0, 2)])
@asynchronous
async def test_a_class_takes_turns_at_a_busy_cell_and_the_rest_go_on(
    monkeypatch, seems_stuck_after, at_once
):
    monkeypatch.setattr(time_sharing, "process_time", time_sharing.monotonic)  # always busy
    monkeypatch.setattr(time_sharing, "_STUCK", seems_stuck_after)
    async with lanes(*"1" * at_once, *"1112") as (*stuck, held, lucky, newcomer, elsewhere):
        stop, begun, tended = threading.Event(), [], []
        await answers(lucky, kind="draw")
        for lane in (*stuck, held):
            await answers(lane, kind="ping")
        for lane in stuck:
            lane.add(stop.wait, "draw")
        await until(lambda: all(lane.is_running for lane in stuck))
        held.add(lambda: begun.append(stop.is_set()), "draw")
        held.tend = lambda: tended.append(held.behind_since)
        for lane, kind in ((lucky, "draw"), (newcomer, "cells"), (elsewhere, "draw")):
            await answers(lane, kind=kind)
        await until(lambda: len(tended) > 2)  # so that its page can be told
        stop.set()
        await until(lambda: begun)
        assert begun == [True]


@asynchronous
async def test_a_busy_cell_is_not_taken_for_a_sleeping_one_on_a_third_of_a_core(monkeypatch):
    monkeypatch.setattr(time_sharing, "process_time", lambda: time.process_time() / 3)
    monkeypatch.setattr(time_sharing, "thread_time", lambda: time.thread_time() / 3)
    monkeypatch.setattr(time_sharing, "_STUCK", 0)  # a page's cells are never passed
    async with lanes(*"11") as (busy, held):
        stop, begun, tended = threading.Event(), [], []
        busy.add(lambda: spin(stop), time_sharing.CELLS)
        await until(lambda: busy.is_running)
        held.add(lambda: begun.append(stop.is_set()), time_sharing.CELLS)
        held.tend = lambda: tended.append(True)
        await until(lambda: len(tended) > 2)
        stop.set()
        await until(lambda: begun)
        assert begun == [True]


@asynchronous
async def test_a_class_sleeps_together_while_another_page_works():
    async with lanes(*"11112") as (*sleepers, last, heavy):
        stop = threading.Event()
        heavy.add(lambda: finish(sum(range(2000)) for _ in iter(stop.is_set, True)))
        for lane in sleepers:
            lane.add(stop.wait, "cells")
        await until(lambda: all(lane.is_running for lane in sleepers))
        await answers(last, stop.set, "cells")


@pytest.mark.logs_errors
@asynchronous
async def test_an_endless_loop_is_stopped_and_an_error_ends_no_page(monkeypatch, caplog):
    monkeypatch.setattr(time_sharing, "LONGEST_TURN", 0.5)
    async with lanes("7") as (lane,):
        lane.add(lambda: spin(threading.Event()))
        lane.add(exit)
        lane.tend = lambda: 1 / 0
        await answers(lane)
    assert "stopped after 0.5 s" in caplog.text
    assert "SystemExit" in caplog.text
    assert "ZeroDivisionError" in caplog.text
