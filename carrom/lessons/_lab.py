"""The physics lab: a practice board with a slider for every constant."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

import ipywidgets

from carrom._engine.simulate import simulate
from carrom._engine.stroke import Stroke, trails
from carrom._equipment.physics import RANGES, STANDARD, Physics
from carrom._equipment.seat import Seat
from carrom._equipment.shot import Shot
from carrom._picture.pieces import plain_pieces
from carrom._picture.shapes import Shape
from carrom._picture.svg import board_svg
from carrom._position.position import Position, pieces_of
from carrom._ui.flow.guide import INK, WARNING
from carrom._ui.flow.table import Phase
from carrom._ui.host.activities import SCATTERED
from carrom._ui.host.request import Request
from carrom._ui.page.app import App
from carrom._ui.page.parts import Panel, box, paragraphs

PRESETS: Mapping[str, Physics] = MappingProxyType(
    {
        "dusty": Physics(friction=0.16, cushion_restitution=0.65),
        "tournament": Physics(friction=0.06, cushion_restitution=0.8),
        "ice": Physics(friction=0.02),
        "moon": Physics(gravity=1.62),
    }
)


@dataclass(frozen=True, repr=False)
class Comparison:
    """One shot under two sets of constants: `first` is drawn in blue, `second` dashed in red."""

    first: Stroke
    second: Stroke

    def _shapes(self) -> list[Shape]:
        return trails(self.first, INK) + trails(self.second, WARNING, dash=0.008)

    def __repr__(self) -> str:
        return f"<Blue: {self.first!r}; red: {self.second!r}>"

    def _repr_svg_(self) -> str:
        physics = self.first.physics
        shapes = plain_pieces(pieces_of(self.first.before), physics) + self._shapes()
        return board_svg(shapes, physics, "One shot under two sets of constants")


def compare(
    position: Position, shot: Shot, first: Physics, second: Physics, seat: Seat = Seat.SOUTH
) -> Comparison:
    """A picture of one shot, overlaid under two sets of constants."""
    return Comparison(simulate(position, shot, first, seat), simulate(position, shot, second, seat))


def physics_lab(position: Position = SCATTERED, physics: Physics = STANDARD) -> App:
    """A practice board with sliders. Assigning to its `physics` moves them too."""
    return _Lab(Request.of({"position": position, "physics": physics}))


class _Lab(App):
    _invitation = "run this cell to drag"  # as in the other lessons, and not the game's "play"

    def _extra_controls(self, panel: Panel) -> list[ipywidgets.Widget]:
        self._overlaid, self._legend = -1, ""
        presets = [self._preset(panel, name.title(), physics) for name, physics in PRESETS.items()]
        return [
            panel.html("streak legend", self._overlay),
            box("row", *presets, self._preset(panel, "Reset", STANDARD)),
            box("sliders", *(self._slider(panel, name) for name in RANGES)),
        ]

    def _preset(self, panel: Panel, label: str, physics: Physics) -> ipywidgets.Widget:
        return panel.button(label, lambda: self._host.set_physics(physics), "nudge")

    def _slider(self, panel: Panel, name: str) -> ipywidgets.Widget:
        def write(value: float) -> None:
            try:
                rounded = min(max(float(f"{value:.3g}"), low), high)
                self._host.set_physics(self._host.table.game.physics.replace(**{name: rounded}))
            except ValueError as refusal:
                self._host.notices.say(f"Refused: {refusal}.")

        low, high, unit = RANGES[name]
        label = name.replace("_", " ").capitalize() + f" ({unit})" * bool(unit)
        options = {"description": label, "readout_format": ".3g", "continuous_update": False}
        if low and high / low > 50:
            slider = ipywidgets.FloatLogSlider(
                min=math.log10(low), max=math.log10(high), step=0.01, **options
            )
        else:
            slider = ipywidgets.FloatSlider(min=low, max=high, step=(high - low) / 200, **options)
        return panel.control(slider, lambda: getattr(self._host.table.game.physics, name), write)

    def _overlay(self) -> str:
        """Once a turn, lay the last shot over the board: as played, and under other constants."""
        table = self._host.table
        if table.phase is not Phase.PERSON or not table.game.history or table.game.rules:
            return paragraphs(["Play a shot, then change a constant to see what would have been."])
        if self._overlaid != table.turn:
            self._overlaid, move, now = table.turn, table.game.history[-1], table.game.physics
            other, which = (
                (now, "now in force") if now != move.physics else (STANDARD, "of a standard board")
            )
            self._legend = "Blue is the last shot. Change a constant to see what would have been."
            shapes = trails(move.stroke, INK)
            if other != move.physics:
                try:
                    shapes = compare(
                        move.before, move.shot, move.physics, other, move.seat
                    )._shapes()
                    self._legend = (
                        f"Blue is the last shot. Red is the same, with the constants {which}."
                    )
                except ValueError as why:
                    self._legend = (
                        f"The last shot cannot be played with the constants {which}: {why}."
                    )
            table.advise(shapes)
        return paragraphs([self._legend])
