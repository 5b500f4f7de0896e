"""Work that is usually over at once, but may take seconds."""

import time
from collections.abc import Callable
from typing import TypeVar

from carrom._text import say
from carrom._ui.page.panel import Panel
from carrom._ui.runtime.scheduler import Scope
from carrom._work import AT_A_PAUSE, Work, finish

_T = TypeVar("_T")
_AT_ONCE, _SLICE, _REPORT_EVERY = 0.1, 0.02, 0.25  # seconds


class Job:
    """One at a time: a newer takes the place of the older. Its `bar` shows how far it is."""

    def __init__(self, panel: Panel) -> None:
        self._scheduler, self._scope = panel.scheduler, Scope(panel.scheduler)
        self._share = 0.0
        self.cancel()
        self.bar = panel.when(lambda: self.is_running, panel.html("progress", self._markup))

    @property
    def is_running(self) -> bool:
        return self._scope.is_live

    def cancel(self) -> None:
        self._scope.cancel()

    def start(self, work: Work[_T], done: Callable[[_T], object]) -> None:
        self.cancel()
        if not self._scheduler.has_timers:
            done(finish(work))
            return
        scope = self._scope = Scope(self._scheduler)
        self._share = 0.0
        slices = self._sliced(work, scope)
        try:
            next(slices)
        except StopIteration as end:
            done(end.value)
        else:
            scope.run(slices, done)
            self._report(scope)

    def _sliced(self, work: Work[_T], scope: Scope) -> Work[_T]:
        """The first slice is long, so that an ordinary change shows no bar."""
        end, pause = time.monotonic() + _AT_ONCE, AT_A_PAUSE.get()
        while True:
            try:
                self._share = max(self._share, next(work) or 0)
            except StopIteration as last:
                scope.cancel()
                result: _T = last.value
                return result
            except Exception:
                scope.cancel()
                raise
            pause()
            if time.monotonic() > end:
                yield None
                end = time.monotonic() + _SLICE

    def _report(self, scope: Scope) -> None:
        """Only a callback that is not quiet refreshes the controls."""
        scope.later(_REPORT_EVERY, lambda: self._report(scope))

    def _markup(self) -> str:
        bar = f'<progress value="{self._share:.2f}"></progress>'
        return f"<label>{say('lost.busy')} {bar}</label>" if self.is_running else ""
