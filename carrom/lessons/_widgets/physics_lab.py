"""The physics lab: a practice board with a slider for every constant."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from types import MappingProxyType

import ipywidgets

from carrom._engine.simulate import simulate, simulating
from carrom._engine.stroke import Stroke
from carrom._equipment.physics import RANGES, STANDARD, Physics
from carrom._equipment.seat import Seat
from carrom._equipment.shot import Shot
from carrom._game.commands import SetPosition
from carrom._game.game import Game
from carrom._game.reading import physics_from, position_from
from carrom._game.writing import position_data
from carrom._json import Data
from carrom._pictures.colours import BLUE, RED
from carrom._pictures.paths import trails
from carrom._pictures.pieces import plain_pieces
from carrom._pictures.shapes import Shape
from carrom._pictures.svg import board_svg
from carrom._position.position import Position, pieces_of
from carrom._ui.page.app import App
from carrom._ui.page.job import Job
from carrom._ui.page.page import Page
from carrom._ui.page.panel import Panel, paragraphs
from carrom._ui.runtime.scheduler import Scheduler
from carrom._ui.session.activities.practice import SCATTERED
from carrom._ui.session.request import Request
from carrom._values import instance
from carrom._work import Work, finish
from carrom.lessons._widgets.game_on import game_on

PRESETS: Mapping[str, Physics] = MappingProxyType(
    {
        "dusty": Physics(friction=0.16, cushion_restitution=0.65),
        "tournament": Physics(friction=0.06, cushion_restitution=0.8),
        "ice": Physics(friction=0.02),
        "moon": Physics(gravity=1.62),
    }
)


_FIRST_SLIDERS = ("friction", "coin_restitution", "cushion_restitution")
_FIRST_LEGEND = "Play a shot, then change a constant to see what would have been."


def _both(first: Stroke, second: Stroke) -> list[Shape]:
    return trails(first, BLUE) + trails(second, RED, dash=0.008)


@dataclass(frozen=True, repr=False)
class Comparison:
    """One shot under two sets of constants: `first` is drawn in blue, `second` dashed in red."""

    first: Stroke
    second: Stroke

    def __repr__(self) -> str:
        return f"<Blue: {self.first!r}; red: {self.second!r}>"

    def _repr_svg_(self) -> str:
        physics = self.first.physics
        shapes = plain_pieces(pieces_of(self.first.before), physics) + _both(
            self.first, self.second
        )
        return board_svg(shapes, physics, "One shot under two sets of constants", faded=True)


def compare(
    position: Position, shot: Shot, first: Physics, second: Physics, seat: Seat = Seat.SOUTH
) -> Comparison:
    """A picture of one shot, overlaid under two sets of constants.

    The second is played at the same power, so its speed follows its `max_speed`.
    """
    stroke = simulate(position, shot, first, seat)
    return Comparison(stroke, finish(_again(stroke, second)))


def _again(stroke: Stroke, physics: Physics) -> Work[Stroke]:
    top = instance("second", physics, Physics).max_speed
    speed = min(stroke.shot.speed * (top / stroke.physics.max_speed), top)
    return simulating(stroke.before, replace(stroke.shot, speed=speed), physics, stroke.seat)


def physics_lab(position: Position | Game = SCATTERED, physics: Physics = STANDARD) -> App:
    """A practice board with sliders. Assigning to its `physics` moves them too.

    A game gives its position as the shooter sees it, and unless told otherwise its physics.
    """
    if isinstance(position, Game):
        physics = position.physics if physics is STANDARD else physics
        position = position.position.seen_from(position.seat)
    return _Lab(Request.of({"position": position, "physics": physics, "language": "en"}))


class _Lab(App):
    _invitation = "invitation.drag"  # as in the other lessons, and not the game's "play"
    _has_game = False

    def __init__(self, request: Request, scheduler: Scheduler | None = None) -> None:
        super().__init__(request, scheduler)
        self.children += (self._job.bar, self._game_box)
        self._keep_set_up(self._page.panel, self._kept, self._restore)

    def _kept(self) -> Data:
        return {"physics": asdict(self.physics), "position": position_data(self.game.position)}

    def _restore(self, kept: Data) -> None:
        physics, position = physics_from(kept["physics"]), position_from(kept["position"])
        self.physics = physics
        self._session.navigator.current.send(SetPosition(position))

    def _side(self, page: Page) -> ipywidgets.Widget:
        panel, self._legend, self._job = page.panel, _FIRST_LEGEND, Job(page.panel)
        page.session.turns.began.subscribe(self._overlay)
        presets = [self._preset(panel, name.title(), physics) for name, physics in PRESETS.items()]
        self._is_unfolded = False
        to_game, self._game_box = game_on(
            panel, lambda: self.physics if self.physics != STANDARD else None
        )

        def sliders(names: Iterable[str]) -> ipywidgets.Widget:
            return panel.box("sliders", *(self._slider(panel, name) for name in names))

        fold = panel.button(
            lambda: "Fewer constants" if self._is_unfolded else "More constants",
            lambda: setattr(self, "_is_unfolded", not self._is_unfolded),
            "nudge",
        )
        others = (name for name in RANGES if name not in _FIRST_SLIDERS)
        return panel.box(
            "spare lab",
            panel.html(
                "quiet legend", lambda: paragraphs(page.session.coaching.lines or [self._legend])
            ),
            sliders(_FIRST_SLIDERS),
            panel.box("row", *presets, self._preset(panel, "Reset", STANDARD)),
            fold,
            to_game,
            panel.on_demand("stack", lambda: self._is_unfolded, lambda: sliders(others)),
        )

    def _preset(self, panel: Panel, label: str, physics: Physics) -> ipywidgets.Widget:
        return panel.button(label, lambda: setattr(self, "physics", physics), "nudge")

    def _slider(self, panel: Panel, name: str) -> ipywidgets.Widget:
        def write(value: float) -> None:
            try:
                rounded = min(max(float(f"{value:.3g}"), low), high)
                self.physics = self.physics.replace(**{name: rounded})
            except ValueError as refusal:
                self._session.dialogs.warn(f"Refused: {refusal}.")

        low, high, unit = RANGES[name]
        label = name.replace("_", " ").capitalize() + (f" ({unit})" if unit else "")
        options = {"description": label, "readout_format": ".3g", "continuous_update": False}
        if low and high / low > 50:
            slider = ipywidgets.FloatLogSlider(
                min=math.log10(low), max=math.log10(high), step=0.01, **options
            )
        else:
            slider = ipywidgets.FloatSlider(min=low, max=high, step=(high - low) / 200, **options)
        return panel.control(slider, lambda: getattr(self.physics, name), write)

    def _overlay(self) -> None:
        """Lay the last shot over the board: as played, and under other constants."""
        turns, now = self._session.turns, self.physics
        self._job.cancel()
        play = next(turns.shown.last_plays(), None)
        if not (play and turns.person and turns.activity.coins_movable):
            self._legend = _FIRST_LEGEND
            return
        move = play.move
        other, which = (
            (now, "now in force") if now != move.physics else (STANDARD, "of a standard board")
        )
        self._legend = "Blue is the last shot. Change a constant to see what would have been."
        turns.person.advise(trails(move.stroke, BLUE))
        if other != move.physics:
            self._legend = "Blue is the last shot."
            self._job.start(
                _compared(move.stroke, other, which), turns.scope.while_live(self._show)
            )

    def _show(self, compared: tuple[list[Shape], str]) -> None:
        shapes, self._legend = compared
        if person := self._session.turns.person:
            person.advise(shapes)


def _compared(stroke: Stroke, other: Physics, which: str) -> Work[tuple[list[Shape], str]]:
    """The trails, and their legend."""
    try:
        shapes = _both(stroke, (yield from _again(stroke, other)))
    except ValueError as why:
        legend = f"The last shot cannot be played with the constants {which}: {why}."
        return trails(stroke, BLUE), legend
    return shapes, f"Blue is the last shot. Red is the same, with the constants {which}."
