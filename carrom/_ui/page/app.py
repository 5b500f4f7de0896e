"""The game as one widget."""

from html import escape

from carrom._equipment.physics import Physics
from carrom._equipment.seat import Seat
from carrom._game.commands import SetPhysics
from carrom._game.game import Game
from carrom._game.steps import Rack
from carrom._pictures.pieces import plain_pieces
from carrom._pictures.shapes import Label
from carrom._pictures.svg import board_svg
from carrom._position.position import Position, pieces_of
from carrom._text import say
from carrom._text.translations import is_right_to_left
from carrom._ui.board.widget import CanvasBoard
from carrom._ui.page import bars, overlays, room, status, transfers
from carrom._ui.page.header import header
from carrom._ui.page.page import Page
from carrom._ui.page.panel import Panel, Widget, held_while
from carrom._ui.page.root import Root
from carrom._ui.page.scoreboard import stroke_list
from carrom._ui.page.scripted import FileTransfer, Focus, Status
from carrom._ui.page.sheets import sheets
from carrom._ui.page.sheets.help import lessons_link
from carrom._ui.runtime.scheduler import Scheduler
from carrom._ui.session.activities.base import Note
from carrom._ui.session.names import markup
from carrom._ui.session.request import Request
from carrom._ui.session.session import Session
from carrom._ui.storage.widget import StorageWidget
from carrom._ui.turns.controller import Phase
from carrom._values import instance


class App(Root):
    """What `play` returns: a widget, with the `game` on its board and the `physics` in force."""

    _invitation = "invitation.play"
    _has_game = True

    def __init__(self, request: Request, scheduler: Scheduler | None = None) -> None:
        scheduler = scheduler or Scheduler()
        with scheduler.locale.active():
            self._build(request, scheduler)

    def _build(self, request: Request, scheduler: Scheduler) -> None:
        board, storage = CanvasBoard(scheduler, say("board.label")), StorageWidget(scheduler)
        if request.is_in_a_page:
            storage.names = ["settings", "puzzles"]  # and never the saved game
        session = self._session = Session(board, scheduler, storage.storage, request)
        storage.page_id = session.saving.saved.page_id
        panel = Panel(scheduler, is_modal=lambda: session.dialogs.question)
        files = panel.make(FileTransfer, "files", scheduler, label=say("button.open_file"))
        page = self._page = Page(session, panel, board, files)
        page.has_game = self._has_game and not request.is_in_a_page
        board.listen(session.turns)
        panel.refused.subscribe(session.dialogs.warn)
        transfers.listen(page)
        panel.keep(board.sound, "muted", lambda: not session.options.settings.sound)

        def parts() -> list[Widget]:
            board.label, files.label = say("board.label"), say("button.open_file")
            return [
                header(page),
                _board(page),
                _status(page, "status", None),
                _note(page),
                self._side(page),
                bars.action_bar(page),
                bars.tab_bar(page),
                sheets(page),
                overlays.notice(page),
                overlays.question(page),
            ]

        locale = scheduler.locale
        screen = panel.rebuilt("screen", lambda: locale.language, parts, board, files)
        panel.mark(screen, "rtl", lambda: is_right_to_left(locale.language))
        panel.mark(screen, "across", lambda: overlays.north_is_across(session))
        panel.mark(screen, "starting", lambda: session.turns.phase is Phase.WAITING)
        super().__init__(
            panel, screen, *_console(page), _aim(page), _focus(page), storage, *room.presence(page)
        )
        if request.is_in_a_page:
            self.add_class("carrom-in-a-page")
        panel.keep(self._heartbeat, "reloads", lambda: session.scored.outlives_the_page)
        board.extra_parts.append(files)  # until the Game sheet shows it
        panel.refresh()

    @property
    def game(self) -> Game:
        """The game on the board. A shot played on it from a cell is shown."""
        return self._session.navigator.current.game

    @property
    def physics(self) -> Physics:
        """The constants in force. Assign others, and they hold from the next stroke."""
        return self.game.physics

    @physics.setter
    def physics(self, physics: Physics) -> None:
        command = SetPhysics(instance("physics", physics, Physics))
        with self._scheduler.lock:
            self._session.navigator.current.send(command)

    def close(self) -> None:
        """Take the game off the page, and release its widgets."""
        self._session.navigator.close()
        super().close()

    def _side(self, page: Page) -> Widget:
        """What fills the room that a large screen has to spare."""
        if page.session.is_in_a_page:
            return page.panel.box("hidden")
        strokes = page.panel.html("strokes", lambda: stroke_list(page.session))
        return page.panel.box("spare", strokes, page.panel.html("link", lessons_link()))

    def _still(self, banner: Label) -> str:
        # Racks differ by a hair, and a saved notebook should not.
        is_racked = isinstance(self._session.navigator.current.log.step, Rack)
        position = Position.rack(0, self.physics) if is_racked else self.game.position
        shapes = [*plain_pieces(pieces_of(position), self.physics), banner]
        return board_svg(shapes, self.physics, banner.text)

    def _catch_up(self) -> None:
        super()._catch_up()
        self._session.storage.read()
        self._page.board.repaint()
        self._session.turns.settle()


def _status(page: Page, name: str, reader: Seat | None) -> Widget:
    widget = page.panel.make(Status, name, page.panel.scheduler, live=reader is None)
    return page.panel.keep(widget, "content", lambda: status.status(page.session, reader))


def _board(page: Page) -> Widget:
    panel = page.panel
    north = panel.on_demand(
        "north",
        lambda: overlays.north_is_across(page.session),
        # In a box, as an anywidget does not follow the removal of a class.
        lambda: panel.box("", _status(page, "copy", Seat.NORTH)),
    )
    return panel.box(
        "table-top", north, panel.box("frame", page.board, *overlays.over_the_board(page))
    )


def _note(page: Page) -> Widget:
    """That the game is not being saved; or else the streak, or who is in the room."""
    session = page.session

    def read() -> Note:
        call = session.call_from_the_room
        return Note(call, is_error=True) if call else session.navigator.current.note(session)

    note = held_while(lambda: session.turns.phase is Phase.MOVING, read)
    widget = page.panel.html("note one-line", lambda: markup(note().text))
    return page.panel.mark(widget, "error", lambda: note().is_error)


def _console(page: Page) -> list[Widget]:
    """What the bots from a cell have printed, and their errors."""
    session, panel = page.session, page.panel

    def text() -> str:
        return "\n".join(bot.printed.strip("\n") for bot in session.own_bots.values()).strip("\n")

    if not session.own_bots:
        return []
    return [panel.when(text, panel.html("code console", lambda: f"<pre>{escape(text())}</pre>"))]


def _aim(page: Page) -> Widget:
    widget = page.panel.make(Status, "unseen", page.panel.scheduler)
    return page.panel.keep(
        widget, "content", lambda: {"headline": status.aim(page.session), "entries": []}
    )


def _focus(page: Page) -> Widget:
    dialogs, panel = page.session.dialogs, page.panel

    def layer() -> str:
        if dialogs.question:
            return "question"
        return page.sheet.value if page.sheet else ""

    focus = panel.make(Focus, "unseen", panel.scheduler)
    focus.on("escape", lambda _: page.escape())
    panel.keep(focus, "notice", lambda: dialogs.notice.text if dialogs.notice else "")
    return panel.keep(focus, "layer", layer)
