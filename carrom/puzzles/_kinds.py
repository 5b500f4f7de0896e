"""The kinds of pot, and which of them a stroke was."""

import math
from enum import StrEnum, auto

import numpy as np

from carrom._engine.stroke import Stroke, first_hit
from carrom._equipment.board import HALF_WIDTH

STRAIGHT_WITHIN = 12  # degrees of cut
_BRUSH = 0.05  # metres


class ShotKind(StrEnum):
    STRAIGHT = auto()
    CUT = auto()
    REBOUND = auto()  # the striker meets a cushion first
    DOUBLE = auto()  # the coin comes back off a cushion
    CANNON = auto()  # another coin plays a part

    @property
    def is_direct(self) -> bool:
        return self in (ShotKind.STRAIGHT, ShotKind.CUT)


def kind_of(stroke: Stroke, disc: int) -> ShotKind:
    """How this coin came to drop."""
    own = [event for event in stroke.events if disc in (event.disc, event.other)]
    first, drop = first_hit(stroke), next(event for event in own if event.kind == "pocket")
    assert first is not None
    if rebounds(stroke):
        return ShotKind.REBOUND
    if first.other != disc or any(event.kind == "hit" and event.disc for event in own):
        return ShotKind.CANNON
    # The two cushions that meet at its pocket only guide a coin in.
    edge = HALF_WIDTH - stroke.physics.coin_diameter / 2 - 1e-6
    for bounce in (event for event in own if event.kind == "cushion"):
        if min(bounce.x * np.sign(drop.x), bounce.y * np.sign(drop.y)) < -edge:
            return ShotKind.DOUBLE
    return ShotKind.CUT if abs(cut_of(stroke)) > STRAIGHT_WITHIN else ShotKind.STRAIGHT


def rebounds(stroke: Stroke) -> bool:
    """Whether the striker meets a cushion first. Brushing one beside the coin does not count."""
    first, hit = stroke.events[0], first_hit(stroke)
    if first.kind != "cushion":
        return False
    return hit is None or math.dist((first.x, first.y), (hit.x, hit.y)) > _BRUSH


def cut_of(stroke: Stroke) -> float:
    """At the first hit: degrees from the striker's path to the coin, anticlockwise."""
    hit = first_hit(stroke)
    assert hit is not None
    places = stroke.at(hit.time)
    (vx, vy), (dx, dy) = (
        stroke.velocities(np.nextafter(hit.time, 0))[0],
        places[hit.other] - places[0],
    )
    return math.degrees(math.atan2(vx * dy - vy * dx, vx * dx + vy * dy))
