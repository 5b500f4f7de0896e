"""The part of the New game sheet that chooses a board."""

from html import escape

import ipywidgets

from carrom._equipment.physics import BOARDS, alterations
from carrom._text import say
from carrom._ui.page.board_draft import TYPED, in_words
from carrom._ui.page.page import Page
from carrom._ui.page.panel import Widget


def board_choice(page: Page) -> list[Widget]:
    panel, draft = page.panel, page.board_draft

    def field(constant: str) -> Widget:
        # It reports every key, as a phone may leave it in focus when Start is tapped.
        made = panel.make(
            ipywidgets.Text, "number unsigned", description=say(f"constant.{constant}")
        )
        return panel.control(
            made, lambda: draft.text(constant), lambda text: draft.type(constant, text)
        )

    def others() -> str:
        rest = {n: it for n, it in alterations(draft.untyped).items() if n not in TYPED}
        return escape(in_words(rest))

    def own() -> Widget:
        link = panel.make(ipywidgets.Text, "", description=say("boards.link"))
        return panel.box(
            "stack constants",
            *map(field, TYPED),
            panel.html("quiet", others),
            panel.control(link, lambda: draft.link, draft.paste),
        )

    names = {each: say(f"boards.name.{each}") for each in (*BOARDS, "own")}
    return [
        panel.choice(
            say("boards.label"),
            names,
            lambda: draft.name,
            lambda name: draft.choose(name, page.session.navigator.physics),
        ),
        panel.on_demand("stack", lambda: draft.name == "own", own),
    ]
