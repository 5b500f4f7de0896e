"""The board as a widget: three canvases (board, pieces, guide) under a sheet that takes input."""

import math
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path

import ipywidgets
import traitlets

from carrom._equipment.physics import STANDARD, Physics
from carrom._picture.board import EXTENT, empty_board
from carrom._picture.pieces import KINDS, SHADOW_REACH, Kind, Piece, piece, radius_of
from carrom._picture.shapes import Shape
from carrom._picture.svg import svg
from carrom._ui.board.canvas import Easel, stamp
from carrom._ui.flow.film import Film
from carrom._ui.flow.stage import Grip, Listener, Screen
from carrom._ui.plumbing.link import Link, Message, ignoring_junk
from carrom._ui.plumbing.runner import Runner
from carrom._values import Point

_HERE = Path(__file__).parent
_LEAST_PIXELS, _MOST_PIXELS = 256, 2560
_LATE = 3.0  # seconds to wait for a page to say that a film has ended


class _Sheet(Link):
    _esm = _HERE / "sheet.js"
    _css = _HERE / "surface.css"
    grip = traitlets.Any().tag(sync=True)
    striker = traitlets.Unicode().tag(sync=True)
    label = traitlets.Unicode().tag(sync=True)
    extent = traitlets.Float(EXTENT).tag(sync=True)


class _Projector(Link):
    _esm = _HERE / "projector.js"
    canvas = traitlets.Unicode().tag(sync=True)
    sprites = traitlets.Dict().tag(sync=True)
    extent = traitlets.Float(EXTENT).tag(sync=True)


class _Speaker(Link):
    _esm = _HERE / "speaker.js"
    muted = traitlets.Bool(False).tag(sync=True)


class Surface(ipywidgets.Box):
    """A `Stage` in the browser. It remembers what it shows, to paint it again for a new view."""

    def __init__(self, runner: Runner, label: str) -> None:
        self._runner = runner
        self._easel = Easel()
        self._layers = [self._easel.canvas(_LEAST_PIXELS) for _ in range(3)]
        self._board, self._pieces, self._guide = self._layers
        self._sprites = {kind: self._easel.canvas(8) for kind in KINDS}
        self._sheet = _Sheet(runner, label=label)
        self._projector = _Projector(
            runner,
            canvas=self._pieces.model_id,
            sprites={kind: sprite.model_id for kind, sprite in self._sprites.items()},
        )
        self.speaker = _Speaker(runner)
        self._unseen = [*self._sprites.values(), self._easel.manager]
        super().__init__([*self._layers, self._sheet, self._projector, self.speaker])
        self.add_class("carrom-surface")
        self._guide.add_class("carrom-guide")
        self._sheet.add_class("carrom-board")

        self._connected = False
        self._physics = STANDARD
        self._laid: Sequence[Piece] = ()
        self._sketched: Sequence[Shape] = ()
        self._screen = Screen()
        self._film = 0
        self._on_end: Callable[[], None] | None = None
        self.on_connect: Callable[[], None] = lambda: None
        self._sheet.hear("view", self._view_appeared)
        self._sheet.hear("screen", self._note_screen)
        self._projector.hear("ended", lambda message: self._ended(message.number("film", 0, 1e15)))

    def listen(self, listener: Listener) -> None:
        """Pass on the pointer and keys, which the sheet hands to the canvas as ordinary events."""

        def pointer(handle: Callable[[Point], None]) -> Callable[[object, object], None]:
            return self._runner.guarded(
                lambda x, y: ignoring_junk(lambda at: handle(self._point(at)), {"x": x, "y": y})
            )

        def key(key: object, shift: object, *_: object) -> None:
            ignoring_junk(
                lambda typed: listener.key(typed.text("key"), shift is True), {"key": key}
            )

        self._guide.on_mouse_down(pointer(lambda at: listener.press(at, self._screen)))
        self._guide.on_mouse_move(pointer(listener.drag))
        self._guide.on_mouse_up(pointer(listener.release))
        self._guide.on_key_down(self._runner.guarded(key))

    # The Stage

    def lay(self, pieces: Sequence[Piece], physics: Physics) -> None:
        self._stop_film()
        self._use(physics)
        self._laid = pieces
        self._paint_pieces()

    def sketch(self, shapes: Sequence[Shape]) -> None:
        if self._connected and (shapes or self._sketched):
            self._easel.paint(self._guide, EXTENT, shapes)
        self._sketched = shapes

    def offer(self, grip: Grip | None) -> None:
        self._sheet.grip = asdict(grip) if grip else None

    def project(self, film: Film, physics: Physics, on_end: Callable[[], None]) -> None:
        self._use(physics)
        self._film = number = self._film + 1
        self._on_end = on_end
        reach = {kind: self._sprite_extent(kind) for kind in KINDS}
        self._projector.tell(
            "play",
            film=number,
            seconds=film.seconds,
            tracks=film.tracks,
            reach=reach,
            decorative=film.decorative,
        )
        self.speaker.tell("play", sounds=film.sounds)
        self._runner.later(film.seconds + _LATE, lambda: self._ended(number))

    def turn(self, quarters: int) -> None:
        self._sheet.tell("turn", quarters=quarters)

    def focus(self) -> None:
        self._sheet.tell("focus")

    # Painting

    def repaint(self) -> None:
        """Paint everything again, for a page that has just appeared or come back."""
        self._easel.reset()
        self._paint_equipment()
        self._easel.paint(self._guide, EXTENT, self._sketched)
        if self._on_end is None:
            self._paint_pieces()

    def _use(self, physics: Physics) -> None:
        if physics != self._physics:
            self._physics = physics
            self._paint_equipment()

    def _sprite_extent(self, kind: Kind) -> float:
        return radius_of(kind, self._physics) * SHADOW_REACH

    def _paint_equipment(self) -> None:
        if not self._connected:
            return
        self._easel.paint(self._board, EXTENT, empty_board(self._physics, grain=True))
        for kind, sprite in self._sprites.items():
            extent = self._sprite_extent(kind)
            shapes = piece(kind, (0, 0), radius_of(kind, self._physics))
            # Twice the board's resolution keeps a piece crisp between pixels.
            sprite.width = sprite.height = math.ceil(2 * self._board.width * extent / EXTENT)
            self._easel.paint(sprite, extent, shapes)
            if kind == "striker":
                self._sheet.striker = svg(shapes, EXTENT, "The striker", self._board.width)

    def _paint_pieces(self) -> None:
        if self._connected:
            with self._easel.repainting(self._pieces, EXTENT):
                for kind, centre in self._laid:
                    stamp(self._pieces, self._sprites[kind], centre, self._sprite_extent(kind))

    # Messages from the page

    def _view_appeared(self, message: Message) -> None:
        # Views share the canvases, so the largest sets their size.
        pixels = min(math.ceil(message.number("pixels", 0)), _MOST_PIXELS)
        for layer in self._layers:
            layer.width = layer.height = max(pixels, layer.width)
        first, self._connected = not self._connected, True
        self.repaint()
        if first:
            self.on_connect()

    def _note_screen(self, message: Message) -> None:
        edges = (message.number(edge) for edge in ("left", "bottom", "right", "top"))
        self._screen = Screen(message.number("pixel", 1e-5, 0.02), *edges)

    def _point(self, at: Message) -> Point:
        scale = 2 * EXTENT / self._guide.width
        return at.number("x") * scale - EXTENT, EXTENT - at.number("y") * scale

    def _ended(self, film: float) -> None:
        if film == self._film and self._on_end is not None:
            on_end, self._on_end = self._on_end, None
            on_end()

    def _stop_film(self) -> None:
        if self._on_end is not None:
            self._on_end = None
            self._projector.tell("stop")
            self.speaker.tell("stop")
