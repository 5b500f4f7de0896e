"""The way from a lab to a game with its constants."""

from collections.abc import Callable

from carrom._equipment.physics import Physics
from carrom._game.game import Game
from carrom._play import play
from carrom._ui.page.panel import Panel, Widget
from carrom._ui.session.request import IN_A_PAGE
from carrom.links import to_link

_LABEL = "Play a game on this board"


def game_on(
    panel: Panel, board: Callable[[], Physics | None], place: Widget | None = None
) -> Widget:
    """A lesson's page points a link at its own game. A notebook has none, so one opens in `place`.

    Without a `place`, that is beneath the button.
    """
    if IN_A_PAGE.get():

        def link() -> str:
            if (physics := board()) is None:
                return ""
            attributes = f'class="carrom-to-game" href="{to_link(physics)}" target="_blank"'
            return f"<p><a {attributes}>{_LABEL}</a></p>"

        return panel.html("text", link)

    holder = place or panel.box("game-on")

    def start() -> None:
        old, holder.children = holder.children, [play(game=Game(physics=board() or Physics()))]
        for game in old:
            game.close()

    button = panel.when(board, panel.button(_LABEL, start, "nudge"))
    return button if place else panel.box("stack", button, holder)
