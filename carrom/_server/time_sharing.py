"""Shares the server's time among the lessons' pages, so that none can keep the others waiting.

Each page has a lane: a queue of jobs, and a thread to run them. The server's loop gives one lane a
turn at a time, and waits for it, as Python's threads only slow each other. A turn ends with its
job, or at a pause in long work. Code that never pauses, such as a teacher's, is left to run on
beside the turns of the others, and its lane is then late.
"""

import asyncio
import contextlib
import ctypes
import threading
from collections import Counter, deque
from collections.abc import Callable, Hashable
from queue import Empty, SimpleQueue
from time import monotonic, process_time, thread_time
from typing import NamedTuple

from carrom._course.execution import CELL_SECONDS
from carrom._ui.runtime.scheduler import TIMER, log
from carrom._work import AT_A_PAUSE

_TURN, _ORDINARY = 0.01, 0.02  # seconds; an ordinary job is not paused
_PATIENCE, _SLOW = 0.04, 0.3  # that the loop waits for a turn; and that make a job a slow one
_TEND_EVERY, LONGEST_TURN = 0.1, 2 * CELL_SECONDS
_FOR_LONG_WORK = 0.1  # the share of the time that it keeps, however much else is waiting
_ASLEEP = 0.03  # late lanes that use less than this share of the time are only waiting
_STUCK = 5  # seconds, after which a second lane may run the same slow code
CELLS = "cells"  # the kind of job that builds a page


class TooSlow(Exception):
    def __str__(self) -> str:
        return f"it was stopped after {LONGEST_TURN} s"


class _Job(NamedTuple):
    run: Callable[[], object]
    kind: Hashable  # the same for the same code, in any page
    is_awaited: bool  # somebody has just asked for it
    added: float


class Lane:
    """Only `later` and `give_way` are for its own thread.

    `tend` is called on the loop after each turn, and now and then while there is work.
    """

    def __init__(self, lesson: str, wake: Callable[[], None], tend: Callable[[], None]) -> None:
        self.lesson, self.tend, self._wake = lesson, tend, wake
        self.turn_began, self.is_running = monotonic(), False
        self.in_hand: _Job | None = None
        self._jobs: deque[_Job] = deque()
        self._quick_kinds: set[Hashable] = set()
        self._is_closing = False
        self._loop = asyncio.get_running_loop()
        self._go, self._stopped = SimpleQueue[None](), SimpleQueue[None]()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def add(self, job: Callable[[], object], kind: Hashable = None, awaited: bool = True) -> None:
        """A job that runs a lesson's own code has a `kind`."""
        if not self._is_closing:
            self._jobs.append(_Job(job, kind and (self.lesson, kind), awaited, monotonic()))
            self._wake()

    def later(self, seconds: float, job: Callable[[], object]) -> None:
        self._loop.call_soon_threadsafe(self._loop.call_later, seconds, self.add, job, None, False)

    def close(self, last: Callable[[], object]) -> None:
        """Jobs that have not begun are dropped."""
        self._jobs.clear()
        self.add(last)
        self._is_closing = True

    @property
    def behind_since(self) -> float | None:
        """When its oldest job was asked for. None if it has no work."""
        oldest = self.in_hand or (self._jobs[0] if self._jobs else None)
        return oldest.added if oldest else None

    @property
    def is_done(self) -> bool:
        return self._is_closing and self.behind_since is None

    @property
    def is_awaited(self) -> bool:
        return self.in_hand is None and any(job.is_awaited for job in self._jobs)

    @property
    def doubtful_kind(self) -> Hashable:
        """That of the job that it would begin, unless it last did such a job quickly."""
        kind = None if self.in_hand else self._jobs[0].kind
        return None if kind in self._quick_kinds else kind

    def take_turn(self, patience: float) -> float:
        """Gives the seconds that the loop has waited."""
        self.turn_began = monotonic()
        self.in_hand = self.in_hand or self._jobs.popleft()
        self._stopped, self.is_running = SimpleQueue(), True
        self._go.put(None)
        with contextlib.suppress(Empty):
            self._stopped.get(timeout=patience)
        return monotonic() - self.turn_began

    def interrupt(self) -> None:
        """Python has no other way to stop a thread that loops for ever."""
        self.turn_began = monotonic() - _SLOW
        thread = ctypes.c_ulong(self._thread.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(TooSlow))

    def give_way(self) -> None:
        self._end_turn()
        self._go.get()

    def _work(self) -> None:
        AT_A_PAUSE.set(self._pause)
        TIMER.set(self.later)
        self._go.get()
        while job := self.in_hand:
            self._used_before = thread_time()
            self._quick_kinds.discard(job.kind)
            try:
                job.run()
            except BaseException:  # even exit() must not end the page
                log.exception("Carrom failed in a page of the lesson %s", self.lesson)
            if monotonic() < self.turn_began + _SLOW:
                self._quick_kinds.add(job.kind)
            self.in_hand = None
            if self._is_closing and not self._jobs:
                break
            self.give_way()
        self._end_turn()

    def _pause(self) -> None:
        is_ours = threading.current_thread() is self._thread  # a bot's thread inherits this
        is_over = is_ours and monotonic() > self.turn_began + _TURN
        if is_over and thread_time() > self._used_before + _ORDINARY:
            self.give_way()

    def _end_turn(self) -> None:
        stopped, self.is_running = self._stopped, False
        stopped.put(None)


class TimeSharing:
    def __init__(self) -> None:
        self._lanes: list[Lane] = []
        self._woken = asyncio.Event()
        self._owed = 0.0  # seconds, to long work
        self._tended, self._used, self._are_asleep = 0.0, 0.0, False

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
            before = _used_by_lanes()
            # Late lanes slow this one, which must not be taken for another of them.
            is_awaited, seconds = lane.is_awaited, lane.take_turn(_PATIENCE * (3 if late else 1))
            self._used += _used_by_lanes() - before  # what is used between turns is the late ones'
            if lane.is_running:
                late.append(lane)
                self._tended, self._used, self._are_asleep = monotonic(), _used_by_lanes(), False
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
        now, used = monotonic(), _used_by_lanes()
        if now < self._tended + _TEND_EVERY:
            return
        self._are_asleep = used - self._used < _ASLEEP * (now - self._tended)
        self._tended, self._used = now, used
        self._lanes = [it for it in self._lanes if not it.is_done]
        self._tend(self._lanes)
        for lane in late:
            if lane.is_running and now > lane.turn_began + LONGEST_TURN:
                lane.interrupt()

    def _next(self, late: list[Lane]) -> Lane | None:
        held = set() if self._are_asleep else _held_kinds(late)  # a class may sleep together
        waiting = (it for it in self._lanes if it not in late and it.behind_since is not None)
        ready = [it for it in waiting if not (held and it.doubtful_kind in held)]
        awaited = [it for it in ready if it.is_awaited]
        others = [it for it in ready if it not in awaited]
        chosen = others if others and (self._owed > 0 or not awaited) else awaited
        return min(chosen, key=lambda it: it.turn_began, default=None)


def _used_by_lanes() -> float:
    """Seconds of processor time, in every thread but the loop's."""
    return process_time() - thread_time()


def _held_kinds(late: list[Lane]) -> set[Hashable]:
    """A class runs one slow cell a page at a time, as two busy threads starve the loop of the GIL.

    A second page may pass one that seems stuck, in case the cause is what its pupil chose.
    """
    running = [(job.kind, it) for it in late if (job := it.in_hand) and job.kind]
    pages, lately = Counter(kind for kind, _ in running), monotonic() - _STUCK
    return {
        kind
        for kind, lane in running
        if lane.turn_began > lately or pages[kind] > 1 or kind == (lane.lesson, CELLS)
    }
