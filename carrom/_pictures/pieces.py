"""The look of the coins, the queen and the striker."""

from collections.abc import Iterable
from typing import NamedTuple

from carrom._equipment.physics import Physics
from carrom._equipment.pieces import Kind, Piece, radius_of
from carrom._geometry import polar
from carrom._pictures.shapes import Circle, Line, Shape, arc
from carrom._values import Point

SHADOW_REACH = 1.4  # a piece and its shadow fit within this many radii


class _Finish(NamedTuple):
    rim: str
    face: str
    ring: str
    shine: str


_FINISHES: dict[Kind, _Finish] = {
    "striker": _Finish("#123a5c", "#f4f8fb", "#1c6fb0", "#ffffff"),
    "white": _Finish("#7d6238", "#fffaf0", "#cdb78c", "#ffffff"),
    "black": _Finish("#080707", "#292524", "#5d5552", "#ffffff55"),
    "queen": _Finish("#650c12", "#d01f2b", "#8f1119", "#ffffff88"),
}


def piece(kind: Kind, centre: Point, radius: float, *, fine: bool = True) -> list[Shape]:
    """One piece, lit from the top left. Only a `fine` one has its soft shadow and shine."""
    finish = _FINISHES[kind]
    below = (centre[0] + 0.08 * radius, centre[1] - 0.12 * radius)
    spreads = (1.22, 1.15, 1.08, 1.01, 0.95) if fine else ()
    shapes: list[Shape] = [Circle(below, radius * spread, "#2a140016") for spread in spreads]
    shapes.append(Circle(centre, radius * 0.96, finish.face, finish.rim, radius * 0.08))
    if kind == "queen":  # a star tells her apart without colour
        star = [polar(centre, radius * (0.68, 0.28)[i % 2], 90 + 36 * i) for i in range(10)]
        shapes.append(Line(star, fill="#ffe08a"))
    elif kind == "striker":
        shapes.append(Circle(centre, radius * 0.66, ink=finish.ring, width=radius * 0.2))
        shapes.append(Circle(centre, radius * 0.24, finish.ring))
    else:
        rings = (0.68, 0.36) if fine else (0.6,)
        shapes += [Circle(centre, radius * r, ink=finish.ring, width=radius * 0.08) for r in rings]
    if fine:
        shapes.append(Line(arc(centre, radius * 0.83, 95, 175), finish.shine, radius * 0.08))
    return shapes


def plain_pieces(pieces: Iterable[Piece], physics: Physics) -> list[Shape]:
    """Many pieces, in few shapes."""
    return [
        shape
        for kind, centre in pieces
        for shape in piece(kind, centre, radius_of(kind, physics), fine=False)
    ]
