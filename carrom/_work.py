"""Long work as a generator that pauses between steps, so that it needs no thread.

At a pause it may give the share of the whole that is done.
"""

from collections.abc import Callable, Generator
from contextvars import ContextVar
from typing import TypeVar

_T = TypeVar("_T")

Work = Generator[float | None, None, _T]

# Called at each pause of work that is done all at once. A server lets other pages go first there.
AT_A_PAUSE: ContextVar[Callable[[], None]] = ContextVar("at_a_pause", default=lambda: None)


def finish(work: Work[_T]) -> _T:
    """Do all of it now."""
    pause = AT_A_PAUSE.get()
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: _T = end.value
            return result
        pause()


def as_part(work: Work[_T], start: float, end: float) -> Work[_T]:
    """The same work, as that stretch of a larger one."""
    while True:
        try:
            share = next(work)
        except StopIteration as done:
            result: _T = done.value
            return result
        yield start + (end - start) * (share or 0)
