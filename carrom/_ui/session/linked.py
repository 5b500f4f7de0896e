"""Opens what the page's address links to, over the saved game, which is left alone."""

from carrom._engine.stroke import Stroke
from carrom._text import say
from carrom._ui.session import days
from carrom._ui.session.activities import Practice, PuzzleTry, practice_game
from carrom._ui.session.dialogs import Dialogs
from carrom._ui.session.navigator import Navigator
from carrom._ui.storage.browser import BrowserStorage
from carrom._ui.turns.activity import Activity
from carrom._ui.turns.controller import TurnController
from carrom.links._format import PREFIX, Shared, from_link
from carrom.puzzles import Puzzle


class Linked:
    def __init__(
        self,
        storage: BrowserStorage,
        turns: TurnController,
        navigator: Navigator,
        dialogs: Dialogs,
        daily: days.Days,
    ) -> None:
        self._storage, self._turns, self._navigator = storage, turns, navigator
        self._dialogs, self._days = dialogs, daily
        self._opened = ""
        self.activity: Activity | None = None  # that the last link opened

    @property
    def fragment(self) -> str:
        """A notebook's own, such as a heading's, is not ours."""
        fragment = self._storage.whereabouts.fragment.rstrip(".,)")
        return fragment if fragment == days.FRAGMENT or fragment.startswith(PREFIX[:-1]) else ""

    def open_if_new(self) -> None:
        was, self._opened = self._opened, self.fragment
        if self._opened in ("", was):
            return
        self._dialogs.answer(False)
        if self._navigator.current is self.activity:
            self._navigator.back()
        if self._opened == days.FRAGMENT:
            self._days.open()
            self.activity = self._navigator.current
            return
        try:
            shared = from_link(self._opened)
            self.activity = self._activity_for(shared)
            self._navigator.open(self.activity)
        except ValueError as error:
            self._dialogs.warn(str(error))
            return
        if isinstance(shared, Stroke) and self._turns.person:
            self._turns.person.set_up(shared.shot)
            self._dialogs.confirm(say("link.opened_stroke"))

    def _activity_for(self, shared: Shared) -> Activity:
        if isinstance(shared, Puzzle):
            return PuzzleTry(shared, self._navigator.physics)
        if isinstance(shared, Stroke):
            return Practice(practice_game(shared.before, shared.physics, shared.seat), kept=False)
        return Practice(practice_game(shared, self._navigator.physics), kept=False)

    def forget_if_left(self) -> None:
        if self._opened and not self._navigator.aside:
            self._opened = ""
            self._storage.forget_fragment()
