import asyncio
from contextlib import AsyncExitStack
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from jupyter_server.base import websocket

from carrom._server import visitors
from carrom._server.server import _configured
from tests.helpers import asynchronous

NO_LESSONS = SimpleNamespace(pages={}, close=lambda _: None)


class Kernels(dict):
    """From a kernel's id to its number of connections."""

    def list_kernel_ids(self):
        return list(self)

    def kernel_model(self, kernel):
        return {"connections": int(self[kernel])}  # raises, as Jupyter does, for one that starts

    async def start_kernel(self, kernel_id, path):
        self[kernel_id] = 0

    async def shutdown_kernel(self, kernel, now):
        del self[kernel]


async def cull(crowd):
    crowd.cull_disconnected()
    await asyncio.sleep(0)


@asynchronous
async def test_only_a_kernel_left_alone_for_the_whole_grace_is_freed(monkeypatch):
    kernels, clock = Kernels(open=1, closed=0, back=0), SimpleNamespace(now=0)
    monkeypatch.setattr(visitors, "time", SimpleNamespace(monotonic=lambda: clock.now))
    crowd = visitors.Visitors(kernels, 4, NO_LESSONS)
    async with crowd.arriving() as building:
        kernels[building] = None
        for clock.now, kernels["back"] in ((0, 0), (30, 1), (60, 0), (visitors.GRACE, 0)):
            assert crowd.is_full
            await cull(crowd)
    assert (set(kernels), crowd.is_full) == ({"open", "back", building}, False)


@asynchronous
async def test_a_spare_that_fails_to_start_is_tried_again(caplog):
    async def fail(kernel_id, path):
        raise OSError("too many open files")

    kernels = Kernels()
    crowd, kernels.start_kernel = visitors.Visitors(kernels, 2, NO_LESSONS), fail
    await crowd.prestart_kernel()
    assert "too many open files" in caplog.text
    del kernels.start_kernel
    await crowd.prestart_kernel()
    async with crowd.arriving() as kernel:
        assert list(kernels) == [kernel]


@asynchronous
async def test_a_visitor_whose_kernel_has_started_counts_once():
    kernels = Kernels()
    crowd = visitors.Visitors(kernels, 2, NO_LESSONS)
    async with crowd.arriving() as kernel:
        kernels[kernel] = 0
        assert not crowd.is_full


@asynchronous
async def test_one_spare_kernel_waits_for_the_next_visitor_and_takes_no_place(monkeypatch):
    monkeypatch.setattr(visitors, "GRACE", 0)
    kernels = Kernels()
    crowd = visitors.Visitors(kernels, 1, NO_LESSONS)
    await crowd.prestart_kernel()
    await crowd.prestart_kernel()
    await cull(crowd)
    (spare,) = kernels
    assert not crowd.is_full
    async with crowd.arriving() as first, crowd.arriving() as second:
        assert first == spare != second
    await crowd.prestart_kernel()
    assert (list(kernels), crowd.is_full) == ([spare], True)


@asynchronous
async def test_a_silent_tab_s_kernel_is_freed_within_two_minutes_and_not_within_one(monkeypatch):
    kernels, clock = Kernels(silent=1), SimpleNamespace(now=0)
    monkeypatch.setattr(visitors, "time", SimpleNamespace(monotonic=lambda: clock.now))
    crowd = visitors.Visitors(kernels, 1, NO_LESSONS)
    while kernels and clock.now < 600:
        clock.now += visitors.ROUND
        if clock.now >= visitors.PING * (visitors.PING_TIMEOUT // visitors.PING + 1):  # at a ping
            kernels["silent"] = 0
        await cull(crowd)
    assert 60 < clock.now <= 120


@asynchronous
async def test_pages_left_half_built_hold_no_place_unless_they_pile_up():
    kernels, fullness = Kernels(), []
    crowd = visitors.Visitors(kernels, 1, NO_LESSONS)
    async with AsyncExitStack() as building:
        for _ in range(9):
            kernel = await building.enter_async_context(crowd.arriving())
            kernels[kernel] = None
            crowd.release(kernel)
            crowd.release(kernel)
            fullness.append(crowd.is_full)
    assert fullness == [False] * 8 + [True]
    assert (kernels, crowd.is_full) == ({}, False)


@asynchronous
async def test_games_start_a_few_at_a_time_and_each_hears_their_place(monkeypatch):
    monkeypatch.setattr(visitors, "_STARTING_AT_ONCE", 2)
    crowd, places, started = visitors.Visitors(Kernels(), 9, NO_LESSONS), {}, {}

    async def visit(name):
        async with crowd.arriving() as kernels[name]:
            async for place in crowd.queue(kernels[name]):
                places[name] = place
            places.pop(name, None)
            if not crowd.has_left(kernels[name]):
                await started.setdefault(name, asyncio.Event()).wait()

    async def state():
        for _ in range(20):
            await asyncio.sleep(0)
        return "".join(started), places

    kernels = {}
    visits = asyncio.gather(*map(visit, "abcde"))
    assert await state() == ("ab", {"c": 1, "d": 2, "e": 3})
    crowd.release(kernels["d"])
    assert await state() == ("ab", {"c": 1, "e": 2})
    started["b"].set()
    assert await state() == ("abc", {"e": 1})
    visits.cancel()


@asynchronous
async def test_a_start_that_is_stuck_holds_up_the_queue_only_for_a_while(monkeypatch):
    monkeypatch.setattr(visitors, "_STARTING_AT_ONCE", 1)
    monkeypatch.setattr(visitors, "_LONGEST_TURN", 0.05)
    crowd = visitors.Visitors(Kernels(), 9, NO_LESSONS)
    async with crowd.arriving() as stuck, crowd.arriving() as next_, asyncio.timeout(20):
        assert [place async for place in crowd.queue(stuck)] == []
        assert [place async for place in crowd.queue(next_)] == [1]


@pytest.mark.parametrize("pause", [5, 13, 14.9, 20, 60])
def test_a_pause_of_the_server_closes_no_socket_that_answered_its_last_ping(pause, monkeypatch):
    now = SimpleNamespace(time=lambda: visitors.PING + pause)
    monkeypatch.setattr(websocket.ioloop.IOLoop, "current", lambda: now)
    socket = MagicMock(
        last_ping=0, last_pong=0.01, ws_connection=MagicMock(client_terminated=False)
    )
    settings = _configured(None, None, "/").tornado_settings
    socket.ping_interval, socket.ping_timeout = (
        settings[f"ws_ping_{name}"] for name in ("interval", "timeout")
    )
    websocket.WebSocketMixin.send_ping(socket)
    assert (socket.close.called, socket.ping.called) == (False, True)
