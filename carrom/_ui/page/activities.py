"""The controls for practice, puzzles and replays."""

from collections.abc import Callable
from html import escape
from itertools import pairwise

import ipywidgets

from carrom._equipment.physics import Physics
from carrom._equipment.seat import SEATS, Seat
from carrom._game import placing
from carrom._picture.pieces import Kind
from carrom._position.position import Position, coins_of, kinds_of, position_of
from carrom._position.room import misfit
from carrom._ui.board.surface import Surface
from carrom._ui.host.activities import SCATTERED, Practice, Puzzling, Replay
from carrom._ui.host.host import Host
from carrom._ui.page.links import Porter
from carrom._ui.page.parts import Panel, box, then_focus
from carrom.puzzles import PUZZLES, Puzzle

_SLOW_MOTION = 0.25


def practice_drawer(panel: Panel, host: Host, surface: Surface) -> ipywidgets.Widget:
    def puzzle(number: int, puzzle: Puzzle) -> ipywidgets.Button:
        def label() -> str:
            return f"{number}. {puzzle.title}{' ✓' * (puzzle.title in host.puzzles.value.solved)}"

        return panel.button(label, then_focus(surface, lambda: host.begin_puzzle(puzzle)), "nudge")

    def progress() -> str:
        solved = sum(puzzle.title in host.puzzles.value.solved for puzzle in PUZZLES)
        return f"<b>Puzzles</b>: {solved} of {len(PUZZLES)} solved"

    def practise() -> None:
        host.begin(Practice.on(SCATTERED, host.physics))

    return box(
        "drawer",
        panel.button("Practise alone", then_focus(surface, practise)),
        panel.html("text", progress),
        box("row", *(puzzle(n, p) for n, p in enumerate(PUZZLES, start=1))),
    )


def activity_controls(panel: Panel, host: Host, porter: Porter) -> ipywidgets.Widget:
    def during(kind: type, controls: ipywidgets.Widget) -> ipywidgets.Widget:
        return panel.when(lambda: isinstance(host.activity, kind), controls)

    return box(
        "stack",
        during(Practice, _practice(panel, host, porter)),
        during(Puzzling, _puzzle(panel, host)),
        during(Replay, _replay(panel, host)),
        panel.button("Back to the game", host.back_to_game, "back"),
    )


def as_python(position: Position, physics: Physics) -> str:
    """The position as code, with as few digits as leave the coins clear of one another."""
    for digits in (3, 4, 6):
        short = position_of(kinds_of(position), coins_of(position).round(digits) + 0.0)
        if not misfit(short, physics):
            return repr(short)
    return repr(position)


def _practice(panel: Panel, host: Host, porter: Porter) -> ipywidgets.Widget:
    table, copied = host.table, -1

    def arrange(position: Callable[[], Position]) -> None:
        try:
            with table.acting() as game:
                game.position = position()
        except ValueError as error:
            host.notices.say(f"{str(error).capitalize()}.")

    def adder(kind: Kind) -> ipywidgets.Button:
        def add() -> None:
            arrange(lambda: placing.added(table.game.position, kind, table.game.physics))

        button = panel.button(f"+ {kind.title()}", add, "nudge")
        return panel.keep(
            button, "disabled", lambda: kind == "queen" and table.game.position.queen is not None
        )

    def sit(seat: Seat) -> None:
        with table.acting() as game:
            game.seat = seat

    def forecast(wanted: bool) -> None:
        table.mode.forecast = wanted
        table.show_hand()

    def code() -> str:
        return as_python(table.game.position, table.game.physics)

    def copy() -> None:
        nonlocal copied
        copied = table.turn
        porter.tell("copy", text=code())
        panel.refresh()

    retry = panel.keep(panel.button("Retry", host.undo), "disabled", lambda: not host.can_undo)
    rack = panel.button(
        "Rack", lambda: arrange(lambda: Position.rack(physics=table.game.physics)), "nudge"
    )
    return box(
        "stack",
        box("row", retry, panel.button("Copy as Python", copy)),
        panel.when(
            lambda: copied == table.turn,
            panel.html(
                "code", lambda: f"<pre>{escape(code())}</pre>" if copied == table.turn else ""
            ),
        ),
        box(
            "row editing",
            adder("white"),
            adder("black"),
            adder("queen"),
            rack,
            panel.button("Clear", lambda: arrange(Position), "nudge"),
        ),
        panel.choice(
            "Shoot from", {seat: seat.value.title() for seat in SEATS}, lambda: table.game.seat, sit
        ),
        panel.switch("Forecast every path", lambda: table.mode.forecast, forecast),
    )


def _puzzle(panel: Panel, host: Host) -> ipywidgets.Widget:
    def current() -> Puzzle:
        return host.activity.puzzle if isinstance(host.activity, Puzzling) else PUZZLES[0]

    def following() -> Puzzle | None:
        return dict(pairwise(PUZZLES)).get(current())

    onward = panel.button("Next puzzle", lambda: host.begin_puzzle(following() or current()))
    return box(
        "row",
        panel.button("Retry", lambda: host.begin_puzzle(current())),
        panel.when(following, onward),
    )


def _replay(panel: Panel, host: Host) -> ipywidgets.Widget:
    def step(act: Callable[[Replay], None]) -> Callable[[], None]:
        def call() -> None:
            if isinstance(host.activity, Replay):
                with host.table.acting():
                    act(host.activity)

        return call

    def slow(wanted: bool) -> None:
        host.table.mode.rate = _SLOW_MOTION if wanted else 1

    steps = box(
        "row",
        panel.button("Start", step(lambda replay: replay.go(0)), "nudge"),
        panel.button("Back", step(lambda replay: replay.go(replay.played - 1)), "nudge"),
        panel.button("Play", step(Replay.play), "primary"),
        panel.button("Next", step(lambda replay: replay.go(replay.played + 1)), "nudge"),
        panel.button("End", step(lambda replay: replay.go(replay.strokes)), "nudge"),
    )
    return box(
        "stack",
        steps,
        panel.switch("Slow motion", lambda: host.table.mode.rate < 1, slow),
        panel.button("Practise this position", host.practise_here),
    )
