"""A board with things to drag, sliders, and a caption that follows them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import ipywidgets

from carrom._equipment.physics import STANDARD, Physics
from carrom._picture.pieces import Piece, plain_pieces
from carrom._picture.shapes import Shape
from carrom._ui.board.surface import Surface
from carrom._ui.flow.carry import Carry
from carrom._ui.flow.stage import Grip, Screen
from carrom._ui.page.links import Status
from carrom._ui.page.parts import Panel, box, classed
from carrom._ui.page.root import Root
from carrom._ui.plumbing.runner import Runner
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
        runner = Runner()
        self._draw, self._gestures = draw, 0
        self._values = {name: slider.value for name, slider in sliders.items()}
        self._surface = Surface(runner, _LABEL)
        self._status = classed(Status(runner), "status")
        self._panel = Panel(runner)
        controls = [self._slider(name, slider) for name, slider in sliders.items()]
        board = box("table-top", box("frame", self._surface))
        super().__init__(runner, box("layout", board, box("side", self._status, *controls)))
        self.add_class("carrom-small")

        runner.on_error = lambda error: self._say("Something went wrong", repr(error))
        self._carry = Carry(Grip(handles=spots))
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
        self._status.headline, self._status.detail = headline, detail

    def _redraw(self) -> None:
        drawing = self._drawing = self._draw(self._carry.spots, self._values)
        self._surface.lay(drawing.pieces, STANDARD)
        self._surface.sketch(drawing.shapes)
        self._say(drawing.headline, drawing.detail)

    def _settle(self) -> None:
        self._redraw()
        self._gestures += 1
        handles = [piece.centre for piece in self._drawing.pieces[: len(self._carry.spots)]]
        grip = Grip(gestures=self._gestures, handles=handles, handle_radius=0.03, fingertip=22)
        self._carry = Carry(grip, self._carry.chosen)
        self._surface.offer(grip)

    def _still(self) -> tuple[Iterable[Shape], Physics]:
        return [*plain_pieces(self._drawing.pieces, STANDARD), *self._drawing.shapes], STANDARD

    # The Listener

    def press(self, at: Point, screen: Screen) -> None:
        self._carry.press(at, screen)

    def drag(self, at: Point) -> None:
        if self._carry.drag(at):
            self._redraw()

    def release(self, at: Point) -> None:
        if self._carry.drag(at):
            self._settle()

    def key(self, key: str, shift: bool) -> None:
        if self._carry.cancel() if key == "Escape" else self._carry.key(key, shift):
            self._settle()
