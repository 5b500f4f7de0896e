"""What lies ahead of the striker, found without playing the stroke."""

import numpy as np

from carrom._engine.contact import distance_to_circle, distance_to_cushion
from carrom._engine.motion import EventKind
from carrom._engine.slide import stopping_distance
from carrom._equipment import board
from carrom._equipment.physics import Physics
from carrom._values import Floats, Ints

KINDS: tuple[EventKind, ...] = ("hit", "pocket", "cushion", "stop")


def first_events(coins: Floats, shots: Floats, physics: Physics) -> tuple[Ints, Floats, Ints]:
    """For each shot from the south: its first event in `KINDS`, how far off, and the disc hit."""
    offset, angle, speed = shots.T
    turn = np.radians(angle % 360)
    start = np.stack([offset, np.full_like(offset, -board.BASELINE)])  # (2, shots)
    direction = np.stack([np.cos(turn), np.sin(turn)])

    def to_circles(centres: Floats, radius: float) -> Floats:
        dx, dy = centres.T[..., None] - start[:, None]
        return distance_to_circle(dx, dy, direction[0], direction[1], radius)

    with np.errstate(all="ignore"):
        never = np.full((1, len(shots)), np.inf)  # for disc 0, the striker itself
        to_discs = np.vstack([never, to_circles(coins, board.contact_distance(physics))])
        limit = board.HALF_WIDTH - physics.striker_diameter / 2
        distances = np.stack(
            [
                to_discs.min(axis=0),
                to_circles(board.pocket_centres(physics), physics.pocket_diameter / 2).min(axis=0),
                distance_to_cushion(start, direction, limit).min(axis=0),
                stopping_distance(speed, physics.deceleration),
            ]
        )
    return distances.argmin(axis=0), distances.min(axis=0), to_discs.argmin(axis=0)
