"""Cuts one disc's track into stretches: in each it lies still, or has a steady acceleration.

Points are complex numbers, x + iy. The best cuts are found by dynamic programming.
"""

from typing import NamedTuple

import numpy as np

from carrom._bot.pots import Spots
from carrom._values import Floats
from carrom._work import Work

_FEWEST = 3  # frames in a slide
_CUT, _REST, _STRAY = 28, 20, 22  # what a slide, a rest and a stray point cost, in variances
_BRIEF = 20  # more for the shortest slide, which two wild points can mimic


class Expected(NamedTuple):
    """How a slide slows, and how far from that its acceleration may be."""

    deceleration: float
    leeway: float


class Stretch:
    """Its `velocity` is at its `middle`. The `error` is of each part of its `acceleration`."""

    def __init__(
        self, times: Floats, places: Spots, rests: bool, noise: float, expected: Expected | None
    ) -> None:
        self.times, self.places, self.middle = times, places, float(times.mean())
        since = times - self.middle
        terms = np.column_stack([np.ones(len(times)), since, since**2 / 2]) / noise
        leeways = np.array([np.inf, 1e-6, 1e-6] if rests else [np.inf] * 3)
        guess = np.zeros(3, complex)
        if expected and not rests:
            heading = np.exp(1j * np.angle(since @ places))
            leeways[2], guess[2] = expected.leeway, -expected.deceleration * heading
        self._covariance = np.linalg.inv(terms.T @ terms + np.diag(leeways**-2.0))
        fitted = self._covariance @ (terms.T @ places / noise + guess * leeways**-2.0)
        self.place, self.velocity, self.acceleration = map(complex, fitted)
        self.error = float(np.sqrt(self._covariance[2, 2]))

    @property
    def duration(self) -> float:
        return float(self.times[-1] - self.times[0])

    @property
    def slowing(self) -> complex:
        """Its real part is against the motion, and the other is sideways."""
        return complex(-self.acceleration * np.exp(-1j * np.angle(self.velocity)))

    def at(self, time: float) -> tuple[complex, complex, Floats]:
        """Its place, its velocity, and the error of each."""
        since = time - self.middle
        terms = np.array([[1, since, since**2 / 2], [0, 1, since]])
        place, velocity = terms @ [self.place, self.velocity, self.acceleration]
        return place, velocity, np.sqrt(np.diag(terms @ self._covariance @ terms.T))


def stretches_of(
    times: Floats, places: Spots, noise: float, expected: Expected | None = None
) -> Work[list[Stretch]]:
    """Stray points are in none of them."""
    scaled = expected and Expected(expected.deceleration / noise, expected.leeway / noise)
    cuts = yield from _cuts(times, places / noise, scaled)
    kept = np.array([n for start, end, _ in cuts for n in range(start, end)], dtype=np.intp)
    if 0 < len(kept) < len(times):  # so that they part no slide
        times, places = times[kept], places[kept]
        cuts = yield from _cuts(times, places / noise, scaled)
    return [Stretch(times[a:b], places[a:b], rests, noise, expected) for a, b, rests in cuts]


def _cuts(
    times: Floats, places: Spots, expected: Expected | None
) -> Work[list[tuple[int, int, bool]]]:
    """The start and end of each stretch, and whether it is a rest."""
    best = np.zeros(len(times) + 1)
    choice: list[tuple[int, bool] | None] = []
    for end in range(1, len(times) + 1):
        yield end / len(times)
        resting, sliding = _costs(times[:end][::-1], places[:end][::-1], expected)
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


def _costs(times: Floats, places: Spots, expected: Expected | None) -> tuple[Floats, Floats]:
    """The squared misfits of a rest and of a slide, to the first 1, 2, 3… of these frames."""
    t, p, count = times - times[0], places - places[0], np.arange(1, len(times) + 1)
    t1, t2, t3, t4, p0, p1, p2 = map(np.cumsum, (t, t**2, t**3, t**4, p, p * t, p * t**2))
    resting = np.cumsum(abs(p) ** 2) - abs(p0) ** 2 / count
    with np.errstate(all="ignore"):
        spread, skew, drift = t2 - t1**2 / count, t3 - t1 * t2 / count, p1 - p0 * t1 / count
        velocity, bend = drift / spread, t4 - t2**2 / count - skew**2 / spread
        curve = (p2 - p0 * t2 / count - velocity * skew) / bend
        sliding = resting - abs(velocity) ** 2 * spread - abs(curve) ** 2 * bend
        if expected:
            miss = curve + expected.deceleration / 2 * velocity / abs(velocity)
            sliding += abs(miss) ** 2 / (1 / bend + (expected.leeway / 2) ** 2)
    sliding[_FEWEST - 1 : _FEWEST] += _BRIEF
    resting[0] = sliding[: _FEWEST - 1] = np.inf
    return resting, np.fmin(sliding, np.inf)
