"""A person's turn: the pointer and keys, and the guide that answers them."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from carrom._equipment.seat import SEATS, Seat, from_seat
from carrom._equipment.shot import Shot, Stance
from carrom._game import placing
from carrom._game.commands import FinishPlacing, MoveReturnedCoin, SetPosition, Shoot
from carrom._geometry import pair
from carrom._pictures.shapes import Shape
from carrom._position.position import coins_of, pieces_of
from carrom._ui.turns import guide
from carrom._ui.turns.aiming import AimGesture, Deed, is_backwards
from carrom._ui.turns.dragging import PieceDrag
from carrom._ui.turns.playable import Playable
from carrom._ui.turns.turn import Turn
from carrom._ui.turns.view import InputSpec, Viewport
from carrom._values import Point

_FORECAST_EVERY = 0.06  # seconds; a forecast plays the whole stroke, too slow for every move
_CONFIRM = ("Enter", " ")


class PersonTurn:
    """With no free stretch of baseline there is no striker, and so no `aiming`."""

    def __init__(self, turn: Turn, activity: Playable, generation: int) -> None:
        self.turn, self._activity, self._position = turn, activity, turn.position
        coins = coins_of(self._position)
        self._movable = list(range(len(coins))) if activity.coins_movable else turn.rows_to_place
        self._spec = InputSpec(
            generation=generation,
            side=SEATS.index(turn.side),
            free=[(turn.offset, turn.offset)] if activity.is_pinned else turn.free,
            offset=turn.offset,
            radius=turn.physics.striker_diameter / 2,
            handles=[pair(spot) for spot in coins[self._movable]],
            handle_radius=turn.physics.coin_diameter / 2,
        )
        self.aiming = AimGesture(self._spec, activity.held_angle) if self._spec.free else None
        self.has_placed = False
        self.has_flicked = False  # forwards, which would have sent the striker backwards
        self.refusal: placing.Misplacement | None = None  # of the last place tried
        self._drag = PieceDrag(self._spec)
        self._advice: Sequence[Shape] = ()
        self._choices: Sequence[tuple[Point, Shot]] = ()
        self._pressed = (0.0, 0.0), Viewport()
        self._guide_is_due = False

    @property
    def has_aimed(self) -> bool:
        return self.aiming is not None and self.aiming.aim.taken

    @property
    def set_up_shot(self) -> Shot | None:
        """The shot that was set up, for as long as Shoot would play it."""
        return self.aiming.aim.exact if self.aiming and self.has_aimed else None

    @property
    def reader(self) -> Seat:
        """The side from which words on the board are read."""
        return self.turn.side if self._activity.is_shared else SEATS[0]

    def show(self) -> None:
        """Tell the page where the striker and the aim have ended up."""
        offset = self.aiming.aim.offset if self.aiming else 0.0
        if self.aiming:
            self._activity.offsets[self.turn.state.seat] = offset
        refines = self.has_aimed and self.turn.preferences.aim_then_shoot
        gestures = self._spec.gestures + 1
        self._spec = replace(self._spec, offset=offset, refines=refines, gestures=gestures)
        if self.aiming:
            self.aiming.spec = self._spec
        self.turn.view.accept(self._spec)
        self._show_guide()
        self._tell_stance()

    def advise(self, shapes: Sequence[Shape], choices: Sequence[tuple[Point, Shot]] = ()) -> None:
        """Draw these under the guide. A tap on one of the `choices` sets up its shot."""
        self._advice, self._choices = shapes, choices
        self.show()

    # The InputListener

    def press(self, at: Point, viewport: Viewport) -> None:
        self._pressed = at, viewport
        on_striker = self.aiming and self.aiming.is_on_striker(at, viewport)
        if (on_striker or not self._drag.press(at, viewport)) and self.aiming:
            self.aiming.press(at, viewport)

    def drag(self, at: Point) -> None:
        if self._drag.drag(at):
            self._show_pieces()
        elif self.aiming:
            was = self.aiming.aim
            self.aiming.drag(at)
            if self.aiming.aim != was and (self.has_aimed or was.taken):
                self._show_guide_soon()
            self._tell_stance()

    def release(self, at: Point) -> None:
        if chosen := self._tapped(at):
            self._drag.cancel()
            self._show_pieces()
            self.set_up(chosen)
        elif self._drag.drag(at):
            self._put_down()
        elif self.aiming:
            deed = self.aiming.release(at)
            if deed != "aimed" or self.turn.preferences.aim_then_shoot:
                self._did(deed)
            elif self._is_a_newcomer_s_flick(self.aiming):
                self.has_flicked = True
                self.cancel()
            else:
                self.confirm()

    def _is_a_newcomer_s_flick(self, aiming: AimGesture) -> bool:
        """From the striker towards the coins, as on a real board. It must not cost a stroke."""
        is_at_stake = self.turn.preferences.is_newcomer and self._activity.is_scored
        is_wrong_way = is_backwards(aiming.aim.angle)
        return is_at_stake and is_wrong_way and aiming.is_at_the_baseline(*self._pressed)

    def key(self, key: str, shift: bool) -> None:
        if key == "Escape":
            self.cancel()
        elif key in _CONFIRM and self._drag.held is not None:
            self._put_down()
        elif key in _CONFIRM:
            self.confirm()
        elif self.aiming:
            self._did(self.aiming.key(key, shift))
        elif self._drag.key(key, shift):
            self._show_pieces()

    # Buttons

    def cancel(self) -> None:
        if self._drag.cancel():
            self._show_pieces()
        elif self.aiming:
            self.aiming.cancel()
            self.show()

    def nudge(self, degrees: float = 0, power: float = 0) -> None:
        if self.aiming:
            self.aiming.nudge(degrees, power)
            self.show()

    def set_up(self, shot: Shot) -> None:
        """Place and aim, ready to shoot."""
        if self.aiming:
            self.aiming.set_up(shot, self.turn.physics)
            self.show()

    def confirm(self) -> None:
        """Finish placing, or shoot as aimed. With no aim yet, show one first."""
        if self.turn.is_placing:
            self.turn.send(FinishPlacing())
        elif self.aiming and self.has_aimed:
            self.turn.send(Shoot(self.aiming.shot(self.turn.physics)))
        else:
            self.nudge()

    def _tell_stance(self) -> None:
        if self.aiming:
            self._activity.take_stance(Stance(self.aiming.aim.offset, self._aimed_shot()))

    def _aimed_shot(self) -> Shot | None:
        return self.aiming.shot(self.turn.physics) if self.aiming and self.has_aimed else None

    def _did(self, deed: Deed | None) -> None:
        self.has_placed |= deed == "placed"
        self.show()

    def _tapped(self, at: Point) -> Shot | None:
        start, viewport = self._pressed
        if not self._choices or math.dist(at, start) > self._spec.slack * viewport.pixel:
            return None
        mark, shot = min(self._choices, key=lambda choice: math.dist(at, choice[0]))
        return (
            shot if math.dist(at, mark) <= max(0.025, self._spec.thumb * viewport.pixel) else None
        )

    def _put_down(self) -> None:
        turn, held = self.turn, self._drag.release()
        row, spot = (
            self._movable[held],
            pair(from_seat(np.array(self._drag.spots[held]), turn.viewer)),
        )
        position = turn.state.position
        if not turn.is_placing:
            turn.send(SetPosition(placing.dropped(position, row, spot, turn.physics)))
            return
        self.refusal = placing.why_not(position, row, spot, turn.physics)
        if self.refusal:
            self._drag = PieceDrag(self._spec, held)
            self._show_pieces()
        else:
            turn.send(MoveReturnedCoin(placing.returned_coins(turn.state).index(row), spot))

    def _show_guide(self) -> None:
        self._guide_is_due = False
        turn, shot = self.turn, self._aimed_shot()
        shapes = [*self._activity.marks(shot), *self._advice]
        if self.aiming is None:
            shapes += self._drag.rings(turn.physics.coin_diameter * 0.7)
        elif shot:
            style = self._activity.guide or turn.preferences.guide
            if self._activity.forecast:
                style = "forecast"
            shapes += guide.aim_guide(
                self._position, shot, turn.physics, turn.side, style, self.reader
            )
        else:
            shapes[:0] = guide.lit_baseline(turn.side, self._spec.free, turn.physics)
        turn.view.show_shapes(shapes)

    def _show_guide_soon(self) -> None:
        if not self._activity.forecast:
            self._show_guide()
        elif not self._guide_is_due:
            self._guide_is_due = True
            self.turn.scope.later(_FORECAST_EVERY, self._show_guide, quiet=True)

    def _show_pieces(self) -> None:
        pieces = pieces_of(self._position)
        for row, spot in zip(self._movable, self._drag.spots, strict=True):
            pieces[row] = pieces[row]._replace(centre=spot)
        self.turn.view.show_pieces(pieces, self.turn.physics)
        if self.aiming is None:
            self._show_guide()
