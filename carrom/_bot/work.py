"""Long work as a generator that pauses between batches, so that it needs no thread."""

from collections.abc import Generator
from typing import TypeVar

_T = TypeVar("_T")

Work = Generator[None, None, _T]


def finish(work: Work[_T]) -> _T:
    """Do all of it now."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: _T = end.value
            return result
