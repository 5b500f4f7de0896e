"""A board with things to drag, sliders, and a caption that follows them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import ipywidgets

from carrom._equipment.physics import STANDARD, Physics
from carrom._equipment.pieces import Piece
from carrom._pictures.pieces import plain_pieces
from carrom._pictures.shapes import Shape
from carrom._ui.board.widget import CanvasBoard
from carrom._ui.page.panel import Panel
from carrom._ui.page.root import Root
from carrom._ui.page.scripted import Status
from carrom._ui.runtime.scheduler import Scheduler
from carrom._ui.turns.dragging import PieceDrag
from carrom._ui.turns.view import InputSpec, Viewport
from carrom._values import Point

_LABEL = "A diagram. The arrow keys move a piece; A and D choose which."


class Slider(NamedTuple):
    label: str
    value: float
    low: float
    high: float
    step: float


class Drawing(NamedTuple):
    pieces: Sequence[Piece]  # the first of these can be dragged, and say where they ended up
    shapes: Sequence[Shape]
    headline: str
    detail: str


Draw = Callable[[Sequence[Point], Mapping[str, float]], Drawing]


class Diagram(Root):
    """`draw` is given where the pieces were dragged to, and the sliders' values."""

    def __init__(self, spots: Sequence[Point], sliders: Mapping[str, Slider], draw: Draw) -> None:
        scheduler = Scheduler()
        self._draw, self._gestures = draw, 0
        self._values = {name: slider.value for name, slider in sliders.items()}
        self._surface = CanvasBoard(scheduler, _LABEL)
        self._panel = Panel(scheduler)
        self._status, box = self._panel.make(Status, "status", scheduler), self._panel.box
        controls = [self._slider(name, slider) for name, slider in sliders.items()]
        board = box("table-top", box("frame", self._surface))
        super().__init__(scheduler, box("layout", board, box("side", self._status, *controls)))
        self.add_class("carrom-small")

        scheduler.failed.subscribe(lambda error: self._say("Something went wrong", repr(error)))
        self._carry = PieceDrag(InputSpec(handles=spots))
        self._surface.listen(self)
        self._settle()
        self._panel.refresh()

    def _slider(self, name: str, slider: Slider) -> ipywidgets.Widget:
        def write(value: float) -> None:
            self._values[name] = value
            self._redraw()

        label, value, low, high, step = slider
        widget = ipywidgets.FloatSlider(
            value,
            min=low,
            max=high,
            step=step,
            description=label,
            readout_format=".0f" if step >= 1 else ".2f",
        )
        return self._panel.control(widget, lambda: self._values[name], write)

    def _say(self, headline: str, detail: str) -> None:
        self._status.content = {"headline": headline, "entries": [("", "", detail)]}

    def _redraw(self) -> None:
        drawing = self._drawing = self._draw(self._carry.spots, self._values)
        self._surface.show_pieces(drawing.pieces, STANDARD)
        self._surface.show_shapes(drawing.shapes)
        self._say(drawing.headline, drawing.detail)

    def _settle(self) -> None:
        self._redraw()
        self._gestures += 1
        handles = [piece.centre for piece in self._drawing.pieces[: len(self._carry.spots)]]
        spec = InputSpec(gestures=self._gestures, handles=handles, handle_radius=0.03, fingertip=22)
        self._carry = PieceDrag(spec, self._carry.chosen)
        self._surface.accept(spec)

    def _still(self) -> tuple[Iterable[Shape], Physics]:
        return [*plain_pieces(self._drawing.pieces, STANDARD), *self._drawing.shapes], STANDARD

    # The InputListener

    def press(self, at: Point, viewport: Viewport) -> None:
        self._carry.press(at, viewport)

    def drag(self, at: Point) -> None:
        if self._carry.drag(at):
            self._redraw()

    def release(self, at: Point) -> None:
        if self._carry.drag(at):
            self._settle()

    def key(self, key: str, shift: bool) -> None:
        if self._carry.cancel() if key == "Escape" else self._carry.key(key, shift):
            self._settle()
