"""The controls that are always at hand: aiming, skipping, notices, the opponent, a new board."""

import ipywidgets

from carrom._bot.bot import LEVELS
from carrom._equipment.seat import Seat
from carrom._game.record import PERSON
from carrom._ui.board.surface import Surface
from carrom._ui.flow.table import Phase
from carrom._ui.host.host import Host
from carrom._ui.page import words
from carrom._ui.page.parts import Panel, box, paragraphs, then_focus

_OTHER = "other"
OPPONENTS = {level: level.title() for level in LEVELS} | {PERSON: "A friend here"}


def aim_row(panel: Panel, host: Host, surface: Surface) -> ipywidgets.Widget:
    """Fine aim for "aim, then shoot"; during a stroke, a way to skip it."""
    table = host.table

    def nudger(label: str, name: str, degrees: float = 0, power: float = 0) -> ipywidgets.Button:
        button = panel.button(
            label, lambda: table.person.nudge(degrees, power) if table.person else None, "nudge"
        )
        button.tooltip = name
        return button

    def nudges() -> ipywidgets.Widget:
        return box(
            "row",
            nudger("↶ 0.1°", "Aim 0.1° to the left", degrees=0.1),
            nudger("↷ 0.1°", "Aim 0.1° to the right", degrees=-0.1),
            nudger("Softer", "2% less power", power=-0.02),
            nudger("Harder", "2% more power", power=0.02),
            panel.button("Shoot", lambda: table.person.fire() if table.person else None, "primary"),
        )

    def turn_rack(degrees: float) -> None:
        with table.acting() as game:
            game.turn_rack(degrees)

    def may_turn_rack() -> bool:
        return table.hand is not None and table.game._may_turn_rack and not table.hand.aim.taken

    def rack() -> ipywidgets.Widget:
        return box(
            "row",
            panel.button("↶ Turn the rack", lambda: turn_rack(5)),
            panel.button("Turn the rack ↷", lambda: turn_rack(-5)),
        )

    def placing() -> ipywidgets.Widget:
        return box(
            "row",
            panel.html("text", lambda: "Drag a ringed coin within the outer circle."),
            panel.button("Done", table.finish_placing, "primary firm"),
        )

    return box(
        "actions",
        panel.on_demand(may_turn_rack, rack),
        panel.on_demand(lambda: table.phase is Phase.PLACING, placing),
        panel.on_demand(
            lambda: table.hand and (table.manner.aim_then_shoot or table.hand.aim.taken), nudges
        ),
        panel.when(
            lambda: table.phase is Phase.MOVING,
            panel.button("Skip", then_focus(surface, table.skip)),
        ),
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
    return box("notice", panel.html("text", text), buttons)


def game_row(panel: Panel, host: Host) -> ipywidgets.Widget:
    def current() -> str:
        seats = host.setup.seats
        plain = (
            not host.setup.is_doubles and seats[Seat.SOUTH] == PERSON and not host.setup.is_custom
        )
        return str(seats[Seat.NORTH]) if plain else _OTHER

    opponent = panel.choice(
        "Opponent",
        OPPONENTS,
        current,
        lambda who: host.new_game(host.setup.against(who)),
        other=lambda: "Doubles" if host.setup.is_doubles else "Custom",
    )
    streak = panel.unless(
        lambda: host.table.phase is Phase.MOVING, lambda: paragraphs([words.streak(host)])
    )
    back = panel.when(
        lambda: host.unsaved and host.shelf.text("game"),
        panel.button("Back to the saved game", host.resume),
    )
    row = box("row", opponent, panel.button("New board", host.new_board))
    return panel.when(
        lambda: host.is_playing, box("stack", row, panel.html("streak", streak), back)
    )
