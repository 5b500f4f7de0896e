"""The moving picture of a gesture, over the board. 5-tutorial.css moves it."""

from html import escape

from carrom._pictures.board import EXTENT
from carrom._pictures.colours import BLUE
from carrom._pictures.shapes import Line, arrow
from carrom._pictures.svg import svg
from carrom._ui.session.activities.base import Gesture
from carrom._values import Point

# A hand that points, with its fingertip at (0, 0).
_HAND = (
    '<svg viewBox="-20 -20 60 70"><circle r="11"/><path d="M-4 0a4 4 0 0 1 8 0v14'
    "a3.7 3.7 0 0 1 7.4 1a3.6 3.6 0 0 1 7.2 1.5a3.4 3.4 0 0 1 6.8 1.5v12q0 7-5 14h-19"
    'q-5-6-13-17a3.8 3.8 0 0 1 6-4l1.6 2z"/></svg>'
)


def picture(gesture: Gesture) -> str:
    start, bend, end = gesture.finger
    track = [Line([start, bend], BLUE + "99", 0.005), *arrow(bend, end, BLUE + "99", 0.005)]
    places = dict(zip(("start", "bend", "end"), gesture.finger, strict=True))
    places |= dict(zip(("from", "to"), gesture.striker, strict=True))
    style = "".join(f"--{name}: {_translation(at)};" for name, at in places.items())
    moves = "follows" if gesture.follows else "flies"
    return (
        f'<div class="carrom-gesture" style="{style}" aria-hidden="true">'
        f'{svg(track, EXTENT, "", 400)}<b class="carrom-{moves}"></b><i>{_HAND}</i></div>'
    )


def keys(gesture: Gesture) -> str:
    return f'<div class="carrom-tip carrom-keys">{escape(gesture.keys)}</div>'


def _translation(at: Point) -> str:
    return f"{50 * at[0] / EXTENT:.1f}cqw {-50 * at[1] / EXTENT:.1f}cqw"
