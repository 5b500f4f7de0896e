"""The pictures of a board's report, and of a player's progress."""

import re
from collections.abc import Sequence
from dataclasses import replace
from html import escape
from textwrap import wrap

import numpy as np

from carrom._engine.stroke import Stroke
from carrom._pictures.board import EXTENT, empty_board
from carrom._pictures.colours import BLACK, GREEN, RED
from carrom._pictures.labels import PAPER
from carrom._pictures.paths import main_trails
from carrom._pictures.pieces import plain_pieces
from carrom._pictures.shapes import Circle, Label, Line, Shape, rectangle, zoomed
from carrom._pictures.svg import svg
from carrom._position.position import pieces_of
from carrom._text import say

_WIDTH = 420  # pixels
_HALF, _ASPECT = 0.41, 2.6
_LEFT, _RIGHT, _BOTTOM, _TOP = -0.31, 0.37, -0.105, 0.085  # of a chart, within its picture
_FONT = 'font-size="13" font-family="sans-serif"'
_FAINT = "#8d7a5f"


def _chart(shapes: list[Shape], title: str) -> str:
    height = _HALF / _ASPECT
    paper = rectangle(-_HALF, _HALF, -height, height, PAPER)
    return svg(
        [paper, Label((0, 0.125), title, BLACK, 0.03), *shapes], _HALF, title, _WIDTH, _ASPECT
    )


def lead_svg(lead: Sequence[int], marks: Sequence[int], title: str) -> str:
    """After each stroke, from before the first. Ahead is green and up. `marks` get a number."""
    low, high = min(*lead, -1), max(*lead, 1)
    xs = np.linspace(_LEFT, _RIGHT, len(lead)).tolist()

    def y(value: int) -> float:
        return _BOTTOM + (_TOP - _BOTTOM) * (value - low) / (high - low)

    shapes: list[Shape] = []
    for clip, ink in ((max, GREEN), (min, RED)):
        edge = [(x, y(clip(value, 0))) for x, value in zip(xs, lead, strict=True)]
        shapes.append(Line([(_LEFT, y(0)), *edge, (_RIGHT, y(0))], fill=ink + "55"))
    shapes.append(Line([(_LEFT, y(0)), (_RIGHT, y(0))], _FAINT, 0.002))
    shapes.append(Line(list(zip(xs, map(y, lead), strict=True)), BLACK, 0.004))
    for value in (low, high):
        shapes.append(Label((_LEFT - 0.05, y(value)), f"{value:+}".replace("-", "−"), BLACK, 0.028))
    for stroke in marks:
        shapes.append(Circle((xs[stroke], y(lead[stroke])), 0.01, RED, PAPER, 0.003))
        shapes.append(Label((xs[stroke], _BOTTOM - 0.03), str(stroke), RED, 0.028, PAPER))
    return _chart(shapes, title)


def progress_svg(shares: Sequence[float | None], wins: Sequence[bool], title: str) -> str:
    """A bar for each board, as high as its share of chances taken, and green if it was won.

    A board with no share is a ring under the axis, as a bar of any height would be a claim.
    """
    edges = np.linspace(_LEFT, _RIGHT, max(len(shares), 10) + 1).tolist()
    shapes: list[Shape] = []
    for share in (0, 0.5, 1):
        y = _BOTTOM + (_TOP - _BOTTOM) * share
        shapes.append(Line([(_LEFT, y), (_RIGHT, y)], _FAINT, 0.001))
        shapes.append(Label((_LEFT - 0.05, y), f"{share:.0%}", BLACK, 0.026))
    for left, right, taken, won in zip(edges, edges[1:], shares, wins, strict=False):
        ink, gap = GREEN if won else _FAINT, (right - left) / 8
        if taken is None:
            shapes.append(Circle(((left + right) / 2, _BOTTOM - 0.025), 0.006, None, ink, 0.003))
        else:
            top = _BOTTOM + (_TOP - _BOTTOM) * taken
            shapes.append(rectangle(left + gap, right - gap, _BOTTOM - 0.008, top, ink))
    return _chart(shapes, title)


def comparison_svg(red: Stroke | None, green: Stroke | None) -> str:
    """Side by side, if there are both."""
    shapes: list[Shape] = []
    strokes = [(stroke, ink) for stroke, ink in ((red, RED), (green, GREEN)) if stroke]
    count = len(strokes)
    for place, (stroke, ink) in enumerate(strokes):
        board = [*empty_board(stroke.physics, grain=False, faded=True)]
        board += plain_pieces(pieces_of(stroke.before), stroke.physics)
        board += [
            replace(it, width=2.5 * it.width)
            for it in main_trails(stroke, ink)
            if isinstance(it, Line)
        ]
        shapes += zoomed(board, ((count - 1 - 2 * place) * EXTENT * 1.02, 0), 1)
    return svg(shapes, count * EXTENT * 1.02, say("report.picture"), _WIDTH * count / 2, count)


def stacked(parts: Sequence[str | list[str]], title: str) -> str:
    """Pictures, and paragraphs given as their sentences, one under another as one picture."""
    top, body = 0.0, ""
    for part in parts:
        if isinstance(part, str):
            fixed = re.sub(" style=[^ ]*", "", part, count=1)
            body += f'<g transform="translate(0 {top:g})">{fixed}</g>'
            top += float(part.split('height="')[1].partition('"')[0]) + 8
            continue
        for line in wrap(" ".join(part), 56):
            body += f'<text x="6" y="{top + 14:g}" {_FONT}>{escape(line)}</text>'
            top += 19
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {top:g}" width="{_WIDTH}" '
        f'height="{top:g}" style="max-width:100%;height:auto" role="img" '
        f'aria-label="{escape(title)}">'
        f'<rect width="100%" height="100%" fill="{PAPER}"/>{body}</svg>'
    )
