"""The controls that are always at hand: aiming, skipping, notices, the opponent, a new board."""

import ipywidgets

from carrom._bot.bot import LEVELS
from carrom._equipment.seat import Seat
from carrom._game.record import PERSON
from carrom._ui.board.surface import Surface
from carrom._ui.flow.table import Phase
from carrom._ui.host.host import Host
from carrom._ui.page import words
from carrom._ui.page.parts import Panel, box, paragraphs

_OTHER = "other"
OPPONENTS = {level: level.title() for level in LEVELS} | {PERSON: "A friend here"}


def aim_row(panel: Panel, host: Host, surface: Surface) -> ipywidgets.Widget:
    """Fine aim for "aim, then shoot"; during a stroke, a way to skip it."""
    table = host.table

    def nudger(label: str, name: str, degrees: float = 0, power: float = 0) -> ipywidgets.Button:
        button = panel.button(label, lambda: table.nudge(degrees, power), "nudge")
        button.tooltip = name
        return button

    def skip() -> None:
        table.skip()
        surface.focus()

    nudges = box(
        "row",
        nudger("↶ 0.1°", "Aim 0.1° to the left", degrees=0.1),
        nudger("↷ 0.1°", "Aim 0.1° to the right", degrees=-0.1),
        nudger("Softer", "2% less power", power=-0.02),
        nudger("Harder", "2% more power", power=0.02),
        panel.button("Shoot", table.fire, "primary"),
    )
    return box(
        "actions",
        panel.when(
            lambda: table.hand and (table.manner.aim_then_shoot or table.hand.aim.taken), nudges
        ),
        panel.when(lambda: table.phase is Phase.MOVING, panel.button("Skip", skip)),
        panel.when(
            lambda: table.phase is Phase.STUCK, panel.button("Ask the bot again", table.settle)
        ),
    )


def notice(panel: Panel, host: Host) -> ipywidgets.Widget:
    notices = host.notices

    def action() -> str:
        return (
            notices.waiting[-1].action[0] if notices.waiting and notices.waiting[-1].action else ""
        )

    def text() -> str:
        return f'<div role="alert">{paragraphs(n.text for n in notices.waiting[-1:])}</div>'

    buttons = box(
        "row",
        panel.when(action, panel.button(action, lambda: notices.dismiss(act=True))),
        panel.button("OK", notices.dismiss),
    )
    return panel.when(lambda: notices.waiting, box("notice", panel.html("text", text), buttons))


def game_row(panel: Panel, host: Host) -> ipywidgets.Widget:
    def current() -> str:
        seats = host.setup.seats
        plain = len(seats) == 2 and seats[Seat.SOUTH] == PERSON and not host.setup.is_custom
        return str(seats[Seat.NORTH]) if plain else _OTHER

    def options() -> tuple[tuple[str, str], ...]:
        other = {_OTHER: "Doubles" if len(host.setup.seats) == 4 else "As set in the cell"}
        listed = OPPONENTS | other if current() == _OTHER else OPPONENTS
        return tuple((text, who) for who, text in listed.items())

    opponent = panel.keep(ipywidgets.Dropdown(description="Opponent"), "options", options)
    panel.control(opponent, current, lambda who: host.new_game(host.setup.against(who)))

    standing = ""

    def streak() -> str:
        nonlocal standing
        if host.table.phase is not Phase.MOVING:  # it would give away how the stroke ends
            standing = paragraphs([words.streak(host)])
        return standing

    back = panel.when(
        lambda: host.unsaved and host.shelf.text("game"),
        panel.button("Back to the saved game", host.resume),
    )
    row = box("row", opponent, panel.button("New board", host.new_board))
    return panel.when(
        lambda: host.is_playing, box("stack", row, panel.html("streak", streak), back)
    )
