"""What a contact does. Contacts have no friction, so they act along the line of centres only."""

import numpy as np

from carrom._engine.slide import Slides, launched
from carrom._values import Bools, Floats

# Without a least speed of parting, a disc that pushes another would hit it infinitely often.
LEAST_PARTING = 0.005  # m/s


def hit(
    discs: Slides,
    mass: Floats,
    reach: Floats,
    restitution: float,
    least_parting: float,
    touching: float,
) -> tuple[Slides, Floats]:
    """The slides after pairs of discs meet, and how much each pair's closing speed changed.

    Every array of `discs`, and `mass`, is (2, pairs). Discs that do not touch are left alone.
    """
    vx, vy = discs.speed * discs.ux, discs.speed * discs.uy
    dx, dy = discs.x[1] - discs.x[0], discs.y[1] - discs.y[0]
    distance = np.sqrt(dx * dx + dy * dy)
    nx, ny = dx / distance, dy / distance
    closing = (vx[0] - vx[1]) * nx + (vy[0] - vy[1]) * ny
    parting = np.maximum(restitution * closing, least_parting)
    change = np.maximum(closing + parting, 0) * (distance - reach < touching)
    # Momentum is kept: the two share the change in inverse proportion to their masses.
    kick = np.array([-mass[1], mass[0]]) * (change / (mass[0] + mass[1]))
    return launched(discs.x, discs.y, vx + kick * nx, vy + kick * ny, discs.time), change


def rebound(discs: Slides, sideways: Bools, restitution: float) -> tuple[Slides, Floats]:
    """The slides after discs meet a cushion, and how much each one's velocity changed.

    `sideways` marks the cushions to the left and right, which turn x back.
    """
    vx, vy = discs.speed * discs.ux, discs.speed * discs.uy
    change = (1 + restitution) * np.abs(np.where(sideways, vx, vy))
    vx, vy = np.where(sideways, -restitution * vx, vx), np.where(sideways, vy, -restitution * vy)
    return launched(discs.x, discs.y, vx, vy, discs.time), change
