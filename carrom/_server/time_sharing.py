"""Shares the server's time among the lessons' pages, so that none can keep the others waiting.

Each page has a lane: a queue of jobs, and a thread to run them. The server's loop gives one lane a
turn at a time, and waits for it, as Python's threads only slow each other. A turn ends with its
job, or at a pause in long work. A call that never pauses, such as a sleep, is left to run on
beside the turns of the others, and its lane is then late.
"""

import asyncio
import contextlib
import ctypes
import threading
from collections import deque
from collections.abc import Callable
from functools import partial
from queue import Empty, SimpleQueue
from time import monotonic, thread_time
from typing import NamedTuple

from carrom._course.execution import CELL_SECONDS
from carrom._ui.runtime.scheduler import TIMER, log
from carrom._work import AT_A_PAUSE

_TURN, _ORDINARY = 0.01, 0.02  # seconds; an ordinary job is not paused
_PATIENCE = 0.04  # that the loop waits for a turn
_TEND_EVERY, LONGEST_JOB = 0.1, 2 * CELL_SECONDS
_FOR_A_BUILD = 5  # times as long, as pauses can make a cell six times slower than in its notebook
_FOR_LONG_WORK = 0.1  # the share of the time that it keeps, however much else is waiting


class TooSlow(Exception):
    def __init__(self, seconds: float | None = None) -> None:
        super().__init__(f"it was stopped after {seconds or LONGEST_JOB} s")


class _Closed(BaseException):
    """Ends the job of a page that has gone."""


class _Job(NamedTuple):
    run: Callable[[], object]
    is_awaited: bool  # somebody has just asked for it
    is_a_build: bool  # of the page
    added: float


class Lane:
    """Only `later` and `pause` are for its own thread.

    `tend` is called on the loop after each turn, and now and then while there is work.
    """

    def __init__(self, lesson: str, wake: Callable[[], None], tend: Callable[[], None]) -> None:
        self.lesson, self.tend, self._wake = lesson, tend, wake
        self.turn_began, self.is_running = monotonic(), False
        self._in_hand: _Job | None = None
        self._jobs: deque[_Job] = deque()
        self._is_closing = False
        self._loop = asyncio.get_running_loop()
        self._go, self._stopped = SimpleQueue[None](), SimpleQueue[None]()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def add(self, job: Callable[[], object], awaited: bool = True, build: bool = False) -> None:
        if not self._is_closing:
            self._jobs.append(_Job(job, awaited, build, monotonic()))
            self._wake()

    def later(self, seconds: float, job: Callable[[], object]) -> None:
        add = partial(self.add, job, awaited=False)
        self._loop.call_soon_threadsafe(self._loop.call_later, seconds, add)

    def close(self, last: Callable[[], object]) -> None:
        """Jobs that have not begun are dropped, and one that has is ended at a pause."""
        self._jobs.clear()
        self.add(last)
        self._is_closing = True

    @property
    def behind_since(self) -> float | None:
        """When its oldest job was asked for. None if it has no work."""
        oldest = self._in_hand or (self._jobs[0] if self._jobs else None)
        return oldest.added if oldest else None

    @property
    def is_done(self) -> bool:
        return self._is_closing and self.behind_since is None

    @property
    def is_awaited(self) -> bool:
        return self._in_hand is None and any(job.is_awaited for job in self._jobs)

    @property
    def is_building(self) -> bool:
        return bool((job := self._in_hand) and job.is_a_build)

    def take_turn(self, patience: float) -> float:
        """Gives the seconds that the loop has waited."""
        self.turn_began = monotonic()
        self._in_hand = self._in_hand or self._jobs.popleft()
        self._stopped, self.is_running = SimpleQueue(), True
        self._go.put(None)
        with contextlib.suppress(Empty):
            self._stopped.get(timeout=patience)
        return monotonic() - self.turn_began

    def interrupt(self) -> None:
        """Python has no other way to stop a thread that never comes to a pause."""
        self.turn_began = monotonic()
        thread = ctypes.c_ulong(self._thread.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(TooSlow))

    def pause(self) -> None:
        """Gives way if its turn is over. Tight loops call this, so the cheapest test is first."""
        if (
            monotonic() > self.turn_began + _TURN
            and threading.current_thread() is self._thread  # a bot's thread calls it too
            and thread_time() > self._used_before + _ORDINARY
        ):
            self._spent += monotonic() - self.turn_began
            if self._spent > (limit := LONGEST_JOB * (_FOR_A_BUILD if self.is_building else 1)):
                raise TooSlow(limit)
            if self._is_closing and self._jobs:
                raise _Closed
            self._give_way()

    def _give_way(self) -> None:
        self._end_turn()
        self._go.get()

    def _work(self) -> None:
        AT_A_PAUSE.set(self.pause)
        TIMER.set(self.later)
        self._go.get()
        while job := self._in_hand:
            self._used_before, self._spent = thread_time(), 0.0
            try:
                with contextlib.suppress(_Closed):
                    job.run()
            except BaseException:  # even exit() must not end the page
                log.exception("Carrom failed in a page of the lesson %s", self.lesson)
            self._in_hand = None
            if self._is_closing and not self._jobs:
                break
            self._give_way()
        self._end_turn()

    def _end_turn(self) -> None:
        stopped, self.is_running = self._stopped, False
        stopped.put(None)


class TimeSharing:
    def __init__(self) -> None:
        self._lanes: list[Lane] = []
        self._woken = asyncio.Event()
        self._owed = 0.0  # seconds, to long work
        self._tended = 0.0

    def lane(self, lesson: str, tend: Callable[[], None]) -> Lane:
        self._lanes.append(lane := Lane(lesson, self._woken.set, tend))
        return lane

    async def run(self) -> None:
        late: list[Lane] = []
        while True:
            were_late, late = late, [it for it in late if it.is_running]
            self._tend(were_late)
            self._look_round(late)
            if (lane := self._next(late)) is None:
                self._woken.clear()
                if late:
                    asyncio.get_running_loop().call_later(_TURN, self._woken.set)
                await self._woken.wait()
                continue
            # Late lanes slow this one, which must not be taken for another of them.
            is_awaited, seconds = lane.is_awaited, lane.take_turn(_PATIENCE * (3 if late else 1))
            if lane.is_running:
                late.append(lane)
            self._tend([lane])
            self._owed += seconds * (_FOR_LONG_WORK if is_awaited else _FOR_LONG_WORK - 1)
            self._owed = min(max(self._owed, -_TURN), _TURN)
            # A request takes many passes of the loop, and should not wait a turn for each.
            await asyncio.sleep(0 if is_awaited else 0.001)

    def _tend(self, lanes: list[Lane]) -> None:
        for lane in lanes:
            try:
                lane.tend()
            except Exception:
                log.exception("Carrom failed to send to a page of the lesson %s", lane.lesson)

    def _look_round(self, late: list[Lane]) -> None:
        if (now := monotonic()) < self._tended + _TEND_EVERY:
            return
        self._tended = now
        self._lanes = [it for it in self._lanes if not it.is_done]
        self._tend(self._lanes)
        for lane in late:
            if lane.is_running and now > lane.turn_began + LONGEST_JOB:
                lane.interrupt()

    def _next(self, late: list[Lane]) -> Lane | None:
        ready = [it for it in self._lanes if it not in late and it.behind_since is not None]
        # A slow lesson's pages are built in order. If they shared the time, all would come last.
        first = {it.lesson: it for it in reversed(ready) if it.is_building}
        ready = [it for it in ready if not it.is_building or it is first[it.lesson]]
        awaited = [it for it in ready if it.is_awaited]
        others = [it for it in ready if it not in awaited]
        chosen = others if others and (self._owed > 0 or not awaited) else awaited
        return min(chosen, key=lambda it: it.turn_began, default=None)
