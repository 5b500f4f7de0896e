"""The game as one widget."""

import ipywidgets

from carrom._equipment.physics import Physics
from carrom._equipment.seat import Seat
from carrom._game.game import Game
from carrom._game.steps import Rack
from carrom._picture.pieces import plain_pieces
from carrom._picture.shapes import Shape
from carrom._position.position import Position, pieces_of
from carrom._ui.board.surface import Surface
from carrom._ui.host.adviser import Adviser
from carrom._ui.host.host import Host
from carrom._ui.host.request import Request
from carrom._ui.keeping.storage import Storage
from carrom._ui.page import activities, coaching, controls, drawers, words
from carrom._ui.page.game_drawer import game_drawer
from carrom._ui.page.links import Lifeline, Porter, Status
from carrom._ui.page.overlays import overlays
from carrom._ui.page.parts import Panel, box, classed
from carrom._ui.page.root import Root
from carrom._ui.page.scoreboard import scoreboard
from carrom._ui.plumbing.lifetime import parts_of
from carrom._ui.plumbing.runner import Runner
from carrom._values import instance

_BOARD_LABEL = (
    "Carrom board. Left and right arrows place the striker, A and D aim, "
    "up and down arrows set the power, and Enter shoots."
)


class App(Root):
    """What `play` returns: a widget, with the `game` on its board and the `physics` in force."""

    _invitation = "run this cell to play"

    def __init__(self, request: Request) -> None:
        runner = self._runner = Runner()
        surface = self._surface = Surface(runner, _BOARD_LABEL)
        host = self._host = Host(surface, runner, request)
        panel, adviser = Panel(runner), Adviser(host, runner)
        porter = classed(Porter(runner), "porter")
        self._storage = Storage(runner, host.shelf)
        self._unseen = [porter]  # until the Game drawer shows it
        surface.listen(host.table)
        panel.keep(surface.speaker, "muted", lambda: not host.settings.sound)

        lifeline = classed(Lifeline(runner), "dialog lifeline")
        lifeline.hear("ping", lambda _: lifeline.tell("pong"))
        lifeline.hear("back", lambda _: self._catch_up())
        table = box(
            "table-top",
            # In a box, as an anywidget does not follow changes to its classes.
            panel.when(
                self._north_is_across, box("north", self._status(panel, "copy", live=False))
            ),
            box("frame", surface, *overlays(panel, host, surface), lifeline),
        )
        side = box(
            "side",
            panel.when(
                lambda: host.table.shown.rules, panel.html("scoreboard", lambda: scoreboard(host))
            ),
            self._status(panel, "status", live=True),
            controls.aim_row(panel, host, surface),
            panel.keep(classed(Status(runner), "unseen"), "detail", lambda: words.aim(host)),
            panel.on_demand(lambda: host.notices.waiting, lambda: controls.notice(panel, host)),
            panel.on_demand(
                lambda: adviser.advice.lines, lambda: coaching.advice(panel, adviser, surface)
            ),
            *self._extra_controls(panel),
            controls.game_row(panel, host),
            panel.on_demand(
                lambda: host.activity, lambda: activities.activity_controls(panel, host, porter)
            ),
            drawers.drawers(
                panel,
                {
                    "Game": lambda: game_drawer(panel, host, surface, porter),
                    "Practice": lambda: activities.practice_drawer(panel, host, surface),
                    "Coach": lambda: coaching.coach_drawer(panel, adviser, surface),
                    "Settings": lambda: drawers.settings_drawer(panel, host),
                    "Help": lambda: drawers.help_drawer(panel, host),
                },
            ),
        )
        super().__init__(runner, box("layout", table, side), self._storage)
        host.on_change = panel.refresh
        panel.refresh()

    @property
    def game(self) -> Game:
        """The game on the board. A shot played on it from a cell is shown."""
        return self._host.table.game

    @property
    def physics(self) -> Physics:
        """The constants in force. Assign others, and they hold from the next stroke."""
        return self.game.physics

    @physics.setter
    def physics(self, physics: Physics) -> None:
        with self._runner.lock:
            self._host.set_physics(instance("physics", physics, Physics))

    def close(self) -> None:
        """Take the game off the page, and release its widgets."""
        self._host.close()
        super().close()

    def _still(self) -> tuple[list[Shape], Physics]:
        # Racks differ by a hair, and a saved notebook should not.
        racked = isinstance(self.game._steps[-1], Rack)
        position = Position.rack(0, self.physics) if racked else self.game.position
        return plain_pieces(pieces_of(position), self.physics), self.physics

    def _extra_controls(self, panel: Panel) -> list[ipywidgets.Widget]:
        return []

    def _status(self, panel: Panel, name: str, live: bool) -> Status:
        status: Status = classed(Status(self._runner, live=live), name)
        panel.keep(status, "headline", lambda: words.headline(self._host))
        panel.keep(status, "detail", lambda: words.last_ruling(self._host))
        return status

    def _north_is_across(self) -> bool:
        host = self._host
        friends = {Seat.SOUTH, Seat.NORTH} <= {*host.setup.people}
        return friends and host.is_playing and host.settings.seating == "face"

    def _catch_up(self) -> None:
        """The connection is back, and anything sent meanwhile may have been lost."""
        for part in parts_of(self):
            part.send_state([key for key in part.keys if key == "_dom_classes" or key[0] != "_"])
        self._storage.tell("read")
        self._surface.repaint()
        self._host.table.settle()
