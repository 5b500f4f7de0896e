"""The look of the empty board: frame, plywood, ICF markings and pockets."""

import math

import numpy as np

from carrom._equipment import board
from carrom._equipment.physics import Physics
from carrom._geometry import polar
from carrom._pictures.colours import RED
from carrom._pictures.shapes import Circle, Line, Shape, Square, arc, arrow
from carrom._values import Point

FRAME = 0.04
EXTENT = board.HALF_WIDTH + FRAME  # from the centre to the picture's edge

INK = "#2a1a10"
PLYWOOD = "#ebc98e"
_CENTRE = (0.0, 0.0)
_ARROW_LENGTH = 0.267
_ARROW_ARC_RADIUS = 0.03175


def empty_board(physics: Physics, *, grain: bool, faded: bool = False) -> list[Shape]:
    """The board without pieces. Without its `grain` a saved picture is a fifth of the size.

    `faded` markings leave the eye to what a diagram draws on them.
    """
    corner = min(physics.pocket_diameter / 2, 0.02)
    shapes: list[Shape] = [
        Square(EXTENT, 0.03, fill="#2f1a10"),
        Square(EXTENT - 0.004, 0.027, fill="#4a2916"),
    ]
    if grain:
        shapes += _frame_grain()
    shapes += [
        Square(board.HALF_WIDTH + 0.005, corner + 0.005, fill="#29160c"),
        Square(board.HALF_WIDTH, corner, fill=PLYWOOD),
    ]
    if grain:
        shapes += _plywood_grain()
        shapes += [  # the frame's shadow
            Square(board.HALF_WIDTH - width / 2, corner, ink="#4a29160d", width=width)
            for width in (0.003, 0.006, 0.010, 0.016)
        ]
    for side in range(4):
        shapes += _baseline(90 * side) + _corner_arrow(45 + 90 * side)
    shapes += _centre()
    if faded:
        shapes.append(Square(board.HALF_WIDTH, corner, fill="#f3dcb0d9"))
    return shapes + _pockets(physics)


def _frame_grain() -> list[Shape]:
    rng = np.random.default_rng(3)
    shapes: list[Shape] = [Square(board.HALF_WIDTH + 0.0065, 0.0265, None, "#c98f5a55", 0.0014)]
    for half in np.linspace(board.HALF_WIDTH + 0.012, EXTENT - 0.006, 9).tolist():
        ink = ("#ffc48a14", "#1c0d0530")[rng.integers(2)]
        shapes.append(Square(half, 0.026, ink=ink, width=rng.uniform(0.0005, 0.002)))
    return shapes


def _plywood_grain() -> list[Shape]:
    rng = np.random.default_rng(7)
    shapes: list[Shape] = []
    for y in np.sort(rng.uniform(-0.345, 0.345, 90)).tolist():
        broad = rng.random() < 0.3
        ink = ("#a9702c09", "#fff3d216")[rng.integers(2)] if broad else "#9a622213"
        width = rng.uniform(0.006, 0.018) if broad else rng.uniform(0.0004, 0.0014)
        # Neighbouring fibres share one slow wave, as they do in a veneer.
        xs = np.linspace(-1, 1, 25) * (board.HALF_WIDTH - width / 2)
        ys = y + 0.007 * np.sin(6 * xs + 9 * y) + 0.003 * np.sin(15 * xs - 23 * y)
        shapes.append(Line(list(zip(xs.tolist(), ys.tolist(), strict=True)), ink, width))
    return shapes


def _baseline(turn: float) -> list[Shape]:
    def at(x: float, y: float) -> Point:
        return polar(_CENTRE, math.hypot(x, y), math.degrees(math.atan2(y, x)) + turn)

    end, middle, radius = board.BASE_CIRCLE, -board.BASELINE, board.BASE_CIRCLE_RADIUS
    shapes: list[Shape] = [
        Line([at(-end, middle - radius), at(end, middle - radius)], INK, 0.004),
        Line([at(-end, middle + radius), at(end, middle + radius)], INK, 0.0014),
    ]
    for x in (-end, end):
        shapes.append(Circle(at(x, middle), radius, PLYWOOD, INK, 0.0014))
        shapes.append(Circle(at(x, middle), 0.0127, RED))
    return shapes


def _corner_arrow(angle: float) -> list[Shape]:
    outer = math.sqrt(2) * 0.34775 - 0.02225 - 0.05  # 5 cm short of a standard pocket
    inner = outer - _ARROW_LENGTH
    hub = polar(_CENTRE, inner + _ARROW_ARC_RADIUS, angle)
    curl = arc(hub, _ARROW_ARC_RADIUS, angle + 50, angle + 310)
    return [
        *arrow(polar(_CENTRE, inner, angle), polar(_CENTRE, outer, angle), INK, 0.0011),
        Line(curl, INK, 0.0011),
        arrow(curl[2], curl[0], INK, head=0.009)[1],
        arrow(curl[-3], curl[-1], INK, head=0.009)[1],
    ]


def _centre() -> list[Shape]:
    outer = board.OUTER_CIRCLE_RADIUS
    shapes: list[Shape] = [
        Circle(_CENTRE, outer, ink=INK, width=0.0018),
        Circle(_CENTRE, outer - 0.006, ink=RED, width=0.001),
    ]
    for petal in range(8):  # faint, so that coins stand out on it
        angle, length = 45 * petal, (0.072, 0.052)[petal % 2]
        for edge, fill in ((-22.5, "#b3261e3d"), (22.5, "#2a1a1030")):
            corners = [_CENTRE, polar(_CENTRE, length, angle), polar(_CENTRE, 0.027, angle + edge)]
            shapes.append(Line(corners, fill=fill))
    # Paler than the queen, so that the empty spot is not mistaken for her.
    return [*shapes, Circle(_CENTRE, board.CENTRE_CIRCLE_RADIUS, "#d9906c", RED, 0.0012)]


def _pockets(physics: Physics) -> list[Shape]:
    radius = physics.pocket_diameter / 2
    return [
        shape
        for x, y in board.pocket_centres(physics).tolist()
        for shape in (
            Circle((x, y), radius, "#3b2412", "#8a6234", 0.001),
            Circle((x, y - radius * 0.06), radius * 0.9, "#120a06"),
        )
    ]
