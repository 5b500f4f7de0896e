"""The Practice sheet, and the one that edits a practice board."""

from collections.abc import Callable
from html import escape

from carrom._equipment.physics import alterations
from carrom._equipment.pieces import Kind
from carrom._equipment.seat import SEATS, Seat
from carrom._game import placing
from carrom._game.commands import Command, SetPosition, SetSeat
from carrom._game.log import GameLog
from carrom._game.steps import Step
from carrom._position.position import Position, coins_of, kinds_of, position_of
from carrom._position.space import MOST_COINS, misfit
from carrom._text import say
from carrom._ui.page import transfers
from carrom._ui.page.page import Page
from carrom._ui.page.panel import Widget
from carrom._ui.session.activities.base import Activity
from carrom._ui.session.activities.practice import last_arrangement
from carrom._ui.session.sheets import Sheet
from carrom._ui.turns.controller import Phase
from carrom.puzzles import PUZZLES, Puzzle
from carrom.puzzles._collection import wording
from carrom.puzzles._kinds import ShotKind


def contents(page: Page) -> list[Widget]:
    practising, panel = page.session.practising, page.panel

    def puzzle(number: int, puzzle: Puzzle) -> Widget:
        def label() -> str:
            key = (
                "puzzle.listed_solved" if practising.puzzles.value.has(puzzle) else "puzzle.listed"
            )
            return say(key, index=number, title=wording(puzzle)[0])

        return panel.button(label, page.closing(lambda: practising.puzzle(puzzle)))

    def drill(kind: ShotKind) -> Widget:
        def label() -> str:
            name, best = say(f"drill.name.{kind}"), practising.puzzles.value.best_at(kind)
            return say("drill.listed", name=name, best=best) if best else name

        return panel.button(label, page.closing(lambda: practising.drill(kind)))

    def progress() -> str:
        solved = sum(map(practising.puzzles.value.has, PUZZLES))
        return f"<h3>{say('puzzle.progress', solved=solved, all=len(PUZZLES))}</h3>"

    here = panel.button(
        say("button.practise_this"),
        page.closing(practising.this_position),
        enabled=lambda: (
            page.session.turns.phase is not Phase.MOVING
            and not page.session.navigator.current.coins_movable
        ),
    )

    def today() -> str:
        return say("daily.button_solved" if days.on(days.today).is_solved else "daily.button")

    def run() -> str:
        count = days.run(days.today)
        return say("daily.run", count=count) if count else say("daily.no_run")

    days = page.session.days
    return [
        panel.box(
            "service daily",
            panel.button(today, page.closing(practising.daily)),
            panel.html("quiet", run),
        ),
        panel.box(
            "row",
            panel.button(say("button.practise_alone"), page.closing(practising.alone)),
            here,
            panel.button(say("button.share"), lambda: page.toggle(Sheet.SHARE)),
        ),
        panel.html("text", progress),
        panel.box("puzzles", *(puzzle(n, p) for n, p in enumerate(PUZZLES, start=1))),
        panel.html("text", f"<h3>{say('drill.heading')}</h3>"),
        panel.box("puzzles", *map(drill, ShotKind)),
    ]


def as_python(log: GameLog) -> str:
    """A cell that opens this board, with as few digits as leave the coins clear of one another."""
    position = exact = log.state.position
    for digits in (6, 4, 3):
        short = position_of(kinds_of(exact), coins_of(exact).round(digits) + 0.0)
        if not misfit(short, log.physics):
            position = short
    constants = ", ".join(f"{name}={value!r}" for name, value in alterations(log.physics).items())
    return (
        "from carrom import Game, Physics, Position, Seat, play\n\n"
        f"position = {position!r}\n"
        f"game = Game(None, position=position, physics=Physics({constants}))\n"
        f"game.seat = {log.state.seat!r}\n"
        "play(game=game)"
    )


def editing(page: Page) -> list[Widget]:
    session, panel = page.session, page.panel
    copied = ""
    plain: Step | None = None  # what Rack or Clear last gave, which is nobody's work

    def practice() -> Activity:
        return session.navigator.current

    def send(command: Command) -> None:
        if session.allows(Sheet.EDIT):
            practice().send(command)

    def adder(kind: Kind) -> Widget:
        def add() -> None:
            log = practice().log
            send(SetPosition(placing.added(log.state.position, kind, log.physics)))

        def has_room() -> bool:
            kinds = kinds_of(practice().log.state.position)
            return len(kinds) < MOST_COINS and not (kind == "queen" and kind in kinds)

        return panel.button(say(f"edit.add.{kind}"), add, "nudge", enabled=has_room)

    def setter(name: str, position: Callable[[], Position]) -> Widget:
        def set_up() -> None:
            nonlocal plain
            send(SetPosition(position()))
            plain = practice().log.step

        def ask() -> None:
            log = practice().log
            is_work = log.state.position != Position() and last_arrangement(log) is not plain
            if is_work and practice().has_unsaved_work:
                session.dialogs.ask(name, [say("ask.drop.text")], set_up)
            else:
                set_up()

        return panel.button(say(f"edit.{name}"), ask, "nudge")

    def forecast(is_wanted: bool) -> None:
        practice().forecast = is_wanted and session.allows(Sheet.EDIT)
        if session.turns.person:
            session.turns.person.show()

    def copy() -> None:
        nonlocal copied
        copied = as_python(practice().log)
        transfers.copy(page, "code", copied)

    def code() -> str:
        is_current = copied and copied == as_python(practice().log)
        return f"<pre>{escape(copied)}</pre>" if is_current else ""

    def save() -> None:
        transfers.save(page, "practice", practice().game.to_json())
        practice().note_saved()

    seats: dict[Seat, str] = {seat: say(f"seat.{seat.value}") for seat in SEATS}
    return [
        panel.box(
            "row",
            adder("white"),
            adder("black"),
            adder("queen"),
            setter("rack", lambda: Position.rack(physics=practice().log.physics)),
            setter("clear", Position),
        ),
        panel.choice(
            say("edit.seat"), seats, lambda: practice().log.state.seat, lambda s: send(SetSeat(s))
        ),
        panel.switch(say("edit.forecast"), lambda: practice().forecast, forecast),
        panel.when(
            lambda: not session.is_in_a_page,
            panel.box(
                "row",
                panel.button(say("edit.copy"), copy),
                panel.button(say("edit.save"), save),
                panel.button(say("button.share"), lambda: page.toggle(Sheet.SHARE)),
            ),
        ),
        panel.html("code", code),
    ]
