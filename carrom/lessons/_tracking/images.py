"""The little image processing that tracking needs.

A point is x + iy, in pixels from the top left corner. So the first pixel's centre is 0.5 + 0.5i.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from carrom._bot.pots import Spots
from carrom._values import Bools, Floats

Picture = NDArray[np.uint8]  # (rows, columns, 3)


def centres(rows: int, columns: int) -> Spots:
    return np.asarray(np.arange(columns) + 0.5 + 1j * (np.arange(rows)[:, None] + 0.5))


def perspective(source: Spots, target: Spots) -> Floats:
    """The matrix that takes four points to four others."""
    ones, zeros = np.column_stack([source.real, source.imag, np.ones(4)]), np.zeros((4, 3))
    terms = np.block(
        [
            [ones, zeros, -target.real[:, None] * ones[:, :2]],
            [zeros, ones, -target.imag[:, None] * ones[:, :2]],
        ]
    )
    return np.append(np.linalg.solve(terms, np.append(target.real, target.imag)), 1).reshape(3, 3)


def mapped(matrix: Floats, points: Spots) -> Spots:
    x, y = points.real, points.imag
    across, down, depth = (a * x + b * y + c for a, b, c in matrix.tolist())
    return np.asarray(across / depth + 1j * (down / depth))


def sampled(image: NDArray[Any], points: Spots) -> tuple[Floats, Bools]:
    """Its values between the pixels, and which points are inside it."""
    rows, columns = image.shape[:2]
    x, y = (
        np.clip(points.real - 0.5, 0, columns - 1.001),
        np.clip(points.imag - 0.5, 0, rows - 1.001),
    )
    left, top = x.astype(np.intp), y.astype(np.intp)
    right, down = (x - left).astype(np.float32), (y - top).astype(np.float32)
    if image.ndim == 3:
        right, down = right[..., None], down[..., None]
    pixels, at = image.reshape(rows * columns, *image.shape[2:]), top * columns + left
    a, b, c, d = (pixels.take(at + n, 0).astype(np.float32) for n in (0, 1, columns, columns + 1))
    a += (b - a) * right
    c += (d - c) * right
    return a + (c - a) * down, (abs(points.real - 0.5 - x) < 1) & (abs(points.imag - 0.5 - y) < 1)


def blurred(image: Floats, reach: int) -> Floats:
    """The mean of the square that goes so many pixels each way."""
    width = 2 * reach + 1
    sums = np.pad(image, (reach + 1, reach), "edge").cumsum(axis=0)
    sums = (sums[width:] - sums[:-width]).cumsum(axis=1)
    return np.asarray((sums[:, width:] - sums[:, :-width]) / width**2)


def halved(image: Floats) -> Floats:
    rows, columns = (it // 2 * 2 for it in image.shape)
    pairs = image[0:rows:2, :columns] + image[1:rows:2, :columns]
    return (pairs[:, ::2] + pairs[:, 1::2]) / 4


def dot(one: Floats, other: Floats) -> Floats:
    """Of colours."""
    products = one * other
    return products[..., 0] + products[..., 1] + products[..., 2]
