"""When a disc next touches something. Pure functions, which give infinity for a miss.

Misses pass through NaN on the way, so call these under `np.errstate(all="ignore")`.
"""

import numpy as np

from carrom._engine.slide import Slides, time_to_cover
from carrom._values import Floats

TOUCHING = 1e-9  # metres: a smaller gap is a contact
_WALL_STEPS = 4  # enough for most contacts; the loop looks again at the few that need more


def distance_to_cushion(place: Floats, direction: Floats, limit: Floats | float) -> Floats:
    """How far a disc slides before one coordinate of its centre reaches ±limit."""
    distance: Floats = np.maximum(limit - np.sign(direction) * place, 0) / np.abs(direction)
    return distance


def distance_to_circle(
    dx: Floats, dy: Floats, ux: Floats, uy: Floats, radius: Floats | float
) -> Floats:
    """How far a point moves along (ux, uy) before it enters a circle centred (dx, dy) from it."""
    along = dx * ux + dy * uy
    across = dx * uy - dy * ux
    half_chord = np.sqrt(radius * radius - across * across)
    return np.where(along * half_chord > 0, np.maximum(along - half_chord, 0), np.inf)


def time_to_meet(one: Slides, other: Slides, reach: Floats, deceleration: float) -> Floats:
    """How long until two discs, described from the same time, have their centres `reach` apart.

    The answer may be early, but is never late.
    """
    # The other disc as the first sees it: place, velocity, and half the acceleration.
    dx, dy = other.x - one.x, other.y - one.y
    vx = other.speed * other.ux - one.speed * one.ux
    vy = other.speed * other.uy - one.speed * one.uy
    ax, ay = 0.5 * deceleration * (one.ux - other.ux), 0.5 * deceleration * (one.uy - other.uy)

    # Once the slower has stopped, the faster runs in a straight line at a still circle.
    first_stop = np.minimum(one.speed, other.speed) / deceleration
    lead = one.speed - other.speed
    faster = lead > 0
    distance = distance_to_circle(
        dx + first_stop * (vx + first_stop * ax),
        dy + first_stop * (vy + first_stop * ay),
        np.where(faster, one.ux, -other.ux),
        np.where(faster, one.uy, -other.uy),
        reach,
    )
    time: Floats = np.fmin(first_stop + time_to_cover(distance, np.abs(lead), deceleration), np.inf)

    # Until then their relative path is a parabola, and they may meet on it.
    (both,) = first_stop.nonzero()
    if both.size:
        motion = np.array([dx, dy, vx, vy, ax, ay, reach, first_stop]).take(both, axis=1)
        time[both] = np.minimum(time[both], _time_to_meet_sliding(motion))
    return time


def _time_to_meet_sliding(motion: Floats) -> Floats:
    """Meeting on a parabola would be a quartic, so approach it by quadratics.

    A disc lies wholly behind the flat wall that touches it at its nearest point. Going as far as
    that wall never overshoots, and each such step squares the error.
    """
    dx, dy, vx, vy, ax, ay, reach, first_stop = motion
    time = _time_to_wall(dx, dy, vx, vy, ax, ay, reach)
    (near,) = (time < first_stop).nonzero()
    found = np.full(time.shape, np.inf)
    if near.size:
        dx, dy, vx, vy, ax, ay, reach, first_stop = motion.take(near, axis=1)
        time = time[near]
        for _ in range(_WALL_STEPS - 1):
            gain_x, gain_y = ax * time, ay * time
            mean_x, mean_y = vx + gain_x, vy + gain_y  # the mean velocity so far
            x, y = dx + mean_x * time, dy + mean_y * time
            time = time + _time_to_wall(x, y, mean_x + gain_x, mean_y + gain_y, ax, ay, reach)
        found[near] = np.where(time < first_stop, time, np.inf)
    return found


def _time_to_wall(
    dx: Floats, dy: Floats, vx: Floats, vy: Floats, ax: Floats, ay: Floats, reach: Floats
) -> Floats:
    """The first root of gap + bt + ct² along the line of centres; NaN or infinity for none."""
    # All three coefficients are scaled by the distance, which saves dividing by it.
    distance = np.sqrt(dx * dx + dy * dy)
    gap = np.maximum(distance - reach, 0) * distance
    half_b = 0.5 * (dx * vx + dy * vy)
    c = dx * ax + dy * ay
    spread = np.abs(half_b) + np.sqrt(half_b * half_b - c * gap)
    # Closing discs take the small root. Parting discs meet only if they curve back together.
    time: Floats = np.where(half_b < 0, gap / spread, spread / np.abs(np.minimum(c, 0)))
    return time
