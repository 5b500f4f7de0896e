"""Points in the plane. Angles are degrees, anticlockwise from the right."""

import math

from carrom._values import Floats, Point


def pair(point: Floats) -> Point:
    return float(point[0]), float(point[1])


def polar(centre: Point, radius: float, angle: float) -> Point:
    """The point at this distance and angle from `centre`."""
    turn = math.radians(angle)
    return centre[0] + radius * math.cos(turn), centre[1] + radius * math.sin(turn)


def bearing(start: Point, end: Point) -> float:
    """The angle of the line from one point to another."""
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def turn_between(start: float, end: float) -> float:
    """Degrees from one angle to another, anticlockwise and the short way."""
    return (end - start + 180) % 360 - 180
