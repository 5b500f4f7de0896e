"""The drawers, which are one tap away, and the two plainest: Settings and Help."""

import os
from collections.abc import Callable, Mapping
from html import escape

import ipywidgets

from carrom._equipment.seat import SEATS, Seat
from carrom._ui.host.host import Host
from carrom._ui.keeping.documents import LONGEST_NAME
from carrom._ui.page import folds
from carrom._ui.page.parts import Panel, box


def drawers(
    panel: Panel, contents: Mapping[str, Callable[[], ipywidgets.Widget]]
) -> ipywidgets.Widget:
    """A row of buttons, each of which opens its drawer and closes the others."""
    opened = ""

    def toggle(name: str) -> None:
        nonlocal opened
        opened = "" if opened == name else name
        panel.refresh()

    def handle(name: str) -> ipywidgets.Button:
        return panel.button(
            lambda: f"{name} {'▴' if opened == name else '▾'}", lambda: toggle(name), "tab"
        )

    def drawer(name: str) -> ipywidgets.Widget:
        return panel.on_demand(lambda: opened == name, contents[name])

    url = os.environ.get("CARROM_LESSONS_URL")
    link = (
        f'<a href="{escape(url)}">Lessons: the geometry behind the game&nbsp;→</a>' if url else ""
    )
    tabs = box("row tabs", *map(handle, contents))
    return box("stack", tabs, *map(drawer, contents), panel.html("link", lambda: link))


def setting(
    panel: Panel, host: Host, label: str, name: str, options: Mapping[str, str] | None = None
) -> ipywidgets.Widget:
    def read() -> bool:
        return getattr(host.settings, name)  # type: ignore[no-any-return]

    def write(value: object) -> None:
        host.choose(**{name: value})

    return (
        panel.choice(label, options, read, write) if options else panel.switch(label, read, write)
    )


def settings_drawer(panel: Panel, host: Host) -> ipywidgets.Widget:
    def with_friends() -> bool:
        return len(host.setup.people) > 1

    def name(seat: Seat) -> ipywidgets.Widget:
        index = SEATS.index(seat)

        def rename(text: str) -> None:
            host.choose(
                names=tuple(
                    text if n == index else old for n, old in enumerate(host.settings.names)
                )
            )

        field = ipywidgets.Text(
            description=f"{seat.value.title()}’s name",
            continuous_update=False,
            placeholder=f"Up to {LONGEST_NAME} letters",
        )
        panel.control(field, lambda: host.settings.names[index], rename)
        return panel.when(lambda: with_friends() and seat in host.setup.people, field)

    seatings = {"face": "Face to face", "side": "Side by side"}
    return box(
        "drawer",
        setting(panel, host, "Sound", "sound"),
        setting(panel, host, "Aim, then shoot with a button", "aim_then_shoot"),
        setting(
            panel, host, "Aim guide", "guide", {"full": "Full", "short": "Short", "off": "Off"}
        ),
        setting(
            panel, host, "Bot’s pace", "pace", {"slow": "Slow", "normal": "Normal", "fast": "Fast"}
        ),
        panel.when(with_friends, setting(panel, host, "We sit", "seating", seatings)),
        *map(name, SEATS),
    )


def help_drawer(panel: Panel, host: Host) -> ipywidgets.Widget:
    rules = panel.html("folds", lambda: folds.rules_in_force(host.setup.rules))
    return box(
        "drawer",
        panel.html("folds", lambda: folds.HOW_TO_PLAY),
        rules,
        panel.html("folds", lambda: folds.READING),
    )
