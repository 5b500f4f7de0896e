"""The part of the New game sheet that chooses a board."""

from dataclasses import replace

import ipywidgets

from carrom._engine.stroke import Stroke
from carrom._equipment.physics import BOARDS, RANGES, STANDARD, Physics, alterations, board_name
from carrom._text import say
from carrom._ui.page.page import Page
from carrom._ui.page.panel import Widget
from carrom.links._format import BadLink, from_link

_TYPED = ("friction", "coin_restitution", "cushion_restitution", "coin_grip", "cushion_grip")


def board_choice(page: Page) -> list[Widget]:
    panel, dialogs = page.panel, page.session.dialogs

    def name() -> str:
        return "own" if page.is_own_board else board_name(page.draft.board)

    def use(board: Physics) -> None:
        page.draft = replace(page.draft, board=board)
        dialogs.dismiss()

    def choose(chosen: str) -> None:
        page.is_own_board, asked = chosen == "own", page.session.navigator.physics
        use(BOARDS.get(chosen, page.draft.board if asked == STANDARD else asked))

    def field(constant: str) -> Widget:
        def write(value: float) -> None:
            try:
                use(page.draft.board.replace(**{constant: value}))
            except ValueError:
                low, high, _ = RANGES[constant]
                key = "boards.impossible" if low <= value <= high else "boards.out_of_range"
                dialogs.warn(say(key, low=low, high=high))

        label = say(f"constant.{constant}")
        return panel.number(label, "unsigned", lambda: getattr(page.draft.board, constant), write)

    def paste(link: str) -> None:
        try:
            shared = from_link(link)
        except BadLink as error:
            dialogs.warn(error.plainly)
            return
        if isinstance(shared, Physics | Stroke):
            use(shared if isinstance(shared, Physics) else shared.physics)
        else:
            dialogs.warn(say("boards.not_in_link"))

    def others() -> str:
        rest = {n: it for n, it in alterations(page.draft.board).items() if n not in _TYPED}
        listed = ", ".join(f"{name}={it:g}" for name, it in rest.items())
        return listed and f"{say('board.altered')} <code>{listed}</code>"

    def own() -> Widget:
        link = panel.make(
            ipywidgets.Text, "", description=say("boards.link"), continuous_update=False
        )
        return panel.box(
            "stack constants",
            *map(field, _TYPED),
            panel.html("quiet", others),
            panel.control(link, lambda: "", paste),
        )

    names = {each: say(f"boards.name.{each}") for each in (*BOARDS, "own")}
    return [
        panel.choice(say("boards.label"), names, name, choose),
        panel.on_demand("stack", lambda: name() == "own", own),
    ]
