"""One task of "Learn in five shots"."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

from carrom import aim
from carrom._engine.stroke import Stroke
from carrom._equipment.physics import STANDARD
from carrom._equipment.seat import Seat
from carrom._equipment.shot import Shot
from carrom._game.steps import Play
from carrom._geometry import pair, polar
from carrom._json import Data
from carrom._pictures.colours import GREEN, HALO, RED
from carrom._pictures.paths import main_trails, winning_trails
from carrom._pictures.shapes import Circle, Line, Shape
from carrom._position.position import Position
from carrom._text import say, sentences
from carrom._ui.session.activities.base import Action, Activity, Gesture, Jump
from carrom._ui.session.activities.practice import practice_game
from carrom._ui.session.rulings import Entry
from carrom._ui.session.sheets import Sheet
from carrom._values import Point
from carrom.coach._tutorial import RING, TASKS, pocket_for

if TYPE_CHECKING:
    from carrom._ui.session.session import Session

_ON_THE_SPOT = 0.009  # metres; about a degree of aim
_PULL, _SIDEWAYS, _ASTRAY = 0.12, 0.07, 5  # metres and degrees, in the picture of a gesture


class Tutorial(Activity):
    """A miss sets the task up again, with what went wrong and its path still on show."""

    kind = "puzzle"
    borrowed_physics = STANDARD
    guide = "full"
    closed_sheets = frozenset({Sheet.COACH})  # whose best shot is not what a task asks for

    def __init__(self, number: int = 0) -> None:
        self.number, self._task = number, TASKS[number]
        task = self._task
        super().__init__(practice_game(task.position, STANDARD))
        self.puzzle, self.is_pinned, self.offsets[Seat.SOUTH] = (
            task.puzzle,
            task.is_pinned,
            task.offset,
        )
        if task.holds_aim:
            self.held_angle = task.angle(task.position, task.offset)
        self._start = self.log.step
        self._miss: Stroke | None = None
        self._faults: list[str] = []

    @property
    def is_locked(self) -> bool:
        return self._task.is_over(self.log.step)

    def turn_began(self, session: Session) -> None:
        step = self.log.step
        if not isinstance(step, Play):
            return
        self._miss, self._faults = None, []
        if self.is_locked and not self._task.is_done(step):
            self._miss, self._faults = step.move.stroke, self._task.what_went_wrong(step)
            self.send(Jump(self._start))

    def stored(self) -> Data | None:
        is_finished = self._is_last and self._task.is_done(self.log.step)
        return None if is_finished else {"kind": "tutorial", "task": self._task.name}

    @property
    def _is_last(self) -> bool:
        return self._task is TASKS[-1]

    def _say(self, what: str) -> str:
        return say(f"tutorial.{self._task.name}.{what}")

    # What it says

    def stars(self, session: Session) -> int:
        return (3 if self._is_last else 1) * self._task.is_done(session.turns.shown)

    def headline(self, session: Session) -> str:
        if self.stars(session):
            return say("tutorial.ready" if self._is_last else "tutorial.well_done")
        title = self._say("title")
        return say("tutorial.headline", index=self.number + 1, all=len(TASKS), title=title)

    def entries(self, session: Session, reader: Seat | None) -> list[Entry]:
        if self.stars(session):
            return [Entry(rest=self._say("done"))]
        if self._task.position.queen and session.turns.shown.plays:
            return [Entry(lead=say("tutorial.queen.cover"))]
        task, faults = self._say("task"), [] if session.turns.in_motion else self._faults
        is_placed = self._task.is_placed(self.offsets[Seat.SOUTH])
        if self._task.place is not None and is_placed:
            task, faults = self._say("then"), [it for it in faults if it != "tutorial.not_placed"]
        entry = Entry(lead=sentences(map(say, faults)), rest=task) if faults else Entry(lead=task)
        has_button = session.options.settings.aim_then_shoot and is_placed
        return [entry, Entry(rest=say("tip.aim_then_shoot"))] if has_button else [entry]

    def facts(self, session: Session) -> str:
        return say("tutorial.offer")

    # What it shows

    def marks(self, shot: Shot | None) -> list[Shape]:
        task, step = self._task, self.log.step
        if self.is_locked:
            done = self._target(task.position, is_lit=True) if task.name == "aim" else []
            return done + winning_trails(step) if task.is_done(step) else []
        position, is_lit = step.state.position, task.is_placed(self.offsets[Seat.SOUTH])
        if task.puzzle:
            contact = shot and aim.first_contact(position, shot, self.log.physics)
            away = math.dist((contact.x, contact.y), task.target(position)) if contact else math.inf
            is_lit = away < _ON_THE_SPOT
        missed = main_trails(self._miss, RED, 0.008) if self._miss and not shot else []
        return missed + self._target(position, is_lit=is_lit)

    def _target(self, position: Position, *, is_lit: bool) -> list[Shape]:
        """A ring for the striker: on the baseline, or at the ghost spot."""
        task = self._task
        if task.place is not None:
            return _ring(pair(aim.striker_spot(task.place)), RING, is_lit=is_lit)
        if task.puzzle is None or task.holds_aim:
            return []
        spot, radius = task.target(position), STANDARD.striker_diameter / 2 + 0.003
        line = Line([spot, pocket_for(task.coin(position))], GREEN, 0.002, 0.005)
        return [line, *_ring(spot, radius, is_lit=is_lit)]

    def gesture(self, session: Session) -> Gesture | None:
        if self.is_locked or session.turns.person is None:
            return None
        task, position, offset = self._task, self.log.state.position, self.offsets[Seat.SOUTH]
        striker, target = pair(aim.striker_spot(offset)), task.target(position)
        if task.place is not None and not task.is_placed(offset):
            ring = pair(aim.striker_spot(task.place))
            return Gesture(
                (striker, striker, ring), (striker, ring), say("tutorial.keys.place"), follows=True
            )
        angle = task.angle(position, offset)
        # The first pulls are from the striker. The later ones show that any place will do.
        start = (0.0, 0.08) if task.puzzle else striker
        if task.puzzle is None or task.holds_aim:
            way = (start, polar(start, -_PULL / 2, angle), polar(start, -_PULL, angle))
            return Gesture(way, (striker, target), say("tutorial.keys.power"))
        side = 1 if angle < 90 else -1
        bend = polar(start, -1.3 * _PULL, angle + side * _ASTRAY)
        astray = polar(striker, math.dist(striker, target), angle + side * _ASTRAY)
        way = (start, bend, polar(bend, _SIDEWAYS, angle + side * 90))
        return Gesture(way, (astray, target), say("tutorial.keys.aim"), follows=True)

    # What may be done

    def actions(self, session: Session) -> list[Action]:
        return (
            []
            if self._is_last
            else [Action(say("button.next_task"), partial(self._go_on, session))]
        )

    def next_action(self, session: Session) -> Action | None:
        if not self.stars(session):
            return None
        if self._is_last:
            return Action(say("button.go_and_play"), session.gate.back)
        return Action(say("button.next"), partial(self._go_on, session))

    def _go_on(self, session: Session) -> None:
        session.gate.open(Tutorial(self.number + 1))


def _ring(centre: Point, radius: float, *, is_lit: bool) -> list[Shape]:
    fill = "#2fd06fcc" if is_lit else None
    return [Circle(centre, radius, fill, HALO, 0.008), Circle(centre, radius, None, GREEN, 0.004)]
