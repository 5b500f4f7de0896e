"""The Game drawer: rules, seats, undo, replay, files, the score card and the streaks."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from html import escape

import ipywidgets

from carrom._bot.bot import LEVELS
from carrom._equipment.seat import SEATS, Seat
from carrom._game.record import PERSON
from carrom._game.state import Team
from carrom._game.steps import Play
from carrom._json import MOST_BYTES
from carrom._ui.board.surface import Surface
from carrom._ui.flow.table import Phase
from carrom._ui.host import files
from carrom._ui.host.activities import Replay
from carrom._ui.host.host import Host
from carrom._ui.page import words
from carrom._ui.page.drawers import setting
from carrom._ui.page.links import Porter
from carrom._ui.page.parts import Panel, box, then_focus
from carrom.rules import CASUAL, ICF, STRICT

_RULES = {
    CASUAL: "Casual",
    STRICT: "Strict",
    STRICT.replace(target=29): "Strict, to 29",
    ICF: "ICF tournament",
}
_SITTERS = {PERSON: "A person"} | {level: level.title() for level in LEVELS}
_BREAKERS = {"me": "Me", "opponent": "The opponent", "toss": "A toss"}


def game_drawer(panel: Panel, host: Host, surface: Surface, porter: Porter) -> ipywidgets.Widget:
    def is_doubles() -> bool:
        return host.setup.is_doubles

    def set_doubles(doubles: bool) -> None:
        host.new_game(host.setup.doubles() if doubles else host.setup.singles())

    def sitter(seat: Seat) -> ipywidgets.Widget:
        choice = panel.choice(
            seat.value.title(),
            _SITTERS,
            lambda: host.setup.seats.get(seat, PERSON),
            lambda who: host.new_game(host.setup.seating(seat, who)),
        )
        return panel.when(is_doubles, choice)

    undo = panel.keep(
        panel.button("Undo", host.undo), "disabled", lambda: not (host.is_playing and host.can_undo)
    )
    replay = then_focus(surface, lambda: host.begin(Replay(host.game, host.begin)))
    again = panel.keep(panel.button("Replay", replay), "disabled", lambda: not host.game.history)
    return box(
        "drawer",
        box("row", panel.button("New game", host.new_game), undo, again),
        panel.choice(
            "Rules",
            _RULES,
            lambda: host.setup.rules,
            lambda rules: host.new_game(replace(host.setup, rules=rules)),
        ),
        setting(panel, host, "First break", "breaker", _BREAKERS),
        panel.choice("Sides", {False: "Singles", True: "Doubles"}, is_doubles, set_doubles),
        *map(sitter, SEATS),
        panel.html("table", lambda: _score_card(host)),
        panel.html(
            "table", panel.unless(lambda: host.table.phase is Phase.MOVING, lambda: _streaks(host))
        ),
        _files(panel, host, porter),
    )


def _table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    head = "".join(f"<th scope='col'><bdi>{escape(text)}</bdi></th>" for text in heads)
    body = "".join(
        f"<tr><th scope='row'>{name}</th>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"
        for name, *cells in rows
    )
    return f"<table><tr>{head}</tr>{body}</table>" if body else ""


def _score_card(host: Host) -> str:
    if host.table.shown.rules is None:
        return ""
    rows = []
    for step in host.table.shown_steps:
        if isinstance(step, Play) and (state := step.state).board_winner:
            game = f"Game {len(state.games) + 1}, board" if state.games else "Board"
            points = [
                state.results[-1].points if team is state.board_winner else "–" for team in Team
            ]
            rows.append([f"{game} {state.board_number}", *points])
    return _table(["Score card", *(words.team_name(host, team) for team in Team)], rows)


def _streaks(host: Host) -> str:
    rows = [(level.title(), *host.streaks.value.against(level)) for level in LEVELS]
    return _table(["Boards in a row", "Now", "Best"], rows)


def _files(panel: Panel, host: Host, porter: Porter) -> ipywidgets.Widget:
    def too_big(name: str, size: float) -> None:
        files.refuse(host, name, f"it is {size:,.0f} bytes long, and the limit is {MOST_BYTES:,}")

    porter.hear("file", lambda file: files.open_file(host, file.text("name"), file.binary()))
    porter.hear("too big", lambda file: too_big(file.text("name"), file.number("size", 0, 1e18)))
    porter.hear(
        "unreadable",
        lambda file: files.refuse(host, file.text("name"), "the browser cannot read it"),
    )
    saves = box(
        "row",
        panel.button(
            "Save the game",
            lambda: porter.tell("save", name="carrom-game.json", text=host.game.to_json()),
        ),
        panel.button(
            "Save my progress",
            lambda: porter.tell(
                "save", name="carrom-progress.json", text=files.progress_text(host)
            ),
        ),
    )
    return box("stack", saves, porter)
