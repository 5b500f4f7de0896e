"""The paths of a stroke, as shapes."""

from collections.abc import Container

import numpy as np

from carrom._engine.stroke import Stroke, discs_of, first_hit, paths_of
from carrom._equipment.pieces import Kind, Piece, radius_of
from carrom._game.steps import Step
from carrom._pictures.colours import GREEN, RED
from carrom._pictures.pieces import plain_pieces
from carrom._pictures.shapes import Circle, Line, Shape
from carrom._position.position import pieces_of

_TRAIL_INKS: dict[Kind, str] = {
    "striker": "#1c6fb0",
    "white": "#ffffff",
    "black": "#292524",
    "queen": "#d01f2b",
}


def trails(
    stroke: Stroke, ink: str | None = None, dash: float = 0.0, only: Container[int] | None = None
) -> list[Shape]:
    """A line along the path of each disc, or `only` of these, and a ring where it began."""
    shapes: list[Shape] = []
    kinds = discs_of(stroke)
    for disc, path in paths_of(stroke).items():
        if only is not None and disc not in only:
            continue
        corners = [(x, y) for x, y in path.tolist()]
        colour = ink or _TRAIL_INKS[kinds[disc]]
        radius = radius_of(kinds[disc], stroke.physics)
        shapes += [
            Line(corners, colour, 0.003, dash),
            Circle(corners[0], radius, None, colour, 0.002),
        ]
    return shapes


def stroke_shapes(stroke: Stroke) -> list[Shape]:
    """The paths, under the pieces where they came to rest."""
    x, y = stroke.at(np.inf)[0].tolist()
    striker = [] if stroke.pocketed[0] else [Piece("striker", (x, y))]
    return trails(stroke) + plain_pieces(pieces_of(stroke.after) + striker, stroke.physics)


def main_trails(stroke: Stroke, ink: str, dash: float = 0.0) -> list[Shape]:
    """The striker, the first coin hit and whatever drops. All of a break's would be a tangle."""
    named = {0, *np.flatnonzero(stroke.pocketed).tolist()}
    if (hit := first_hit(stroke)) and hit.other:
        named.add(hit.other)
    return trails(stroke, ink, dash, only=named)


def approach(stroke: Stroke, ink: str) -> list[Shape]:
    """The striker's way to its first hit, for a stroke whose outcome is luck."""
    hit = first_hit(stroke)
    corners = paths_of(stroke)[0][: stroke.events.index(hit) + 2 if hit else None]
    return [Line([(x, y) for x, y in corners.tolist()], ink, 0.003)]


def review_trails(played: Stroke, best: Stroke | None) -> list[Shape]:
    return main_trails(played, RED, 0.008) + (main_trails(best, GREEN) if best else [])


def winning_trails(step: Step) -> list[Shape]:
    """Of all the strokes up to this step."""
    return [shape for play in step.last_plays() for shape in main_trails(play.move.stroke, GREEN)]
