"""A person's hand on the striker: turns drags and keys into a place, an aim and a power."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from carrom._equipment.board import nearest_offset
from carrom._equipment.physics import Physics
from carrom._equipment.power import speed_of
from carrom._equipment.seat import SEATS, to_seat
from carrom._equipment.shot import Shot
from carrom._ui.flow.stage import Grip, Screen
from carrom._values import Point

_FULL_PULL = 0.26  # metres on the board, kept within these CSS pixels:
_FULL_PULL_PIXELS = (130, 260)
_LEAST_PULL_PIXELS = 18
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


@dataclass
class _Gesture:
    kind: Literal["striker", "near", "place", "pull"]  # the first two await the drag's direction
    start: Point  # on the screen
    screen: Screen
    before: Aim
    grasp: float = 0.0  # from the finger to the striker's centre


class Hand:
    """Points come in as the screen shows them. sheet.js echoes `press` and `drag`."""

    def __init__(self, grip: Grip) -> None:
        self.grip = grip
        self.aim = Aim(nearest_offset(grip.offset, list(grip.free)))
        self._gesture: _Gesture | None = None

    def shot(self, physics: Physics) -> Shot:
        return Shot(self.aim.offset, self.aim.angle, speed_of(self.aim.power, physics))

    def is_on_striker(self, at: Point, screen: Screen) -> bool:
        striker = (self.aim.offset, -self.grip.baseline)
        return math.dist(self._own(at), striker) <= self._reach(screen)

    def press(self, at: Point, screen: Screen) -> None:
        grip, (x, y) = self.grip, self._own(at)
        alongside = abs(x) <= grip.end + grip.thumb * screen.pixel
        away = abs(y + grip.baseline) if alongside else math.inf
        gesture = self._gesture = _Gesture("pull", at, screen, self.aim)
        if self.is_on_striker(at, screen):
            gesture.kind, gesture.grasp = "striker", self.aim.offset - x
        elif away <= self._reach(screen):
            gesture.kind = "place"
            self._place(x)
        elif away <= grip.near * screen.pixel:
            gesture.kind = "near"

    def drag(self, at: Point) -> None:
        if (gesture := self._gesture) is None:
            return
        (x, y), (x0, y0) = self._own(at), self._own(gesture.start)
        length, slack = math.dist(at, gesture.start), self.grip.slack * gesture.screen.pixel
        if gesture.kind in ("striker", "near") and length > slack:
            gesture.kind = "place" if abs(y - y0) < self.grip.slope * abs(x - x0) else "pull"
        if gesture.kind == "place":
            self._place(x + gesture.grasp)
        elif gesture.kind == "pull" and length <= slack:
            self.aim = gesture.before
        elif gesture.kind == "pull":
            power = (length - slack) / (_full_pull(gesture.start, at, gesture.screen) - slack)
            angle = math.degrees(math.atan2(y0 - y, x0 - x)) % 360
            self.aim = Aim(self.aim.offset, angle, min(power, 1), taken=True)

    def release(self, at: Point) -> Literal["placed", "aimed"] | None:
        """End the gesture, and say what it did."""
        self.drag(at)
        gesture, self._gesture = self._gesture, None
        if gesture is None or self.aim is gesture.before:
            return None
        return "aimed" if gesture.kind == "pull" else "placed"

    def cancel(self) -> None:
        """Undo the gesture under way, or else put down the aim."""
        self.aim = self._gesture.before if self._gesture else replace(self.aim, taken=False)
        self._gesture = None

    def key(self, key: str, fine: bool) -> Literal["placed", "aimed"] | None:
        key = key.lower()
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
        x, y = to_seat(np.array(at, dtype=float), SEATS[self.grip.side]).tolist()
        return x, y

    def _reach(self, screen: Screen) -> float:
        return max(self.grip.radius, self.grip.thumb * screen.pixel)

    def _place(self, offset: float) -> None:
        self.aim = replace(self.aim, offset=nearest_offset(offset, list(self.grip.free)))

    def _step(self, step: float) -> None:
        """Move along the baseline, hopping over a coin once the striker is up against it."""
        was = self.aim.offset
        self._place(was + step)
        if self.aim.offset == was:
            beyond = [
                end for stretch in self.grip.free for end in stretch if (end - was) * step > 0
            ]
            self._place(min(beyond, key=lambda end: abs(end - was), default=was))


def _full_pull(start: Point, at: Point, screen: Screen) -> float:
    """The pull for full power: shorter than usual if the window ends first in that direction."""
    length = math.dist(start, at)
    shortest, longest = (pixels * screen.pixel for pixels in _FULL_PULL_PIXELS)
    full = min(max(_FULL_PULL, shortest), longest)
    for axis, edges in enumerate(((screen.left, screen.right), (screen.bottom, screen.top))):
        if heading := (at[axis] - start[axis]) / length:
            room = abs(edges[heading > 0] - start[axis]) - _EDGE_PIXELS * screen.pixel
            full = min(full, room / abs(heading))
    return max(full, _LEAST_PULL_PIXELS * screen.pixel)
