"""Shares the server's time among the lessons' pages, so that none can keep the others waiting.

Each page has a lane: a queue of jobs, and a thread to run them. The server's loop gives one lane a
turn at a time, and waits for it, as Python's threads only slow each other. A turn ends with its
job, or at a pause in long work. Code that never pauses, such as a teacher's, is left to run on
beside the turns of the others.
"""

import asyncio
import contextlib
import ctypes
import threading
import time
from collections import deque
from collections.abc import Callable
from queue import Empty, SimpleQueue

from carrom._course.execution import CELL_SECONDS
from carrom._ui.runtime.scheduler import TIMER, log
from carrom._work import AT_A_PAUSE

_TURN, _ORDINARY = 0.01, 0.02  # seconds; an ordinary job is not paused
_PATIENCE, _SLOW = 0.04, 0.3  # that the loop waits for a turn; and that mark its lane as slow
LONGEST_TURN = 2 * CELL_SECONDS
_FOR_LONG_WORK = 0.1  # the share of the time that it keeps, however much else is waiting


class TooSlow(Exception):
    def __str__(self) -> str:
        return f"it was stopped after {LONGEST_TURN} s"


class Lane:
    """Only `later` is for other threads than the loop's. `tend` is called after each turn, and now
    and then during a long one.
    """

    def __init__(self, lesson: str, wake: Callable[[], None], tend: Callable[[], None]) -> None:
        self.lesson, self.tend, self._wake = lesson, tend, wake
        self.turn_began = self.waiting_since = time.monotonic()
        self._is_new, self.is_running = True, False
        self.job_began: float | None = None  # while one is in hand
        self.may_be_slow = True  # as its last turn was; and its first runs the lesson's cells
        self._jobs: deque[tuple[Callable[[], object], bool]] = deque()
        self._is_closing = False
        self._loop = asyncio.get_running_loop()
        self._go, self._stopped = SimpleQueue[None](), SimpleQueue[None]()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def add(self, job: Callable[[], object], is_awaited: bool = True) -> None:
        if not self._is_closing:
            self._jobs.append((job, is_awaited))
            self._wake()

    def later(self, seconds: float, job: Callable[[], object]) -> None:
        self._loop.call_soon_threadsafe(self._loop.call_later, seconds, self.add, job, False)

    def close(self, last: Callable[[], object]) -> None:
        """Jobs that have not begun are dropped."""
        self._jobs.clear()
        self.add(last)
        self._is_closing, self.may_be_slow = True, False

    @property
    def has_work(self) -> bool:
        return self.job_began is not None or bool(self._jobs)

    @property
    def is_done(self) -> bool:
        return self._is_closing and not self.has_work

    @property
    def is_awaited(self) -> bool:
        """Somebody has asked for something that may well be quick."""
        return self.job_began is None and any(is_awaited for _, is_awaited in self._jobs)

    def take_turn(self, patience: float) -> float:
        """Gives the seconds that the loop has waited."""
        self.turn_began = time.monotonic()
        if not self._is_new:  # a page that has just been built goes before those still to be
            self.waiting_since = self.turn_began
        self._is_new = False
        if self.job_began is None:
            self._job, self.job_began = self._jobs.popleft()[0], self.turn_began
        self._stopped, self.is_running = SimpleQueue(), True
        self._go.put(None)
        with contextlib.suppress(Empty):
            self._stopped.get(timeout=patience)
        return time.monotonic() - self.turn_began

    def interrupt(self) -> None:
        """Python has no other way to stop a thread that loops for ever."""
        self.turn_began = time.monotonic() - _SLOW
        thread = ctypes.c_ulong(self._thread.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(TooSlow))

    def _work(self) -> None:
        AT_A_PAUSE.set(self._pause)
        TIMER.set(self.later)
        is_done = False
        while not is_done:
            self._go.get()
            self._used_before = time.thread_time()
            try:
                self._job()
            except BaseException:  # even exit() must not end the page
                log.exception("Carrom failed in a page of the lesson %s", self.lesson)
            del self._job
            self.job_began = None
            is_done = self.is_done
            self._end_turn()

    def _pause(self) -> None:
        is_ours = threading.current_thread() is self._thread  # a bot's thread inherits this
        is_over = is_ours and time.monotonic() > self.turn_began + _TURN
        if is_over and time.thread_time() > self._used_before + _ORDINARY:
            self._end_turn()
            self._go.get()

    def _end_turn(self) -> None:
        self.may_be_slow = time.monotonic() > self.turn_began + _SLOW
        stopped, self.is_running = self._stopped, False
        stopped.put(None)


class TimeSharing:
    def __init__(self) -> None:
        self._lanes: list[Lane] = []
        self._woken = asyncio.Event()
        self._owed = 0.0  # seconds, to long work
        self._measured, self._has_time = (0.0, 0.0), True

    def lane(self, lesson: str, tend: Callable[[], None]) -> Lane:
        self._lanes.append(lane := Lane(lesson, self._woken.set, tend))
        return lane

    async def run(self) -> None:
        late: list[Lane] = []  # those that the loop has stopped waiting for
        while True:
            were_late, late = late, [it for it in late if it.is_running]
            for lane in were_late:
                lane.tend()
                if lane.is_running and time.monotonic() > lane.turn_began + LONGEST_TURN:
                    lane.interrupt()
            self._lanes = [it for it in self._lanes if not it.is_done]
            if (next_ := self._next(late)) is None:
                self._woken.clear()
                if late:
                    asyncio.get_running_loop().call_later(_TURN, self._woken.set)
                await self._woken.wait()
                continue
            # Those that run on slow this one, which must not be taken for another of them.
            is_awaited, seconds = next_.is_awaited, next_.take_turn(_PATIENCE * (3 if late else 1))
            late += [next_] if next_.is_running else []
            next_.tend()
            self._owed += seconds * (_FOR_LONG_WORK if is_awaited else _FOR_LONG_WORK - 1)
            self._owed = min(max(self._owed, -_TURN), _TURN)
            # A request takes many passes of the loop, and should not wait a turn for each.
            await asyncio.sleep(0 if is_awaited else 0.001)

    def _next(self, late: list[Lane]) -> Lane | None:
        """A class that all run one slow cell does so in turn, unless it leaves the server idle."""
        held = {it.lesson for it in late} if late and not self._is_idle(late) else ()
        waiting = (it for it in self._lanes if it.has_work and it not in late)
        ready = [it for it in waiting if not (it.may_be_slow and it.lesson in held)]
        awaited = [it for it in ready if it.is_awaited]
        others = [it for it in ready if it not in awaited]
        chosen = others if others and (self._owed > 0 or not awaited) else awaited
        return min(chosen, key=lambda it: it.waiting_since, default=None)

    def _is_idle(self, late: list[Lane]) -> bool:
        """Whether the processor has been mostly free since the last of these began."""
        now, used = time.monotonic(), time.process_time()
        then, used_then = self._measured
        if then < max(it.turn_began for it in late):
            self._measured, self._has_time = (now, used), False
        elif now > then + 2 * _PATIENCE:
            self._measured, self._has_time = (now, used), used - used_then < (now - then) / 2
        return self._has_time
