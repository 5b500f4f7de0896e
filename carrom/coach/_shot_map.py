"""Which places and angles score from a position."""

from dataclasses import dataclass

import numpy as np

from carrom._bot.bot import outlook_on
from carrom._equipment.board import nearest_offset, offset_limit
from carrom._game.game import Game
from carrom._picture.shapes import Label, Line, Shape, Square
from carrom._picture.svg import svg
from carrom._position.position import Position
from carrom._values import Bools, Floats, number, point, read_only

_PLACES, _ANGLES = 21, 480
_LEFT, _RIGHT, _BOTTOM, _TOP = -0.29, 0.37, -0.29, 0.33  # of the chart, within its picture
_INK = "#2c2014"


def runs(flags: Bools) -> list[tuple[int, int]]:
    """The start and end of each run of True."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


@dataclass(frozen=True, eq=False, repr=False)
class ShotMap:
    """`scores[i, j]` says whether Shot(offsets[i], angles[j], speed) scores without a foul."""

    offsets: Floats
    angles: Floats
    speed: float
    scores: Bools

    def __repr__(self) -> str:
        return f"<ShotMap: {self.scores.sum()} of {self.scores.size} shots score>"

    def _repr_svg_(self) -> str:
        xs = np.linspace(_LEFT, _RIGHT, len(self.offsets) + 1).tolist()
        ys = np.linspace(_BOTTOM, _TOP, len(self.angles) + 1).tolist()
        shapes: list[Shape] = [Square(0.41, 0.02, fill="#fbf6ec")]
        shapes.append(_rectangle(_LEFT, _RIGHT, _BOTTOM, _TOP, "#ebdcbd"))
        for column, scored in enumerate(self.scores):
            for start, end in runs(scored):
                shapes.append(_rectangle(xs[column], xs[column + 1], ys[start], ys[end], "#0b6b3a"))
        for share in (0, 0.25, 0.5, 0.75, 1):
            column, angle = round(share * (len(self.offsets) - 1)), np.quantile(self.angles, share)
            below = (xs[column] + xs[column + 1]) / 2, _BOTTOM - 0.03
            shapes.append(Label(below, f"{self.offsets[column] * 100:.0f}", _INK, 0.026))
            beside = _LEFT - 0.05, _BOTTOM + share * (_TOP - _BOTTOM)
            shapes.append(Label(beside, f"{angle:.0f}°", _INK, 0.026))
        title = f"Angles that score, at {self.speed:g} m/s"
        shapes.append(Label((0.04, 0.37), title, _INK, 0.03))
        shapes.append(Label((0.04, -0.37), "the striker’s offset (cm)", _INK, 0.026))
        return svg(shapes, 0.41, title, 380)


def _rectangle(left: float, right: float, bottom: float, top: float, fill: str) -> Shape:
    return Line([(left, bottom), (right, bottom), (right, top), (left, top)], fill=fill)


def shot_map(
    game: Game | Position, speed: float | None = None, angles: tuple[float, float] = (0, 180)
) -> ShotMap:
    """Try 21 places and 480 angles in a range. With a bare Position, any coin counts.

    `speed` is 2 m/s unless given, or the top speed if that is less.
    """
    outlook = outlook_on(Game(None, position=game) if isinstance(game, Position) else game)
    top = outlook.physics.max_speed
    speed = min(2.0, top) if speed is None else number("speed", speed, 0.01, top, "m/s")
    offsets = np.linspace(-1, 1, _PLACES) * offset_limit(outlook.physics)
    turns = np.linspace(*point("angles", angles, "a (first, last) pair of degrees"), _ANGLES)
    free = np.array([nearest_offset(offset, outlook.free) == offset for offset in offsets])
    shots = np.stack(np.broadcast_arrays(offsets[free, None], turns, speed), axis=-1).reshape(-1, 3)
    scores = np.zeros((_PLACES, _ANGLES), dtype=bool)
    scores[free] = outlook.scored(*outlook.play_out(shots)).reshape(-1, _ANGLES)
    return ShotMap(read_only(offsets), read_only(turns), speed, read_only(scores))
