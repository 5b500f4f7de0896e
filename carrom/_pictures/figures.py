"""Whole pictures, as SVG: how positions, strokes and advice show in a notebook."""

from carrom._engine.stroke import Stroke
from carrom._equipment.physics import Physics
from carrom._pictures.paths import review_trails, stroke_shapes
from carrom._pictures.pieces import plain_pieces
from carrom._pictures.svg import board_svg
from carrom._position.position import Position, pieces_of
from carrom._text import say


def position_svg(position: Position, physics: Physics) -> str:
    key = "picture.position" if position.queen is None else "picture.position_with_queen"
    title = say(key, white=len(position.white), black=len(position.black))
    return board_svg(plain_pieces(pieces_of(position), physics), physics, title)


def stroke_svg(stroke: Stroke, title: str = "") -> str:
    return board_svg(
        stroke_shapes(stroke), stroke.physics, title or say("picture.stroke"), faded=True
    )


def review_svg(played: Stroke, best: Stroke | None, title: str) -> str:
    pieces = plain_pieces(pieces_of(played.before), played.physics)
    return board_svg(pieces + review_trails(played, best), played.physics, title)
