"""One turn: what its controller is given, and how it answers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from carrom import aim
from carrom._equipment.board import Stretch
from carrom._equipment.physics import Physics
from carrom._equipment.pieces import Piece
from carrom._equipment.seat import Seat, as_seen_by
from carrom._game import placing, umpire
from carrom._game.commands import Command
from carrom._game.log import GameLog
from carrom._geometry import pair
from carrom._position.position import Position, pieces_of
from carrom._ui.runtime.scheduler import Scope
from carrom._ui.turns.view import BoardView
from carrom.rules._base import State


@dataclass
class Preferences:
    """How the people at this device like to play."""

    guide: str = "full"
    aim_then_shoot: bool = False
    patience: float = 1.0  # multiplies the time that the bot takes to place and aim
    rotate_board: bool = False
    is_newcomer: bool = False  # who may not know that a shot is a pull


@dataclass(frozen=True)
class Turn:
    """A controller draws on the `view`, and ends by a command to `send` or a reason to `fail`."""

    log: GameLog  # a copy
    viewer: Seat  # who is at the bottom of the screen
    is_placing: bool  # returned coins are to be placed, and nobody shoots yet
    offset: float  # where this seat last put the striker
    preferences: Preferences
    view: BoardView
    scope: Scope
    send: Callable[[Command], None]
    fail: Callable[[str], None]

    @property
    def state(self) -> State:
        return self.log.state

    @property
    def physics(self) -> Physics:
        return self.log.physics

    @property
    def side(self) -> Seat:
        """Where the shooter is, on the screen."""
        return as_seen_by(self.viewer, self.state.seat)

    @property
    def position(self) -> Position:
        """As the screen shows it."""
        return self.state.position.seen_from(self.viewer)

    @property
    def free(self) -> list[Stretch]:
        return [] if self.is_placing else umpire.free_stretches(self.state, self.physics)

    @property
    def rows_to_place(self) -> list[int]:
        return placing.next_to_place(self.state) if self.is_placing else []

    def with_striker(self, offset: float) -> list[Piece]:
        striker = Piece("striker", pair(aim.striker_spot(offset, self.side)))
        return [*pieces_of(self.position), striker]


class Controller(Protocol):
    """Whoever plays a seat, other than a person at this device."""

    def take(self, turn: Turn) -> None: ...
