"""A clip's points under their fit: seen from above, and as speed against time."""

import numpy as np

from carrom._bot.pots import Spots, spots
from carrom._pictures.colours import BLACK
from carrom._pictures.labels import PAPER
from carrom._pictures.recording import INKS
from carrom._pictures.shapes import Circle, Label, Line, Shape, Square
from carrom._pictures.svg import svg
from carrom._values import Floats, Point
from carrom.lessons._measuring.fit import Fit
from carrom.lessons._measuring.table import Clip

_LEFT, _RIGHT, _BOTTOM, _TOP = -0.31, 0.38, -0.34, -0.07  # of the graph
_MOST_DOTS = 150  # of each disc


def _points(places: Spots) -> list[Point]:
    return [(it.real, it.imag) for it in places[~np.isnan(places)].tolist()]


def fit_svg(clip: Clip, fit: Fit, lines: list[str]) -> str:
    every = len(clip.times) // _MOST_DOTS + 1
    times, tracks = clip.times[::every], spots(clip.places)[:, ::every]
    low, high = np.nanmin(clip.places, axis=(0, 1)), np.nanmax(clip.places, axis=(0, 1))
    speeds = abs(np.diff(tracks)) / np.diff(times)
    fastest = float(np.nanmax(speeds, initial=0.1))

    def plan(places: Spots) -> list[Point]:
        return _points((places - spots((low + high) / 2)) * 0.34 / (high - low).max() - 0.21 + 0.2j)

    def graph(moments: Floats, values: Floats) -> list[Point]:
        x = _LEFT + (_RIGHT - _LEFT) * moments / clip.times[-1]
        return _points(x + 1j * (_BOTTOM + (_TOP - _BOTTOM) * values / fastest))

    shapes: list[Shape] = [
        Square(0.41, 0.02, PAPER),
        Line([(_LEFT, _TOP), (_LEFT, _BOTTOM), (_RIGHT, _BOTTOM)], BLACK, 0.002),
        Label((-0.19, _TOP + 0.035), "speed (m/s)", BLACK, 0.028),
        Label((_LEFT - 0.045, _TOP), f"{fastest:.1f}", BLACK, 0.028),
        Label((_LEFT - 0.025, _BOTTOM - 0.02), "0", BLACK, 0.028),
        Label((0, _BOTTOM - 0.035), "time (s)", BLACK, 0.028),
        Label((_RIGHT - 0.02, _BOTTOM - 0.035), f"{clip.times[-1]:.1f}", BLACK, 0.028),
    ]
    for track, pace, ink in zip(tracks, speeds, INKS, strict=False):
        dots = plan(track) + graph((times[1:] + times[:-1]) / 2, pace)
        shapes += [Circle(dot, 0.005, ink + "80") for dot in dots]
    for number, slide in enumerate(fit.slides):
        moments = np.linspace(slide.times[0], slide.times[-1], 30)
        (places,), (velocities,) = fit.motion(fit.values[None], number, moments)
        shapes += [Line(it, BLACK, 0.002) for it in (plan(places), graph(moments, abs(velocities)))]
    for row, line in enumerate(lines):
        name, value = line.split(": ")
        shapes.append(Label((0.2, 0.36 - 0.095 * row), name, "#63513b", 0.028))
        shapes.append(Label((0.2, 0.322 - 0.095 * row), value, BLACK, 0.034))
    return svg(shapes, 0.41, "The fit over the tracked points: " + "; ".join(lines), 440)
