"""Opens what the page's address links to, over the saved game, which is left alone."""

from carrom._engine.stroke import Stroke
from carrom._equipment.physics import Physics
from carrom._position.position import Position
from carrom._signal import Signal
from carrom._text import say
from carrom._ui.session.activities.base import Activity, Origin
from carrom._ui.session.activities.practice import Practice, practice_game
from carrom._ui.session.activities.puzzle import DailyTry, PuzzleTry
from carrom._ui.session.dialogs import Dialogs
from carrom._ui.session.gate import Gate
from carrom._ui.session.navigator import Navigator
from carrom._ui.storage.browser import BrowserStorage
from carrom._ui.turns.controller import TurnController
from carrom.links._format import BadLink, from_link
from carrom.links._tidying import DAILY, MARK, names_the_daily, payload_in
from carrom.puzzles import Puzzle


class Linked:
    def __init__(
        self,
        storage: BrowserStorage,
        turns: TurnController,
        navigator: Navigator,
        dialogs: Dialogs,
        gate: Gate,
    ) -> None:
        self._storage, self._turns, self._navigator = storage, turns, navigator
        self._dialogs, self._gate = dialogs, gate
        self._opened = ""
        self.board_offered: Signal[Physics] = Signal()
        self.activity: Activity | None = None  # that the last link opened

    @property
    def fragment(self) -> str:
        """Tidied. A notebook's own, such as a heading's, is not ours."""
        url = self._storage.page_info.url
        if (payload := payload_in(url)) is not None:
            return MARK + payload
        return DAILY if names_the_daily(url) else ""

    def open_if_new(self) -> None:
        was, self._opened = self._opened, self.fragment
        if self._opened in ("", was):
            return
        self._dialogs.answer(False)
        try:
            shared = None if self._opened == DAILY else from_link(self._opened)
            if isinstance(shared, Physics):
                self.board_offered.emit(shared)
                return
            activity = self._activity_for(shared)
        except ValueError as error:
            self._dialogs.warn(
                (error if isinstance(error, BadLink) else BadLink("impossible")).plainly
            )
            return

        def opened() -> None:
            self.activity = activity
            if isinstance(shared, Stroke) and self._turns.person:
                self._turns.person.set_up(shared.shot)
                self._dialogs.confirm(say("link.opened_stroke"))

        self._gate.open(activity, opened, over=self.activity)

    def refuse_if_new(self) -> None:
        """In a room, where practice would be help."""
        was, self._opened = self._opened, self.fragment
        if self._opened not in ("", was):
            self._dialogs.warn(say("link.in_a_room"))

    def _activity_for(self, shared: Position | Stroke | Puzzle | None) -> Activity:
        physics = self._navigator.physics
        if shared is None:
            return DailyTry(self._storage.page_info.today, physics, Origin.LINK)
        if isinstance(shared, Puzzle):
            return PuzzleTry(shared, physics, Origin.LINK)
        if isinstance(shared, Stroke):
            return Practice(practice_game(shared.before, shared.physics, shared.seat), Origin.LINK)
        return Practice(practice_game(shared, physics), Origin.LINK)

    def forget_if_left(self) -> None:
        """The address keeps the link for as long as a reload should open it again."""
        aside = self._navigator.aside
        is_wanted = any(each.origin is Origin.LINK and not each.has_unsaved_work for each in aside)
        if self._opened and not (is_wanted or self._dialogs.question):
            self._opened = ""
            self._storage.forget_fragment()
