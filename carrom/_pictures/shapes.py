"""The shapes that a picture is made of. Lengths are metres, y is up, angles are degrees."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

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
