"""Cuts one disc's track into stretches: in each it lies still, or slides freely.

Points are complex numbers, x + iy. The best cuts are found by dynamic programming.
"""

from typing import NamedTuple

import numpy as np

from carrom._bot.pots import Spots
from carrom._values import Floats, Ints
from carrom._work import Work

_FEWEST = 3  # frames in a slide
_CUT, _REST, _STRAY = 28, 20, 22  # what a slide, a rest and a stray point cost, in variances
_LEAST_NOISE = 0.0005  # metres; below this, a lens's distortion would be taken for hits


class Stretch(NamedTuple):
    frames: Ints
    place: complex  # at its first frame
    velocity: complex  # 0 for a rest
    acceleration: complex  # as fitted freely
    error: float  # of each part of that


def noise_of(times: Floats, places: Spots) -> float:
    """From third differences, which a steady deceleration leaves at nothing. Hits are outliers."""
    steps = np.lib.stride_tricks.sliding_window_view(np.diff(times), min(3, len(times) - 1))
    if len(times) < 4:
        return _LEAST_NOISE
    sizes = abs(np.diff(places, 3))[np.ptp(steps, axis=1) < 0.2 * steps.min(axis=1)]
    sizes = sizes[sizes > 1e-9]
    return max(float(np.median(sizes)) / np.sqrt(40 * np.log(2)) if sizes.size else 0, _LEAST_NOISE)


def stretches_of(
    times: Floats, places: Spots, noise: float, deceleration: float | None
) -> Work[list[Stretch]]:
    """With no `deceleration`, a stretch may have any steady acceleration."""
    frames = np.arange(len(times))
    scaled = None if deceleration is None else deceleration / noise
    cuts = yield from _cuts(times, places / noise, scaled)
    kept = np.array([n for start, end, _ in cuts for n in range(start, end)], dtype=np.intp)
    if deceleration is not None and 0 < len(kept) < len(frames):  # stray points part no slide
        frames, cuts = kept, (yield from _cuts(times[kept], places[kept] / noise, scaled))
    return [_fitted(times, places, frames[start:end], rests, noise) for start, end, rests in cuts]


def _fitted(times: Floats, places: Spots, frames: Ints, rests: bool, noise: float) -> Stretch:
    if rests:
        return Stretch(frames, complex(places[frames].mean()), 0, 0, np.inf)
    since = times[frames] - times[frames[0]]
    inverse = np.linalg.pinv(np.column_stack([np.ones(len(frames)), since, since**2 / 2]))
    place, velocity, acceleration = inverse @ places[frames]
    mean = velocity + acceleration * since[-1] / 2
    return Stretch(
        frames, place, mean or 1e-9, acceleration, noise * float(np.linalg.norm(inverse[2]))
    )


def _cuts(
    times: Floats, places: Spots, deceleration: float | None
) -> Work[list[tuple[int, int, bool]]]:
    """The start and end of each stretch, and whether it is a rest."""
    best = np.zeros(len(times) + 1)
    choice: list[tuple[int, bool] | None] = []
    for end in range(1, len(times) + 1):
        yield end / len(times)
        resting, sliding = _costs(times[:end][::-1], places[:end][::-1], deceleration)
        costs = np.array([sliding + _CUT, resting + _REST]) + best[:end][::-1]
        rests, back = np.unravel_index(costs.argmin(), costs.shape)
        best[end] = min(costs.min(), best[end - 1] + _STRAY)
        choice.append((end - 1 - int(back), bool(rests)) if best[end] == costs.min() else None)
    cuts, end = [], len(times)
    while end:
        if (chosen := choice[end - 1]) is not None:
            cuts.append((chosen[0], end, chosen[1]))
        end = chosen[0] if chosen else end - 1
    return cuts[::-1]


def _costs(times: Floats, places: Spots, deceleration: float | None) -> tuple[Floats, Floats]:
    """The squared misfits of a rest and of a slide, to the first 1, 2, 3… of these frames."""
    t, p, count = times - times[0], places - places[0], np.arange(1, len(times) + 1)
    t1, t2, t3, t4, p0, p1, p2 = map(np.cumsum, (t, t**2, t**3, t**4, p, p * t, p * t**2))
    resting = np.cumsum(abs(p) ** 2) - abs(p0) ** 2 / count
    with np.errstate(all="ignore"):
        spread, skew, drift = t2 - t1**2 / count, t3 - t1 * t2 / count, p1 - p0 * t1 / count
        velocity, bend = drift / spread, t4 - t2**2 / count - skew**2 / spread
        curve = (p2 - p0 * t2 / count - velocity * skew) / bend
        sliding = resting - abs(velocity) ** 2 * spread - abs(curve) ** 2 * bend
        if deceleration is not None:
            sliding += bend * abs(curve + deceleration / 2 * velocity / abs(velocity)) ** 2
    resting[0] = sliding[: _FEWEST - 1] = np.inf
    return resting, np.fmin(sliding, np.inf)
