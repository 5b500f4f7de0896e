"""The Coach drawer, and where its advice shows."""

from collections.abc import Callable

import ipywidgets

from carrom._ui.board.surface import Surface
from carrom._ui.host.adviser import Adviser
from carrom._ui.page.parts import Panel, box, paragraphs, then_focus

_ABOUT = "A hint or a shot map takes this board out of your streak. A review does not."


def coach_drawer(panel: Panel, adviser: Adviser, surface: Surface) -> ipywidgets.Widget:
    def service(
        label: str, ask: Callable[[], None], possible: Callable[[], bool]
    ) -> ipywidgets.Widget:
        button = panel.button(label, then_focus(surface, ask))
        return panel.keep(button, "disabled", lambda: not possible())

    services = box(
        "row",
        service("Hint", adviser.hint, lambda: adviser.can_hint),
        service("Shot map", adviser.shot_map, lambda: adviser.can_hint),
        service("Review", adviser.review, lambda: adviser.reviewable is not None),
    )
    return box("drawer", services, panel.html("streak", lambda: _ABOUT))


def advice(panel: Panel, adviser: Adviser, surface: Surface) -> ipywidgets.Widget:
    def setter(number: int) -> ipywidgets.Widget:
        def label() -> str:
            return "".join(label for label, _ in adviser.advice.shots[number : number + 1])

        click = then_focus(surface, lambda: adviser.set_up(number))
        return panel.when(label, panel.button(label, click))

    def text() -> str:
        return f'<div role="alert">{paragraphs(adviser.advice.lines)}</div>{adviser.advice.picture}'

    return box("stack", panel.html("advice", text), box("row", setter(0), setter(1)))
