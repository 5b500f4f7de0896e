"""Power, from 0 to 1: the scale on which a person chooses a speed."""

import math

from carrom._equipment.physics import Physics

_SOFTEST = 0.05  # of full speed


def speed_of(power: float, physics: Physics) -> float:
    """A fifth of full speed already crosses the board, so most of the scale is for soft shots."""
    return physics.max_speed * min(1, _SOFTEST + (1 - _SOFTEST) * power**2)


def power_of(speed: float, physics: Physics) -> float:
    return math.sqrt(max(0, speed / physics.max_speed - _SOFTEST) / (1 - _SOFTEST))
