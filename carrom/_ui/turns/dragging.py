"""Picks up one of an `InputSpec`'s handles, and carries it by pointer or by arrow keys."""

import math

from carrom._pictures.colours import GREEN, HALO
from carrom._pictures.shapes import Circle, Shape
from carrom._ui.turns.aiming import ARROWS
from carrom._ui.turns.view import InputSpec, Viewport
from carrom._values import Point


class PieceDrag:
    def __init__(self, spec: InputSpec, chosen: int = 0) -> None:
        self._spec = spec
        self.spots = list(spec.handles)
        self.held: int | None = None
        self.chosen = chosen  # the one that the keys move; A and D choose another
        self._grasp: Point | None = None

    def press(self, at: Point, viewport: Viewport) -> bool:
        reach = max(self._spec.handle_radius, self._spec.fingertip * viewport.pixel)
        away = [math.dist(at, spot) for spot in self.spots]
        if min(away, default=math.inf) > reach:
            return False
        self.held = self.chosen = away.index(min(away))
        x, y = self.spots[self.held]
        self._grasp = x - at[0], y - at[1]
        return True

    def drag(self, at: Point) -> bool:
        if self.held is None or self._grasp is None:
            return False
        self.spots[self.held] = at[0] + self._grasp[0], at[1] + self._grasp[1]
        return True

    def key(self, key: str, fine: bool) -> bool:
        """Returns whether the key meant anything."""
        key = key.lower()
        if self.spots and self.held is None and key in ("a", "d"):
            self.chosen = (self.chosen + (1 if key == "d" else -1)) % len(self.spots)
            return True
        if not self.spots or key not in ARROWS:
            return False
        self.held, step = self.chosen, 0.001 if fine else 0.01
        (x, y), (right, up) = self.spots[self.held], ARROWS[key]
        self.spots[self.held] = x + right * step, y + up * step
        return True

    def rings(self, radius: float) -> list[Shape]:
        """Marks what can be carried, most boldly the one that the keys move."""
        widths = [0.005 if n == self.chosen else 0.003 for n in range(len(self.spots))]
        return [
            Circle(spot, radius, None, ink, width + extra)
            for spot, width in zip(self.spots, widths, strict=True)
            for ink, extra in ((HALO, 0.005), (GREEN, 0))
        ]

    def release(self) -> int:
        held, self.held, self._grasp = self.held, None, None
        assert held is not None
        return held

    def cancel(self) -> bool:
        """Put back what is held. Returns whether anything was."""
        if self.held is None:
            return False
        held = self.release()
        self.spots[held] = self._spec.handles[held]
        return True
