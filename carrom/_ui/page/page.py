"""What every part of the page is built with."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from carrom._equipment.seat import Seat
from carrom._game.steps import Play
from carrom._ui.board.widget import CanvasBoard
from carrom._ui.page.board_draft import BoardDraft
from carrom._ui.page.panel import Panel, Widget
from carrom._ui.page.scripted import FileTransfer
from carrom._ui.session.activities.base import Action, Activity
from carrom._ui.session.session import Session
from carrom._ui.session.setup import Setup
from carrom._ui.session.sheets import Sheet
from carrom._ui.turns.controller import Phase


class Page:
    def __init__(
        self, session: Session, panel: Panel, board: CanvasBoard, files: FileTransfer
    ) -> None:
        self.session, self.panel, self.board, self.files = session, panel, board, files
        self.sheet: Sheet | None = None
        self.has_game = True  # the lab has only its practice board
        self.draft = session.navigator.local_game.setup  # of a new game, until it is confirmed
        self.board_draft = BoardDraft()
        self._notice, self._place = session.dialogs.notice, self._where()
        self._was_inviting = False
        panel.on_refresh(self._drop_old_notice)
        panel.on_refresh(self._end_invitation)
        self._linked = session.linked.activity
        panel.on_refresh(self._make_way_for_a_link)
        self._reported: list[Play] = []  # the strokes whose report is open
        self._return: tuple[Activity, Sheet] | None = None
        panel.on_refresh(self._come_back)
        panel.on_refresh(self._keep_reporting)
        session.sheet_wanted.subscribe(self.toggle)
        session.linked.board_offered.subscribe(
            lambda board: self.draft_game(replace(session.navigator.local_game.setup, board=board))
        )

    def _where(self) -> tuple[object, ...]:
        """Nowhere, until the board is there."""
        activity = self.session.navigator.current
        if self.session.turns.phase is Phase.WAITING:
            return ()
        return self.sheet, activity, activity.last_play_by_a_person()

    def _drop_old_notice(self) -> None:
        """It goes once the player has moved on: to a stroke, a sheet or another activity."""
        dialogs, place = self.session.dialogs, self._where()
        if self._place and place != self._place and dialogs.notice is self._notice:
            dialogs.dismiss()
        self._notice, self._place = dialogs.notice, place

    def _end_invitation(self) -> None:
        """The sheet makes way for the board when the last seat is taken."""
        room = self.session.rooms.game
        is_inviting = bool(room and room.view.code and room.view.open_seats)
        if self._was_inviting and not is_inviting and self.sheet is Sheet.ROOM:
            self.close_sheet()
        self._was_inviting = is_inviting

    def _make_way_for_a_link(self) -> None:
        was, self._linked = self._linked, self.session.linked.activity
        if self._linked is not was:
            self.close_sheet()

    def leave_sheet_for(self, activity: Activity, sheet: Sheet) -> None:
        """The sheet opens again when the player comes back."""
        self._return = self.session.navigator.current, sheet
        self.session.gate.open(activity, self.close_sheet)

    def _come_back(self) -> None:
        if self._return and self._return[0] is self.session.navigator.current:
            self.sheet, self._return = self.sheet or self._return[1], None

    def _keep_reporting(self) -> None:
        """The report is worked on while its sheet is open."""
        session, was = self.session, self._reported
        activity, last = session.navigator.current, session.reporting.analysis
        is_open = self.sheet is Sheet.REPORT and session.allows(Sheet.REPORT)
        plays = self._reported = activity.reportable(session) if is_open else []
        if plays and plays != was:
            seat = session.names.you or next(iter(activity.people), Seat.SOUTH)
            seat = last.seat if last and last.plays[0] is plays[0] else seat
            session.report_on(plays, seat)
        elif was and not plays:
            session.reporting.stop()

    def toggle(self, sheet: Sheet) -> None:
        self.sheet = None if self.sheet is sheet else sheet

    def close_sheet(self) -> None:
        self.sheet = None

    def closing(self, action: Callable[[], object]) -> Callable[[], None]:
        """For a button whose result is on the board."""

        def act() -> None:
            self.close_sheet()
            action()

        return act

    def draft_game(self, setup: Setup) -> None:
        self.draft, self.sheet = setup, Sheet.NEW_GAME
        self.board_draft.begin(setup.board)

    def buttons(
        self, actions: Callable[[], Sequence[Action | None]], most: int, names: str = ""
    ) -> list[Widget]:
        """As many as may be needed. Each shows whichever action is in its place just now."""

        def button(place: int) -> Widget:
            def action() -> Action:
                return next(iter(actions()[place:]), None) or Action("", lambda: None, False)

            def press() -> None:
                act = action().act
                if isinstance(act, Sheet):
                    self.toggle(act)
                else:
                    act()

            made = self.panel.button(
                lambda: action().label, press, names, enabled=lambda: action().is_enabled
            )
            self.panel.keep(made, "tooltip", lambda: action().tooltip)
            return self.panel.when(lambda: action().label, made)

        return [button(place) for place in range(most)]

    def escape(self) -> None:
        if self.session.dialogs.question:
            self.session.dialogs.answer(False)
        else:
            self.close_sheet()
