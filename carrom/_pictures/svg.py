"""Paints shapes as SVG, in millimetres."""

from collections.abc import Iterable
from html import escape

from carrom._equipment.physics import Physics
from carrom._pictures.board import EXTENT, empty_board
from carrom._pictures.shapes import Circle, Label, Line, Shape, Square


def board_svg(shapes: Iterable[Shape], physics: Physics, title: str, faded: bool = False) -> str:
    """A picture of the board with these shapes on it."""
    return svg([*empty_board(physics, grain=False, faded=faded), *shapes], EXTENT, title, 380)


def svg(shapes: Iterable[Shape], extent: float, title: str, size: float, aspect: float = 1) -> str:
    """A picture, at most `size` pixels wide, that shows `extent` metres to the left and right."""
    box = " ".join(map(_mm, (-extent, -extent / aspect, 2 * extent, 2 * extent / aspect)))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" width="{size:g}" '
        f'height="{size / aspect:g}" style="max-width:100%;height:auto" role="img" '
        f'aria-label="{escape(title)}" fill="none" stroke-linejoin="round">'
        f"{''.join(map(_element, shapes))}</svg>"
    )


def _mm(metres: float) -> str:
    """Rounded twice, so that a tie such as 349.35 does not hang on a sum's last digit."""
    return f"{round(round(metres * 1000, 7), 1) + 0.0:g}"


def _paint(fill: str | None, ink: str | None, width: float) -> str:
    filled = f' fill="{escape(fill)}"' if fill else ""
    return filled + (f' stroke="{escape(ink)}" stroke-width="{_mm(width)}"' if ink else "")


def _element(shape: Shape) -> str:
    match shape:
        case Circle((x, y), radius, fill, ink, width):
            place = f'cx="{_mm(x)}" cy="{_mm(-y)}" r="{_mm(radius)}"'
            return f"<circle {place}{_paint(fill, ink, width)}/>"
        case Line(points, ink, width, dash, fill):
            path = " ".join(f"{_mm(x)},{_mm(-y)}" for x, y in points)
            dashes = f' stroke-dasharray="{_mm(dash)}"' if dash else ""
            return f'<polyline points="{path}"{_paint(fill, ink, width)}{dashes}/>'
        case Square(half, corner, fill, ink, width):
            edge, side = _mm(-half), _mm(2 * half)
            place = f'x="{edge}" y="{edge}" width="{side}" height="{side}" rx="{_mm(corner)}"'
            return f"<rect {place}{_paint(fill, ink, width)}/>"
        case Label((x, y), text, fill, size, halo, rotation):
            turn = f' transform="rotate({-rotation:g} {_mm(x)} {_mm(-y)})"' if rotation else ""
            return (
                f'<text x="{_mm(x)}" y="{_mm(-y)}" font-size="{_mm(size)}" font-weight="600" '
                'font-family="sans-serif" text-anchor="middle" dominant-baseline="central" '
                f'paint-order="stroke"{_paint(fill, halo, size / 4)}{turn}>{escape(text)}</text>'
            )
