"""Turns drags and keys into a place, an aim and a power."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from carrom._equipment.board import nearest_offset
from carrom._equipment.physics import Physics
from carrom._equipment.power import power_of, speed_of
from carrom._equipment.seat import SEATS, to_seat
from carrom._equipment.shot import Shot
from carrom._geometry import polar
from carrom._ui.turns.view import InputSpec, Viewport
from carrom._values import Point

_FULL_PULL = 0.26  # metres on the board, kept within these CSS pixels:
_FULL_PULL_PIXELS = (130, 260)
_LEAST_PULL_PIXELS = 18
_SIDEWAYS = (0.45, 0.8)  # of a refining drag: with less it only pushes, and with more it only turns
_EDGE_PIXELS = 4  # a finger cannot quite reach a screen's edge

ARROWS = {"arrowleft": (-1, 0), "arrowright": (1, 0), "arrowup": (0, 1), "arrowdown": (0, -1)}
_TURNS = {"a": 1, "d": -1, "q": 15, "e": -15}  # degrees
_PUSHES = {"w": 1, "s": -1}


@dataclass(frozen=True)
class Aim:
    offset: float = 0.0
    angle: float = 90.0
    power: float = 0.5
    taken: bool = False  # whether there is an aim to show, and to shoot
    exact: Shot | None = None  # a shot that was set up, and not touched since


Deed = Literal["placed", "aimed", "refined"]


@dataclass
class _Gesture:
    start: Point  # on the screen
    viewport: Viewport
    before: Aim
    kind: Deed | None = None  # None while the drag is too short to tell
    is_settled: bool = False
    grasp: float = 0.0  # from the finger to the striker's centre
    may_slide: bool = False
    refines: bool = False
    pressed: Literal["striker", "baseline"] | None = None
    pull: tuple[float, float] = (0, 0)  # its last length, and the power that this gave


class AimGesture:
    """Points come in as the screen shows them. input.js echoes `press` and `drag`."""

    def __init__(self, spec: InputSpec, held_angle: float | None = None) -> None:
        self.spec, self._held_angle = spec, held_angle
        self.aim = Aim(nearest_offset(spec.offset, list(spec.free)))
        self._gesture: _Gesture | None = None

    def shot(self, physics: Physics) -> Shot:
        aim, held = self.aim, self._held_angle
        angle = held if held is not None and not is_backwards(aim.angle) else aim.angle
        return aim.exact or Shot(aim.offset, angle, speed_of(aim.power, physics))

    def is_at_the_baseline(self, at: Point, viewport: Viewport) -> bool:
        """Or behind it."""
        return self._own(at)[1] + self.spec.baseline <= self.spec.near * viewport.pixel

    def is_on_striker(self, at: Point, viewport: Viewport) -> bool:
        striker = (self.aim.offset, -self.spec.baseline)
        return math.dist(self._own(at), striker) <= self._reach(viewport)

    def press(self, at: Point, viewport: Viewport) -> None:
        spec, (x, y) = self.spec, self._own(at)
        alongside = abs(x) <= spec.end + spec.thumb * viewport.pixel
        away = abs(y + spec.baseline) if alongside else math.inf
        gesture = self._gesture = _Gesture(at, viewport, self.aim, refines=spec.refines)
        if self.is_on_striker(at, viewport):
            gesture.pressed, gesture.grasp = "striker", self.aim.offset - x
        elif away <= self._reach(viewport):
            gesture.pressed = "baseline"
        is_near = away <= spec.near * viewport.pixel
        gesture.may_slide = gesture.pressed is not None or (is_near and not spec.refines)

    def drag(self, at: Point) -> None:
        if (gesture := self._gesture) is None:
            return
        if not gesture.is_settled:
            self._classify(gesture, at)
        (x, y), (x0, y0) = self._own(at), self._own(gesture.start)
        self.aim = gesture.before
        if gesture.kind == "placed":
            self._place(x + gesture.grasp)
        elif gesture.kind == "refined":
            self._refine(x - x0, y - y0, gesture.viewport)
        elif math.dist(at, gesture.start) > self.spec.slack * gesture.viewport.pixel:
            angle = math.degrees(math.atan2(y0 - y, x0 - x)) % 360
            self.aim = Aim(self.aim.offset, angle, self._power(gesture, at), taken=True)

    def _classify(self, gesture: _Gesture, at: Point) -> None:
        spec, pixels = self.spec, math.dist(at, gesture.start) / gesture.viewport.pixel
        (x, y), (x0, y0) = self._own(at), self._own(gesture.start)
        slides = gesture.may_slide and abs(y - y0) < spec.slope * abs(x - x0)
        gesture.is_settled = pixels > spec.settle
        if gesture.refines and gesture.pressed == "baseline":
            slides &= gesture.is_settled  # a short drag there is for the aim, and not the striker
        if slides and pixels > spec.slack:
            gesture.kind = "placed"
        elif gesture.refines and not gesture.is_settled:
            gesture.kind = None if slides or not pixels else "refined"
        else:
            gesture.kind = "aimed" if pixels > spec.slack else None

    def _power(self, gesture: _Gesture, at: Point) -> float:
        """A pull that only turns keeps its power, though the window's edge may come nearer."""
        length, slack = math.dist(at, gesture.start), self.spec.slack * gesture.viewport.pixel
        if not math.isclose(length, gesture.pull[0], rel_tol=1e-6):
            full = _full_pull(gesture.start, at, gesture.viewport)
            gesture.pull = length, min((length - slack) / (full - slack), 1)
        return gesture.pull[1]

    def _refine(self, x: float, y: float, viewport: Viewport) -> None:
        """As if the end of the pull were moved by so much, slowly."""
        cos, sin = polar((0, 0), 1, self.aim.angle)
        across, back = x * sin - y * cos, -x * cos - y * sin
        turning = float(np.interp(abs(across) / (math.hypot(x, y) or 1), _SIDEWAYS, (0, 1)))
        degrees = turning * across / viewport.pixel * self.spec.gear
        self.nudge(degrees, (1 - turning) * back / _usual_pull(viewport))

    def release(self, at: Point) -> Deed | None:
        """End the gesture, and say what it did."""
        self.drag(at)
        gesture, self._gesture = self._gesture, None
        if gesture is None:
            return None
        if gesture.kind is None and gesture.pressed == "baseline":
            self._place(self._own(at)[0])
            return "placed"
        if gesture.kind is None and gesture.pressed == "striker":
            self.cancel()
        return None if self.aim is gesture.before else gesture.kind

    def set_up(self, shot: Shot, physics: Physics) -> None:
        self.aim = Aim(shot.offset, shot.angle, power_of(shot.speed, physics), True, shot)
        self._gesture = None

    def cancel(self) -> None:
        """Undo the gesture under way, or else put down the aim."""
        self.aim = self._gesture.before if self._gesture else replace(self.aim, taken=False)
        self._gesture = None

    def key(self, key: str, fine: bool) -> Deed | None:
        key = key.lower()
        if key == "shift" and self._gesture:  # input.js says that this refining drag is a slow one
            self._gesture.kind, self._gesture.is_settled = "refined", True
        # The arrows follow the screen: along the baseline places, across it sets the power.
        along, across = self._own(ARROWS.get(key, (0, 0)))
        if along:
            self._step(along * (0.001 if fine else 0.01))
            return "placed"
        push, turn = across + _PUSHES.get(key, 0), _TURNS.get(key, 0)
        if push or turn:
            self.nudge(turn * (0.1 if fine else 1), push * (0.01 if fine else 0.05))
            return "aimed"
        return None

    def nudge(self, degrees: float = 0, power: float = 0) -> None:
        aim = self.aim
        self.aim = Aim(
            aim.offset, (aim.angle + degrees) % 360, min(max(aim.power + power, 0), 1), True
        )

    def _own(self, at: Point) -> Point:
        x, y = to_seat(np.array(at, dtype=float), SEATS[self.spec.side]).tolist()
        return x, y

    def _reach(self, viewport: Viewport) -> float:
        return max(self.spec.radius, self.spec.thumb * viewport.pixel)

    def _place(self, offset: float) -> None:
        self.aim = replace(
            self.aim, offset=nearest_offset(offset, list(self.spec.free)), exact=None
        )

    def _step(self, step: float) -> None:
        """Move along the baseline, hopping over a coin once the striker is up against it."""
        was = self.aim.offset
        self._place(was + step)
        if self.aim.offset == was:
            beyond = [
                end for stretch in self.spec.free for end in stretch if (end - was) * step > 0
            ]
            self._place(min(beyond, key=lambda end: abs(end - was), default=was))


def is_backwards(angle: float) -> bool:
    return 180 < angle % 360 < 360


def _usual_pull(viewport: Viewport) -> float:
    shortest, longest = (pixels * viewport.pixel for pixels in _FULL_PULL_PIXELS)
    return min(max(_FULL_PULL, shortest), longest)


def _full_pull(start: Point, at: Point, viewport: Viewport) -> float:
    """The pull for full power: shorter than usual if the window ends first in that direction."""
    length, full = math.dist(start, at), _usual_pull(viewport)
    for axis, edges in enumerate(
        ((viewport.left, viewport.right), (viewport.bottom, viewport.top))
    ):
        if heading := (at[axis] - start[axis]) / length:
            room = abs(edges[heading > 0] - start[axis]) - _EDGE_PIXELS * viewport.pixel
            full = min(full, room / abs(heading))
    return max(full, _LEAST_PULL_PIXELS * viewport.pixel)
