"""A person's turn: the pointer and keys, and the guide that answers them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from carrom._equipment.physics import Physics
from carrom._equipment.power import power_of
from carrom._equipment.seat import SEATS, Seat
from carrom._equipment.shot import Shot
from carrom._picture.shapes import Shape
from carrom._position.position import Position, coins_of, pieces_of
from carrom._ui.flow import guide
from carrom._ui.flow.carry import Carry
from carrom._ui.flow.hand import Aim, Hand
from carrom._ui.flow.stage import Grip, Screen, Stage
from carrom._values import Point

_FORECAST_EVERY = 0.06  # seconds; a forecast plays the whole stroke, too slow for every move


class Scene(NamedTuple):
    """The board as the screen shows it."""

    position: Position
    physics: Physics
    side: Seat  # the shooter's


class Duties(NamedTuple):
    """What a turn can ask of its table."""

    shoot: Callable[[Shot], None]
    put_down: Callable[[int, Point], None]  # a row of the position, and where on the screen
    tell: Callable[[str | None], None]  # after every gesture; with "placed" if it placed
    later: Callable[[float, Callable[[], None]], None]


class PersonsTurn:
    """`movable` rows of the position can be carried. With no free stretch, there is no striker."""

    def __init__(
        self, stage: Stage, scene: Scene, grip: Grip, movable: Sequence[int], duties: Duties
    ) -> None:
        self._stage, self._scene, self._duties, self._movable = stage, scene, duties, movable
        spots = [guide.pair(spot) for spot in coins_of(scene.position)[list(movable)]]
        self._grip = replace(
            grip,
            side=SEATS.index(scene.side),
            radius=scene.physics.striker_diameter / 2,
            handles=spots,
            handle_radius=scene.physics.coin_diameter / 2,
        )
        self.hand = Hand(self._grip) if grip.free else None
        self._carry = Carry(self._grip)
        self.style, self.aim_then_shoot = "full", False
        self.advice: Sequence[Shape] = ()  # drawn under the guide
        self._sketch_due = False

    def show(self) -> None:
        """Tell the page where the striker and the aim have ended up."""
        offset = self.hand.aim.offset if self.hand else 0.0
        self._grip = replace(self._grip, offset=offset, gestures=self._grip.gestures + 1)
        self._stage.offer(self._grip)
        self._sketch()

    def _sketch(self) -> None:
        self._sketch_due = False
        position, physics, side = self._scene
        shapes: list[Shape]
        if self.hand is None:
            ring = physics.coin_diameter * 0.7
            shapes = self._carry.rings(ring)
        elif self.hand.aim.taken:
            shapes = guide.aim_guide(position, self.hand.shot(physics), physics, side, self.style)
        else:
            shapes = guide.lit_baseline(side, self._grip.free, physics)
        self._stage.sketch([*self.advice, *shapes])

    def _done(self, deed: str | None = None) -> None:
        self.show()
        self._duties.tell(deed)

    # The Listener

    def press(self, at: Point, screen: Screen) -> None:
        on_striker = self.hand and self.hand.is_on_striker(at, screen)
        if (on_striker or not self._carry.press(at, screen)) and self.hand:
            self.hand.press(at, screen)

    def drag(self, at: Point) -> None:
        if self._carry.drag(at):
            self._lay()
        elif self.hand:
            was = self.hand.aim
            self.hand.drag(at)
            if self.hand.aim != was and (self.hand.aim.taken or was.taken):
                self._sketch_soon()

    def release(self, at: Point) -> None:
        if self._carry.drag(at):
            self._put_down()
        elif self.hand:
            deed = self.hand.release(at)
            if deed == "aimed" and not self.aim_then_shoot:
                self.fire()
            else:
                self._done(deed)

    def key(self, key: str, shift: bool) -> None:
        if key == "Escape":
            if self._carry.cancel():
                self._lay()
            elif self.hand:
                self.hand.cancel()
                self._done()
        elif self.hand is None:
            if self._carry.key(key, shift):
                self._lay()
            elif key in ("Enter", " "):
                self._put_down() if self._carry.held is not None else self._duties.tell("done")
        elif key in ("Enter", " "):
            self.fire()
        else:
            self._done(self.hand.key(key, shift))

    # Buttons

    def nudge(self, degrees: float = 0, power: float = 0) -> None:
        if self.hand:
            self.hand.nudge(degrees, power)
            self._done()

    def set_up(self, shot: Shot) -> None:
        """Place and aim, ready to shoot."""
        if self.hand:
            power = power_of(shot.speed, self._scene.physics)
            self.hand.aim = Aim(shot.offset, shot.angle, power, taken=True)
            self._done()

    def fire(self) -> None:
        """Shoot as aimed. With no aim yet, show one first."""
        if self.hand and self.hand.aim.taken:
            self._duties.shoot(self.hand.shot(self._scene.physics))
        else:
            self.nudge()

    def _sketch_soon(self) -> None:
        if self.style != "forecast":
            self._sketch()
        elif not self._sketch_due:
            self._sketch_due = True
            self._duties.later(_FORECAST_EVERY, self._sketch)

    def _lay(self) -> None:
        pieces = pieces_of(self._scene.position)
        for row, spot in zip(self._movable, self._carry.spots, strict=True):
            pieces[row] = pieces[row]._replace(centre=spot)
        self._stage.lay(pieces, self._scene.physics)
        if self.hand is None:
            self._sketch()

    def _put_down(self) -> None:
        held = self._carry.release()
        self._duties.put_down(self._movable[held], self._carry.spots[held])
