"""The errors of a fit whose points do not only scatter, but wander.

A swaying camera or a lens moves many points alike, and least squares would take each for fresh
evidence. So the misfits are taken as white noise plus a smooth random curve. How large and how
quick that curve is, nobody knows: each guess is weighed by how well it explains the misfits.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from carrom._values import Bools, Floats, Ints
from carrom._work import Work
from carrom.lessons._measuring.clip import Clip

_KNOTS = 22  # of the curve
_PACES = (0.2, 0.7, 3.0)  # seconds in which it may change
_SHARED = (0.5, 0.999)  # how alike it may be for two discs
_SIZES = np.array([0, 0.5, 1, 2, 4, 8, 16, 32, 64, 128])  # as multiples of the noise
_PRIOR = np.log([0.5, *[0.5 / (len(_SIZES) - 1)] * (len(_SIZES) - 1)])
_FINEST = 2e-5  # metres
_FINEST_IN_A_VIDEO = 5e-4  # a quick disc's error, however steady the slow ones look
_WIDER = 1.15  # least squares takes the cuts between slides as known, and so is too sure


class Frames(NamedTuple):
    times: Floats
    discs: Ints
    moves: Bools
    meeting: float  # when two discs are side by side, and so are moved alike


class _Guess(NamedTuple):
    """A kind of curve, as independent shapes."""

    shapes: Floats  # (misfits, shapes)
    unexplained: Floats  # those, less what the unknowns can mimic
    shrink: Floats  # (sizes, shapes): each shape's variance, given the misfits
    evidence: Floats  # for each size, but for the part that depends on the misfits


class Wander:
    """It is of use once the work of `weigh` is done.

    The first `misfits` are the x and then the y of each frame, and `slopes` has a row for each.
    """

    def __init__(self, misfits: Floats, slopes: Floats, frames: Frames, clip: Clip) -> None:
        times, self._discs, moves, self._meeting = frames
        axes = clip.axes
        self._times, self._axes = times, axes
        scales = np.maximum(np.linalg.norm(slopes, axis=0), 1e-12)
        span, strengths, mixes = np.linalg.svd(slopes / scales, full_matrices=False)
        is_known = strengths > 1e-7 * strengths[0]
        self._span = span[:, is_known]
        self._inverse = (mixes[is_known].T / strengths[is_known] / scales[:, None]) @ self._span.T
        self._misfits, self._left = misfits, self._unexplained(misfits)
        count = len(times)
        leverage = (self._span**2).sum(axis=1)
        self._freedom = max(float((1 - leverage[: axes * count]).sum()), 2)
        # A tracker may repeat one place for a disc at rest, which says nothing of its noise.
        points = (self._left[:count] + 1j * self._left[count : 2 * count])[moves]
        steps, finest = (
            abs(np.diff(points)) ** 2,
            _FINEST_IN_A_VIDEO if clip.is_tracked else _FINEST,
        )
        self._least_variance = max(float(steps.sum()) / max(2 * axes * len(steps), 1), finest**2)

    def _unexplained(self, columns: Floats) -> Floats:
        return np.asarray(columns - self._span @ (self._span.T @ columns))

    def weigh(self) -> Work[None]:
        times, count = self._times, len(self._times)
        knots = np.linspace(times.min(), times.max(), _KNOTS)
        moments = np.append(times, self._meeting)[:, None]
        tents = np.maximum(1 - abs(moments - knots) / (knots[1] - knots[0]), 0)
        is_second = (self._discs == self._discs.max())[:, None]
        self._guesses = []
        for pace, shared in product(_PACES, _SHARED[: 1 + (not is_second.all())]):
            yield None
            apart = abs(knots[:, None] - knots) * np.sqrt(3) / pace
            curve = tents @ np.linalg.cholesky(
                (1 + apart) * np.exp(-apart) + 1e-9 * np.eye(len(knots))
            )
            curve, at_the_meeting = curve[:-1], curve[-1]
            if not is_second.all():
                own = (
                    np.sqrt((1 - shared) / 2)
                    * np.where(is_second, 1, -1)
                    * (curve - at_the_meeting)
                )
                curve = np.hstack([np.sqrt((1 + shared) / 2) * curve, own])
            shapes = np.zeros((len(self._misfits), self._axes * curve.shape[1]))
            shapes[: self._axes * count] = np.kron(np.eye(self._axes), curve)
            unexplained = self._unexplained(shapes)
            powers, mixes = np.linalg.eigh(unexplained.T @ unexplained)
            growth = 1 + _SIZES[:, None] ** 2 * np.maximum(powers, 0)
            evidence = _PRIOR - np.log(growth).sum(axis=1) / 2
            shrink = _SIZES[:, None] ** 2 / growth
            self._guesses.append(_Guess(shapes @ mixes, unexplained @ mixes, shrink, evidence))
        self._squares = np.array([self._product(it, self._left[:, None]) for it in self._guesses])
        self._squares = self._squares[..., 0, 0]
        self._evidence = self._evidence_of(self._squares)

    def _product(self, guess: _Guess, columns: Floats) -> Floats:
        """(sizes, columns, columns): their products with each other, less the curve's part."""
        along = guess.unexplained.T @ columns
        return np.asarray(
            columns.T @ columns - np.einsum("ki,sk,kj->sij", along, guess.shrink, along)
        )

    def _variance(self, squares: Floats) -> Floats:
        return np.asarray(np.maximum(squares / self._freedom, 0.8 * self._least_variance))

    def _evidence_of(self, squares: Floats) -> Floats:
        variance = self._variance(squares)
        fixed = np.array([it.evidence for it in self._guesses])
        return np.asarray(fixed - (self._freedom * np.log(variance) + squares / variance) / 2)

    def odds_for(self, effects: Floats) -> float:
        """The logarithm of the odds that the misfits also hold effects like these columns."""
        columns = np.column_stack([self._left, self._unexplained(effects)])
        products = np.array([self._product(it, columns) for it in self._guesses])
        variance = self._variance(self._squares)[..., None, None]
        grown = np.eye(effects.shape[1]) + products[..., 1:, 1:] / variance
        gained = products[..., :1, 1:] @ np.linalg.solve(grown * variance, products[..., 1:, :1])
        evidence = self._evidence_of(self._squares - gained[..., 0, 0])
        evidence -= np.linalg.slogdet(grown)[1] / 2
        total = np.logaddexp.reduce
        return float(total(evidence.ravel()) - total(self._evidence.ravel()))

    def correction(self) -> tuple[Floats, Floats]:
        """What to take from the unknowns, and their covariance. It sets `scatter` and `sway`."""
        weights = np.exp(self._evidence - self._evidence.max())
        weights /= weights.sum()
        variances = self._variance(self._squares)
        scatter = float((weights * variances).sum())
        covariance = scatter * self._inverse @ self._inverse.T
        steps, sway = [], np.zeros(len(self._misfits))
        for guess, weight, variance in zip(self._guesses, weights, variances, strict=True):
            amounts = guess.shrink * (guess.unexplained.T @ self._left)
            effects = self._inverse @ guess.shapes
            steps.append(self._inverse @ self._misfits - amounts @ effects.T)
            covariance += (effects * ((weight * variance) @ guess.shrink)) @ effects.T
            sway += guess.unexplained @ (weight @ amounts)
        each, weights = np.vstack(steps), weights.ravel()
        step = weights @ each
        covariance += ((each - step).T * weights) @ (each - step)
        self.scatter = np.sqrt(scatter)
        self.sway = float(np.sqrt((sway**2).sum() / (self._axes * len(self._times))))
        few = 1 + 1.5 / self._freedom  # as Student's t is wider than a normal curve
        return step, covariance * (_WIDER * few) ** 2
