"""Paints shapes with ipycanvas. This file and animator.js hold all use of its internals."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import ipycanvas
import numpy as np
from ipycanvas.canvas import _CanvasManager

from carrom._pictures.shapes import Circle, Label, Line, Shape, Square, outline
from carrom._values import Point

_MM = 1000  # canvases are drawn in millimetres, as browsers round very small fonts


class Painter:
    """A set of canvases with a command queue of their own, which no other canvas can stall."""

    def __init__(self) -> None:
        self.manager = _CanvasManager(caching=True)

    def canvas(self, pixels: int) -> ipycanvas.Canvas:
        return ipycanvas.Canvas(width=pixels, height=pixels, _canvas_manager=self.manager)

    def reset(self) -> None:
        """Drop what is half drawn. Also, a reloaded page has forgotten which canvas is current."""
        manager = self.manager
        manager._current_canvas, manager._commands_cache, manager._buffers_cache = None, [], []

    @contextmanager
    def repainting(self, canvas: ipycanvas.Canvas, extent: float) -> Iterator[None]:
        """Clear a canvas that shows `extent` metres each way, and send what is drawn at one go."""
        try:
            middle = canvas.width / 2
            scale = middle / _mm(extent)
            canvas.set_transform(scale, 0, 0, scale, middle, middle)
            canvas.clear_rect(-_mm(extent), -_mm(extent), _mm(2 * extent))
            canvas.line_join = canvas.line_cap = "round"
            yield
            self.manager.flush()
        except Exception:
            self.reset()
            raise

    def paint(self, canvas: ipycanvas.Canvas, extent: float, shapes: Iterable[Shape]) -> None:
        with self.repainting(canvas, extent):
            for shape in shapes:
                _paint(canvas, shape)


def stamp(canvas: ipycanvas.Canvas, sprite: ipycanvas.Canvas, centre: Point, extent: float) -> None:
    """Copy a sprite that reaches `extent` metres each way from its centre."""
    canvas.draw_image(sprite, _mm(centre[0] - extent), _mm(-centre[1] - extent), _mm(2 * extent))


def _mm(metres: float) -> float:
    if not math.isfinite(metres):  # in the browser, this would stop the canvas for good
        raise ValueError(f"cannot draw at {metres}")
    return round(float(metres) * _MM, 2)


def _paint(canvas: ipycanvas.Canvas, shape: Shape) -> None:
    match shape:
        case Circle((x, y), radius, fill, ink, width):
            canvas.begin_path()
            canvas.arc(_mm(x), _mm(-y), abs(_mm(radius)), 0, math.tau)
            _finish(canvas, fill, ink, width)
        case Square():
            _paint(canvas, outline(shape))
        case Line(points, ink, width, dash, fill):
            corners = np.array([(_mm(x), _mm(-y)) for x, y in points], dtype=np.float32)
            if fill:
                canvas.fill_style = fill
                canvas.fill_polygon(corners)
            if ink:
                canvas.stroke_style, canvas.line_width = ink, _mm(width)
                if dash:
                    canvas.set_line_dash([_mm(dash)])
                canvas.stroke_lines(corners)
                if dash:
                    canvas.set_line_dash([])
        case Label((x, y), text, fill, size, halo, rotation):
            canvas.font = f"600 {_mm(size)}px sans-serif"
            canvas.text_align, canvas.text_baseline, canvas.fill_style = "center", "middle", fill
            canvas.translate(_mm(x), _mm(-y))
            canvas.rotate(-math.radians(rotation))
            if halo:
                canvas.stroke_style, canvas.line_width = halo, _mm(size / 4)
                canvas.stroke_text(text, 0, 0)
            canvas.fill_text(text, 0, 0)
            canvas.rotate(math.radians(rotation))
            canvas.translate(-_mm(x), _mm(y))


def _finish(canvas: ipycanvas.Canvas, fill: str | None, ink: str | None, width: float) -> None:
    if fill:
        canvas.fill_style = fill
        canvas.fill()
    if ink:
        canvas.stroke_style, canvas.line_width = ink, _mm(width)
        canvas.stroke()
