"""The game as one widget."""

from collections.abc import Mapping
from typing import Any

import ipywidgets

from carrom._equipment.physics import Physics
from carrom._equipment.seat import Seat
from carrom._game.game import Game
from carrom._ui.board.surface import Surface
from carrom._ui.host.host import Host
from carrom._ui.keeping.storage import Storage
from carrom._ui.page import controls, drawers, words
from carrom._ui.page.links import Lifeline, Status
from carrom._ui.page.overlays import overlays
from carrom._ui.page.parts import Panel, box, classed
from carrom._ui.page.scoreboard import scoreboard
from carrom._ui.plumbing.lifetime import close_on_rerun, close_parts, parts_of
from carrom._ui.plumbing.runner import Runner
from carrom._values import instance

_BOARD_LABEL = (
    "Carrom board. Left and right arrows place the striker, A and D aim, "
    "up and down arrows set the power, and Enter shoots."
)


class App(ipywidgets.Box):
    """What `play` returns: a widget, with the `game` on its board and the `physics` in force."""

    def __init__(
        self, physics: Physics, asked: Mapping[str, Any], choices: Mapping[str, Any]
    ) -> None:
        runner = self._runner = Runner()
        surface = self._surface = Surface(runner, _BOARD_LABEL)
        host = self._host = Host(surface, runner, physics, asked, choices)
        panel = Panel(runner)
        self._storage = Storage(runner, host.shelf)
        surface.listen(host.table)
        panel.keep(surface.speaker, "muted", lambda: not host.settings.sound)

        lifeline = classed(Lifeline(runner), "dialog lifeline")
        lifeline.hear("ping", lambda _: lifeline.tell("pong"))
        lifeline.hear("back", lambda _: self._catch_up())
        table = box(
            "table-top",
            panel.when(self._north_is_across, self._status(panel, "north", live=False)),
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
            controls.notice(panel, host),
            controls.game_row(panel, host),
            drawers.drawers(
                panel,
                {
                    "Game": drawers.game_drawer(panel, host),
                    "Settings": drawers.settings_drawer(panel, host),
                    "Help": drawers.help_drawer(panel, host),
                },
            ),
        )
        super().__init__([box("layout", table, side), self._storage])
        self.add_class("carrom")
        host.on_change = panel.refresh
        panel.refresh()
        close_on_rerun(self)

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
        if self.comm is not None:
            self._runner.close()
            self._host.table.leave()
            super().close()
            close_parts(self)

    def __repr__(self) -> str:
        return "<A carrom board: run this cell to play>"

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
