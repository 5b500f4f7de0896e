"""A shot map as a chart of angle against offset."""

import numpy as np

from carrom._pictures.colours import BLACK
from carrom._pictures.shapes import Label, Shape, Square, rectangle
from carrom._pictures.svg import svg
from carrom._text import say
from carrom._values import Bools, Floats, runs

_LEFT, _RIGHT, _BOTTOM, _TOP = -0.29, 0.37, -0.29, 0.33  # of the chart, within its picture


def shot_map_svg(offsets: Floats, angles: Floats, speed: float, scores: Bools) -> str:
    xs = np.linspace(_LEFT, _RIGHT, len(offsets) + 1).tolist()
    ys = np.linspace(_BOTTOM, _TOP, len(angles) + 1).tolist()
    shapes: list[Shape] = [Square(0.41, 0.02, fill="#fbf6ec")]
    shapes.append(rectangle(_LEFT, _RIGHT, _BOTTOM, _TOP, "#ebdcbd"))
    for column, scored in enumerate(scores):
        for start, end in runs(scored):
            shapes.append(rectangle(xs[column], xs[column + 1], ys[start], ys[end], "#0b6b3a"))
    for share in (0, 0.25, 0.5, 0.75, 1):
        column, angle = round(share * (len(offsets) - 1)), np.quantile(angles, share)
        below = (xs[column] + xs[column + 1]) / 2, _BOTTOM - 0.03
        shapes.append(Label(below, f"{offsets[column] * 100:.0f}", BLACK, 0.026))
        beside = _LEFT - 0.05, _BOTTOM + share * (_TOP - _BOTTOM)
        shapes.append(Label(beside, f"{angle:.0f}°", BLACK, 0.026))
    title = say("picture.map_title", speed=speed)
    shapes.append(Label((0.04, 0.37), title, BLACK, 0.03))
    shapes.append(Label((0.04, -0.37), say("picture.map_axis"), BLACK, 0.026))
    return svg(shapes, 0.41, title, 380)
