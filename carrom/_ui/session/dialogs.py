"""What the page has to tell or ask the player, apart from the game itself."""

from collections.abc import Callable
from typing import NamedTuple

from carrom._signal import Signal
from carrom._ui.runtime.scheduler import Scheduler, Scope

_SUCCESS_SECONDS = 5


class Notice(NamedTuple):
    text: str
    is_error: bool


class Question(NamedTuple):
    title: str
    text: str
    yes: str
    act: Callable[[], object]


class Dialogs:
    """One notice at a time, the newest; and one question, during which nobody plays."""

    def __init__(self, scheduler: Scheduler) -> None:
        self.asking: Signal[bool] = Signal()
        self.notice: Notice | None = None
        self.question: Question | None = None
        self._scheduler, self._expiry = scheduler, Scope(scheduler)

    def warn(self, text: str) -> None:
        self.dismiss()
        self.notice = Notice(text, is_error=True)

    def confirm(self, text: str) -> None:
        self.dismiss()
        self.notice, self._expiry = Notice(text, is_error=False), Scope(self._scheduler)
        self._expiry.later(_SUCCESS_SECONDS, self.dismiss)

    def dismiss(self) -> None:
        self._expiry.cancel()
        self.notice = None

    def ask(self, question: Question) -> None:
        self.question = question
        self.asking.emit(True)

    def answer(self, yes: bool) -> None:
        question, self.question = self.question, None
        if question is None:
            return
        try:
            if yes:
                question.act()
        finally:
            self.asking.emit(self.question is not None)
