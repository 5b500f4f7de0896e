"""What lies over the board: first-time hints, altered physics, questions, and a board's end."""

from html import escape

import ipywidgets

from carrom._equipment.physics import STANDARD, alterations
from carrom._equipment.seat import Seat
from carrom._ui.board.surface import Surface
from carrom._ui.flow.table import Phase
from carrom._ui.host.host import Host
from carrom._ui.page import words
from carrom._ui.page.parts import Panel, box, paragraphs, then_focus


def overlays(panel: Panel, host: Host, surface: Surface) -> list[ipywidgets.Widget]:
    return [
        panel.html("hints", lambda: _hints(host)),
        _altered(panel, host),
        _ending(panel, host, surface),
        _question(panel, host, surface),
    ]


def _titled(title: str, lines: list[str]) -> str:
    return f"<strong>{escape(title)}</strong>{paragraphs(lines)}"


def _hints(host: Host) -> str:
    table, settings = host.table, host.settings
    if table.hand is None or table.side is not Seat.SOUTH or not host.is_playing:
        return ""
    place = '<div class="carrom-hint carrom-place">← Slide the striker along its line →</div>'
    pull = '<div class="carrom-hint carrom-pull">Drag back anywhere, let go to shoot<i></i></div>'
    return place * (not settings.has_placed) + pull * (not settings.has_shot)


def _altered(panel: Panel, host: Host) -> ipywidgets.Widget:
    def text() -> str:
        changed = alterations(host.table.game.physics)
        listed = ", ".join(f"{name.replace('_', ' ')} {value:g}" for name, value in changed.items())
        return f'<span title="{listed}"><b>Altered physics:</b> {listed}</span>'

    reset = panel.button("Reset", lambda: host.set_physics(STANDARD))
    return panel.when(
        lambda: host.table.game.physics != STANDARD, box("chip", panel.html("text", text), reset)
    )


def _ending(panel: Panel, host: Host, surface: Surface) -> ipywidgets.Widget:
    def is_over() -> bool:
        return host.is_playing and host.table.phase is Phase.OVER and not host.notices.question

    def people_won() -> bool:
        state = host.table.shown
        return any(state.seating.team(seat) is state.board_winner for seat in host.setup.people)

    def text() -> str:
        if not is_over():
            return ""
        stars = "★ ★ ★" if host.table.shown.winner else "★"
        crown = f'<div class="carrom-stars" aria-hidden="true">{stars}</div>' * people_won()
        return crown + _titled(words.headline(host), words.ending(host)[0])

    was_moving = False

    def chime() -> None:
        nonlocal was_moving
        if was_moving and is_over():
            surface.speaker.tell("play", sounds=[(0, "won" if people_won() else "lost", 1)])
        was_moving = host.table.phase is Phase.MOVING

    panel.on_refresh(chime)
    onward = then_focus(surface, host.new_board)
    button = panel.button(lambda: words.ending(host)[1] if is_over() else "", onward, "primary")
    return panel.when(is_over, box("dialog ending", panel.html("text", text), button))


def _question(panel: Panel, host: Host, surface: Surface) -> ipywidgets.Widget:
    notices = host.notices

    def text() -> str:
        asked = notices.question
        return f'<div role="alert">{_titled(asked.title, [asked.text])}</div>' if asked else ""

    stay = panel.button(
        "Keep playing", then_focus(surface, lambda: notices.answer(False)), "primary"
    )
    leave = panel.button(
        lambda: f"Yes, {notices.question.yes[0].lower()}" if notices.question else "",
        then_focus(surface, lambda: notices.answer(True)),
    )
    dialog = panel.when(
        lambda: notices.question, box("dialog", panel.html("text", text), box("row", stay, leave))
    )
    seen = None

    def take_focus() -> None:
        nonlocal seen
        if notices.question not in (None, seen):
            stay.focus()
        seen = notices.question

    panel.on_refresh(take_focus)
    return dialog
