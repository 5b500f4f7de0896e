"""The board's fixed sizes in metres (ICF), and the places on it that follow from them."""

import math

import numpy as np

from carrom._equipment.physics import Physics
from carrom._values import Floats

HALF_WIDTH = 0.37
BASELINE = 0.2526  # from the board's centre to where the striker's centre runs
BASE_CIRCLE = 0.2191  # from the middle of a baseline to the centre of a base circle
BASE_CIRCLE_RADIUS = 0.0159
CENTRE_CIRCLE_RADIUS = 0.0159
OUTER_CIRCLE_RADIUS = 0.085
COINS_A_SIDE = 9

CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))

Stretch = tuple[float, float]  # the least and greatest offset of a piece of baseline


def pocket_centres(physics: Physics) -> Floats:
    """(4, 2), anticlockwise from the south-west. Each pocket touches both of its cushions."""
    inset = HALF_WIDTH - physics.pocket_diameter / 2
    return np.array([(x * inset, y * inset) for x, y in CORNERS])


def contact_distance(physics: Physics) -> float:
    """How far apart the centres of the striker and a coin are when they touch."""
    return (physics.striker_diameter + physics.coin_diameter) / 2


def offset_limit(physics: Physics) -> float:
    """The greatest offset at which the striker is clear of the base circles."""
    return BASE_CIRCLE - BASE_CIRCLE_RADIUS - physics.striker_diameter / 2


def free_stretches(allowed: list[Stretch], coins: Floats, physics: Physics) -> list[Stretch]:
    """What the coins, (n, 2) as the shooter sees them, leave free of the allowed stretches."""
    reach = contact_distance(physics) + 1e-7  # so that an end of a stretch is safely legal
    free = allowed
    for x, y in coins.tolist():
        if abs(y + BASELINE) < reach:
            half = math.sqrt(reach**2 - (y + BASELINE) ** 2)
            pieces = (
                ((low, min(high, x - half)), (max(low, x + half), high)) for low, high in free
            )
            free = [(low, high) for pair in pieces for low, high in pair if low <= high]
    return free


def nearest_offset(offset: float, free: list[Stretch]) -> float:
    """The free place nearest to `offset`."""
    return min((min(max(offset, low), high) for low, high in free), key=lambda x: abs(x - offset))


def spread_offsets(count: int, free: list[Stretch], physics: Physics) -> Floats:
    """Up to `count` places along the baseline; a blocked one moves to the nearest that is free."""
    wanted = np.linspace(-1, 1, count) * offset_limit(physics) if count > 1 else [0.0]
    return np.unique([nearest_offset(offset, free) for offset in wanted if free])
