"""The aim guide and the lit baseline, as shapes. `position` and `side` are as on the screen."""

import math
from collections.abc import Sequence

import numpy as np

from carrom import aim
from carrom._equipment.board import BASE_CIRCLE, Stretch
from carrom._equipment.physics import Physics
from carrom._equipment.seat import SEATS, Seat
from carrom._equipment.shot import Shot
from carrom._picture.shapes import Circle, Label, Line, Shape, arc, arrow, polar
from carrom._position.position import Position, coins_of
from carrom._ui.flow.hand import power_of
from carrom._values import Floats, Point

INK = "#17436b"
WARNING = "#b3261e"
HALO = "#fff6e2"
_COIN_INK = "#0b6b3a"
_SHORT = 0.11  # metres: the length of a short guide, and of the line for the coin


def pair(point: Floats) -> Point:
    return float(point[0]), float(point[1])


def lit_baseline(side: Seat, free: Sequence[Stretch], physics: Physics) -> list[Shape]:
    """A glow along the places where the striker may sit."""
    width = min(physics.striker_diameter, 0.026)
    return [
        Line([pair(aim.striker_spot(end, side)) for end in (low, high + 1e-4)], "#fffdf066", width)
        for low, high in free
        if abs(low) <= BASE_CIRCLE
    ]


def aim_guide(
    position: Position, shot: Shot, physics: Physics, side: Seat, style: str
) -> list[Shape]:
    """The power, and for a "short" or "full" guide the way that the striker will go."""
    start = pair(aim.striker_spot(shot.offset, side))
    heading = shot.angle + 90 * SEATS.index(side)
    radius = physics.striker_diameter / 2
    shapes = _power(start, radius, heading, power_of(shot.speed, physics))
    if style == "off":
        return shapes

    contact = aim.first_contact(position, shot, physics, side)
    end, length = (contact.x, contact.y), math.dist(start, (contact.x, contact.y))
    ink = WARNING if contact.kind == "pocket" and style == "full" else INK
    if style == "short":
        length = min(length, _SHORT)
    if length > radius:
        path = [polar(start, radius, heading), polar(start, length, heading)]
        shapes = [Line(path, "#ffffff80", 0.0045), Line(path, ink, 0.002, dash=0.007), *shapes]
    if style == "short":
        return shapes

    shapes.append(Circle(end, radius, "#ffffff59", ink + "b3", 0.0014))
    if contact.other is not None:
        coin = pair(coins_of(position)[contact.other - 1])
        away = math.degrees(math.atan2(coin[1] - end[1], coin[0] - end[0]))
        tail, tip = polar(coin, physics.coin_diameter / 2, away), polar(coin, _SHORT, away)
        shapes += [Line([tail, tip], "#ffffffb3", 0.005), *arrow(tail, tip, _COIN_INK, 0.0026)]
    return shapes


def _power(centre: Point, radius: float, heading: float, power: float) -> list[Shape]:
    """A gauge round the striker, from green to red, and the figure beside it."""
    ring = radius + 0.008
    red, green, blue = (np.interp(power, (0, 0.55, 1), tones) for tones in _GAUGE)
    gauge = arc(centre, ring, heading, heading - 360 * power)
    return [
        Circle(centre, ring, ink="#2a1a1040", width=0.007),
        Line(gauge, f"#{int(red):02x}{int(green):02x}{int(blue):02x}", 0.007),
        Label(polar(centre, ring + 0.042, heading + 90), f"{power:.0%}", INK, 0.026, HALO),
    ]


_GAUGE = ((30, 230, 200), (150, 140, 30), (80, 0, 30))
