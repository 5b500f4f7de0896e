"""The shapes that a picture is made of. Lengths are metres, y is up, angles are degrees."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from carrom._geometry import bearing, polar
from carrom._values import Point


@dataclass(frozen=True)
class Circle:
    centre: Point
    radius: float
    fill: str | None = None
    ink: str | None = None
    width: float = 0.001


@dataclass(frozen=True)
class Line:
    """A line through the points, or with `fill` a polygon."""

    points: Sequence[Point]
    ink: str | None = None
    width: float = 0.001
    dash: float = 0.0
    fill: str | None = None


@dataclass(frozen=True)
class Square:
    """A square with rounded corners, centred on the board."""

    half: float
    corner: float
    fill: str | None = None
    ink: str | None = None
    width: float = 0.001


@dataclass(frozen=True)
class Label:
    """Text, centred on a point."""

    centre: Point
    text: str
    fill: str
    size: float = 0.022
    halo: str | None = None
    rotation: float = 0.0


Shape = Circle | Line | Square | Label


def arc(centre: Point, radius: float, start: float, end: float) -> list[Point]:
    """Points along a circle, close enough together to look round."""
    steps = max(1, math.ceil(abs(end - start) / 10))
    return [polar(centre, radius, start + (end - start) * i / steps) for i in range(steps + 1)]


def arrow(
    tail: Point, tip: Point, ink: str, width: float = 0.002, head: float = 0.012
) -> list[Shape]:
    """A line with a solid head."""
    back = bearing(tip, tail)
    head = min(head, math.dist(tail, tip))
    return [
        Line([tail, polar(tip, head * 0.8, back)], ink, width),
        Line([tip, polar(tip, head, back - 22), polar(tip, head, back + 22)], fill=ink),
    ]


def outline(square: Square) -> Line:
    """The same square, as a polygon."""
    inset = square.half - square.corner
    hubs = ((inset, inset), (-inset, inset), (-inset, -inset), (inset, -inset))
    points = [p for i, hub in enumerate(hubs) for p in arc(hub, square.corner, 90 * i, 90 * i + 90)]
    return Line([*points, points[0]], square.ink, square.width, fill=square.fill)


def zoomed(shapes: Iterable[Shape], centre: Point, scale: float) -> list[Shape]:
    """With `centre` moved to the origin, and all made `scale` times as large."""

    def moved(point: Point) -> Point:
        return (point[0] - centre[0]) * scale, (point[1] - centre[1]) * scale

    def one(shape: Shape) -> Shape:
        match shape:
            case Square():
                return one(outline(shape))
            case Circle():
                size = {"radius": shape.radius * scale, "width": shape.width * scale}
                return Circle(moved(shape.centre), fill=shape.fill, ink=shape.ink, **size)
            case Line():
                points = [moved(point) for point in shape.points]
                return Line(points, shape.ink, shape.width * scale, shape.dash * scale, shape.fill)
            case Label():
                return replace(shape, centre=moved(shape.centre), size=shape.size * scale)

    return [one(shape) for shape in shapes]


def rectangle(
    left: float,
    right: float,
    bottom: float,
    top: float,
    fill: str | None,
    ink: str | None = None,
    width: float = 0.001,
) -> Line:
    corners = [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)]
    return Line(corners, ink, width, fill=fill)
