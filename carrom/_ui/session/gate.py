"""The one way into and out of an activity. It decides what is help, and guards unsaved work."""

import datetime
from collections.abc import Callable, Sequence

from carrom._equipment.seat import SEATS
from carrom._position.position import Position
from carrom._text import say
from carrom._ui.session.activities.base import Activity
from carrom._ui.session.activities.local_game import Assistance
from carrom._ui.session.days import Days
from carrom._ui.session.dialogs import Dialogs
from carrom._ui.session.navigator import Navigator
from carrom._ui.session.saving import Saving
from carrom._ui.storage.documents import Day

Act = Callable[[], object]


def _nothing() -> None:
    pass


class Gate:
    def __init__(self, navigator: Navigator, saving: Saving, days: Days, dialogs: Dialogs) -> None:
        self._navigator, self._saving, self._days = navigator, saving, days
        self._dialogs = dialogs

    # In and out

    def open(self, activity: Activity, then: Act = _nothing, over: Activity | None = None) -> None:
        """Over what is on show. It replaces that if it is `over`, or another of the same kind."""
        navigator = self._navigator

        def enter() -> None:
            shown = navigator.current
            is_alike = type(shown) is type(activity) and not activity.coins_movable
            navigator.open(
                activity, replaces=(is_alike or shown is over) and not shown.has_unsaved_work
            )
            then()

        if activity.is_rehearsal and activity.day is None:
            self.with_help(Assistance.PRACTICE, activity.log.state.position, enter)
        else:
            enter()

    def back(self) -> None:
        self.ask_to_leave(self._navigator.aside[-1:], self._navigator.back)

    def back_to_game(self, then: Act = _nothing) -> None:
        def go() -> None:
            self._navigator.back_to_game()
            then()

        self.ask_to_leave(self._navigator.aside, go)

    def losses(self) -> list[str]:
        """What going back to the game would cost, for a question that is asked anyway."""
        return _losses(self._navigator.aside)

    def ask_to_leave(self, activities: Sequence[Activity], act: Act) -> None:
        if losses := _losses(activities):
            self._dialogs.ask("drop", losses, act)
        else:
            act()

    # Help

    def with_help(self, kind: Assistance, position: Position, act: Act) -> None:
        """Do something that helps with a position, wherever it is in play, from any side."""
        minding = [each for each in self._navigator.aside if each.cost_of_help(position)]

        def accept() -> None:
            minding[0].note_help()
            self.with_help(kind, position, act)

        if minding:
            self._dialogs.ask(kind, [minding[0].cost_of_help(position)], accept)
        elif _is_among(position, self._navigator.local_game.positions_in_play()):
            self.help_the_game(kind, act)
        elif kind is Assistance.PRACTICE:
            self._practise(position, act)
        else:
            self.note_advice(position)
            act()

    def note_advice(self, position: Position) -> None:
        """On a puzzle of the day, the coach's help needs no question. The result owns up to it."""
        for day in self._days_at(position):
            self._days.note(day, Day(had_help=True))

    def _practise(self, position: Position, act: Act) -> None:
        days = [day for day in self._days_at(position) if not self._days.on(day).was_practised]

        def accept() -> None:
            for day in days:
                self._days.note(day, Day(was_practised=True))
            act()

        if days:
            self._dialogs.ask("practice", [say("ask.daily_practised")], accept)
        else:
            act()

    def _days_at(self, position: Position) -> list[datetime.date]:
        """The days whose puzzle is unsolved and has this position, at its start or in a try."""
        positions = {self._days.today: [self._days.position]}
        for each in self._navigator.aside:
            if each.day:
                steps = each.log.step.backwards()
                positions.setdefault(each.day, []).extend(step.state.position for step in steps)
        unsolved = (day for day in positions if not self._days.on(day).is_solved)
        return [day for day in unsolved if _is_among(position, positions[day])]

    def help_the_game(self, kind: Assistance, act: Act) -> None:
        """Its board then leaves the streak."""

        def accept() -> None:
            self._saving.note_help(kind)
            act()

        def ask() -> None:
            game = self._navigator.local_game
            if game.is_locked:  # the other tab would never know
                self._dialogs.warn(say("elsewhere.first"))
            elif game.may_count:
                self._dialogs.ask(kind, [say("ask.not_counted")], accept, is_about_the_save=True)
            else:
                accept()

        if self._navigator.local_game.log.state.board_winner:
            act()
        else:
            self._saving.take_up(then=ask)


def _losses(activities: Sequence[Activity]) -> list[str]:
    return list(dict.fromkeys(cost for each in activities if (cost := each.cost_of_leaving)))


def _is_among(position: Position, positions: Sequence[Position]) -> bool:
    return any(position.seen_from(seat) in positions for seat in SEATS)
