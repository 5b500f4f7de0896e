"""The puzzle of the day: its tries, the run of days, and a result to share."""

import datetime

from carrom._text import say, sentences
from carrom._ui.session.activities import DailyTry
from carrom._ui.session.navigator import Navigator
from carrom._ui.storage.browser import BrowserStorage
from carrom._ui.storage.documents import Daily, Day
from carrom._ui.storage.stored import StoredDocument
from carrom.puzzles._daily import title_on

FRAGMENT = "daily"


class Days:
    def __init__(self, storage: BrowserStorage, navigator: Navigator) -> None:
        self.stored = StoredDocument(Daily, storage)
        self._storage, self._navigator = storage, navigator

    @property
    def date(self) -> datetime.date:
        """That of the puzzle on the board, which midnight does not take away."""
        return attempt.date if (attempt := self._attempt) else self._storage.whereabouts.today

    @property
    def today(self) -> Day:
        return self.stored.value.on(self.date)

    @property
    def run(self) -> int:
        return self.stored.value.run(self.date)

    @property
    def _attempt(self) -> DailyTry | None:
        return next((a for a in reversed(self._navigator.aside) if isinstance(a, DailyTry)), None)

    def open(self, date: datetime.date | None = None) -> None:
        navigator = self._navigator
        navigator.open(DailyTry(date or self._storage.whereabouts.today, navigator.physics))

    def note_help(self) -> None:
        if self._attempt:
            self._note(Day(had_help=True))

    def keep(self) -> None:
        """A try counts from its first stroke, so that a reload cannot take it back."""
        if (attempt := self._attempt) is None or not attempt.log.step.plays:
            return
        if not attempt.is_counted:
            attempt.is_counted = True
            self._note(Day(tries=self.today.tries + 1))
        if attempt.attempt(attempt.log.step).solved and attempt.is_fair:
            self._note(Day(is_solved=True))

    def _note(self, day: Day) -> None:
        date = self.date
        if self.stored.value.with_day(date, day) != self.stored.value:
            self.stored.change(lambda days: days.with_day(date, day))

    @property
    def summary(self) -> str:
        helped = say("daily.helped") if self.today.had_help else ""
        return sentences(
            [say("daily.tries", count=self.today.tries), helped, say("daily.run", count=self.run)]
        )

    def result(self, home: str) -> str:
        lead = say("daily.result", date=self.date.isoformat(), title=title_on(self.date))
        return f"{lead} {self.summary} {home}#{FRAGMENT}"
