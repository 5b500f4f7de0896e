"""Runs callbacks one at a time, and lets no error vanish."""

import asyncio
import contextlib
import contextvars
import logging
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import ParamSpec, TypeVar

_P = ParamSpec("_P")
_T = TypeVar("_T")

log = logging.getLogger("carrom")
# A kernel's sys.stderr goes to the notebook, which Voilà does not show. This is the server's log.
log.addHandler(logging.StreamHandler(sys.__stderr__))


class Runner:
    """Cells and widget messages can arrive on different threads, so all go through one lock."""

    def __init__(self) -> None:
        self.on_error: Callable[[Exception], None] = lambda error: None
        self.lock = threading.RLock()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._closed = False

    def guarded(self, callback: Callable[_P, object]) -> Callable[_P, None]:
        """`callback`, made safe to hand to a widget or a timer."""

        def call(*args: _P.args, **kwargs: _P.kwargs) -> None:
            with self.lock:
                if self._closed:
                    return
                with contextlib.suppress(RuntimeError):
                    self._loop = asyncio.get_running_loop()
                try:
                    callback(*args, **kwargs)
                except Exception as error:
                    self.report(error)

        return call

    def report(self, error: Exception) -> None:
        log.error("Carrom met an unexpected error", exc_info=error)
        try:
            self.on_error(error)
        except Exception:
            log.exception("Carrom could not recover from it")

    def later(self, seconds: float, callback: Callable[[], object]) -> None:
        loop = self._loop
        if loop is not None and not loop.is_closed():
            loop.call_soon_threadsafe(loop.call_later, seconds, self.guarded(callback))

    def in_background(self, work: Callable[[], _T], done: Callable[[Future[_T]], object]) -> None:
        """Do `work` on a thread of its own, then call `done` back on the kernel's."""
        result: Future[_T] = Future()

        def run() -> None:
            try:
                result.set_result(work())
            except BaseException as error:  # even exit() in a student's bot must be reported
                result.set_exception(error)
            self.later(0, lambda: done(result))

        # Binder's ipykernel (7.0) can send nothing from a context that it did not set up.
        threading.Thread(target=contextvars.copy_context().run, args=[run], daemon=True).start()

    def close(self) -> None:
        self._closed = True
