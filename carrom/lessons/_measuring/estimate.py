"""A value with its standard error."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from carrom._values import Floats

_LEAST_ERROR = 1e-4  # no clip shows a constant better, however exact its numbers


class Estimate(NamedTuple):
    """The truth is within two standard `error`s of the `value`, 19 times in 20."""

    value: float
    error: float

    def __str__(self) -> str:
        digits = min(max(1 - int(np.floor(np.log10(max(self.error, 1e-9)))), 1), 4)
        return f"{self.value:z.{digits}f} ± {self.error:.{digits}f}"

    def __sub__(self, other: "Estimate") -> "Estimate":
        """The difference between two that were measured apart."""
        if not isinstance(other, Estimate):
            return NotImplemented
        return Estimate(self.value - other.value, float(np.hypot(self.error, other.error)))


def estimate(value: float | Floats, variance: float | Floats) -> Estimate:
    return Estimate(float(value), max(float(np.sqrt(max(variance, 0))), _LEAST_ERROR))


def widened(it: Estimate, *errors: float) -> Estimate:
    return it._replace(error=float(np.linalg.norm([it.error, *errors])))


def weights_of(each: Sequence[Estimate]) -> Floats:
    weights = np.array([it.error**-2 for it in each])
    return np.asarray(weights / weights.sum())


def discord(each: Sequence[Estimate]) -> float:
    """How far they are from their mean, as a multiple of what their errors lead one to expect."""
    values, errors = np.array(each).T
    squares = ((values - weights_of(each) @ values) / errors) ** 2
    return float(np.sqrt(squares.sum() / max(len(each) - 1, 1)))


def mean_of(each: Sequence[Estimate]) -> Estimate:
    """The surer count for more. If they disagree, each has that spread as a further error.

    The spread is Paule and Mandel's: the least with which they would agree.
    """

    def with_spread(spread: float) -> list[Estimate]:
        return [it._replace(error=float(np.hypot(it.error, spread))) for it in each]

    values = np.array([it.value for it in each])
    low, high = 0.0, float(np.ptp(values))
    for _ in range(30):
        middle = (low + high) / 2
        low, high = (middle, high) if discord(with_spread(middle)) > 1 else (low, middle)
    spread = with_spread(low)
    return estimate(weights_of(spread) @ values, 1 / sum(it.error**-2 for it in spread))
