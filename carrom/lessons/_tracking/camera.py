"""Follows a camera that is held in the hand, by laying each frame over the first.

It is Lucas and Kanade's method, from coarse to fine, on the board's sharpest points. Whatever has
moved on the board, such as a hand, fits badly and is given no weight.
"""

from collections.abc import Callable

import numpy as np

from carrom._bot.pots import Spots
from carrom._values import Bools, Floats
from carrom.lessons._tracking.images import Picture, blurred, centres, halved, mapped, sampled

_SHRUNK = (8, 4, 2)  # each level, from the coarsest
_CELLS, _IN_A_CELL = 8, 16  # points are chosen from so many cells each way, so as to be spread
_FAINTEST = 1.5  # a point's slope of brightness, out of 255
_FEWEST, _FEWEST_CELLS, _STEPS = 30, 24, 6
_LOOSEST = 0.2  # pixels: a way of moving that the points show no better than this is not tried
_ALIKE = 0.6  # the correlation below which the board is not taken to be found


def _levels(frame: Picture) -> list[Floats]:
    """With only fine detail, which glare and shade change little."""
    levels = [frame[..., 0].astype(np.float32) + frame[..., 1] + frame[..., 2]]
    for _ in _SHRUNK:
        levels.append(halved(levels[-1]))
    return [(blurred(it, 1) + it - 2 * blurred(it, 3)) / 6 for it in levels[:0:-1]]


class _Marks:
    """The first frame's sharpest points at one level, and how each changes as the camera moves."""

    def __init__(self, image: Floats, shrunk: int, is_wanted: Callable[[Spots], Bools]) -> None:
        self.shrunk, points = shrunk, centres(*image.shape)
        down, across = np.gradient(image)
        slopes = np.hypot(across, down) * is_wanted(points * shrunk)
        slopes[:3] = slopes[-3:] = slopes[:, :3] = slopes[:, -3:] = 0
        chosen, self.cells = np.zeros(image.shape, bool), 0  # that have some
        for rows in np.array_split(np.arange(image.shape[0]), _CELLS):
            for columns in np.array_split(np.arange(image.shape[1]), _CELLS):
                cell = slopes[np.ix_(rows, columns)]
                least = np.sort(cell, axis=None)[-_IN_A_CELL:].min(initial=np.inf)
                chosen[np.ix_(rows, columns)] = cell >= max(least, _FAINTEST)
                self.cells += chosen[np.ix_(rows, columns)].sum() >= 3
        self.points, self.values = points[chosen] * shrunk, image[chosen]
        # The eight ways to move are scaled to shift the picture's edge by about a pixel.
        self.half = max(image.shape) * shrunk / 2
        x, y = self.points.real / self.half - 1, self.points.imag / self.half - 1
        gx, gy = np.asarray(across)[chosen], np.asarray(down)[chosen]
        outward = -(gx * x + gy * y)
        self.slopes = np.array([gx * x, gx * y, gx, gy * x, gy * y, gy, outward * x, outward * y]).T

    def improved(self, image: Floats, view: Floats) -> tuple[Floats, float]:
        """The view, and how alike the points are in it."""
        scale = np.array([[self.half, 0, self.half], [0, self.half, self.half], [0, 0, 1]])
        for _ in range(_STEPS):
            seen, is_inside = sampled(image, mapped(view, self.points) / self.shrunk)
            misfits = seen - self.values
            spread = max(1.5 * float(np.median(abs(misfits))), 0.7)
            weights = np.maximum(1 - (misfits / (4 * spread)) ** 2, 0) ** 2 * is_inside
            weighted = self.slopes.T * weights
            powers, ways = np.linalg.eigh(weighted @ self.slopes)
            is_shown = powers > (spread / _LOOSEST) ** 2
            step = (
                ways[:, is_shown]
                @ (ways.T @ (weighted @ misfits) / np.maximum(powers, 1e-9))[is_shown]
            )
            moved = np.eye(3) + np.append(step, 0).reshape(3, 3) * self.shrunk / self.half
            view = view @ scale @ np.linalg.inv(scale @ moved)
            if abs(step).max() < 0.03:
                break
        sizes = np.sqrt((weights @ seen**2) * (weights @ self.values**2))
        return view, float(weights @ (seen * self.values) / max(sizes, 1e-9))


class Camera:
    """Its `view` is the matrix from the first frame's pixels to the latest's."""

    def __init__(self, first: Picture, is_wanted: Callable[[Spots], Bools]) -> None:
        """It goes by the points that are wanted. With too few, the camera is taken to be fixed."""
        self.view: Floats = np.eye(3)
        levels = zip(_levels(first), _SHRUNK, strict=True)
        self._marks = [_Marks(image, shrunk, is_wanted) for image, shrunk in levels]
        self._is_fixed = self._marks[-1].cells < _FEWEST_CELLS

    def follow(self, frame: Picture) -> bool:
        """Whether it has found the board."""
        if self._is_fixed:
            return True
        view, likeness = self.view, 1.0
        for marks, image in zip(self._marks, _levels(frame), strict=True):
            if len(marks.points) >= _FEWEST:
                better, likeness = marks.improved(image, view)
                view = better if likeness > _ALIKE / 2 else view
        if likeness > _ALIKE:
            self.view = view / view[2, 2]
        return likeness > _ALIKE
