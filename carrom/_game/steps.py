"""The steps of which a game is the sum. Each one knows the state that it led to."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from carrom._engine.simulate import simulate
from carrom._engine.stroke import Stroke
from carrom._equipment.physics import Physics
from carrom._equipment.seat import Seat
from carrom._equipment.shot import Shot
from carrom._game import umpire
from carrom._game.state import State, ruled
from carrom._position.position import Position
from carrom.rules._words import Pocketed, Ruling


@dataclass(frozen=True, eq=False)
class Rack:
    """The coins are racked for a board."""

    state: State
    blocked: bool = False  # again, because the coins left the striker no place


@dataclass(frozen=True, eq=False)
class Arrangement:
    """Coins are moved by hand, or in practice the shooter changes seat."""

    state: State


@dataclass(frozen=True)
class Move:
    """One stroke of a game. `after` includes what came back. In practice `ruling` is None."""

    seat: Seat
    shot: Shot
    physics: Physics
    before: Position = field(repr=False)
    after: Position = field(repr=False)
    ruling: Ruling | None

    @cached_property
    def stroke(self) -> Stroke:
        """The stroke itself, played again by the engine."""
        return simulate(self.before, self.shot, self.physics, self.seat)


@dataclass(frozen=True, eq=False)
class Play:
    """A stroke is played."""

    state: State
    move: Move
    fell: Pocketed | None


Step = Rack | Arrangement | Play


def played(
    state: State,
    shot: Shot,
    physics: Physics,
    after: Position,
    verdict: tuple[Pocketed, Ruling] | None,
) -> Play:
    """The step for a stroke whose result is known. Practice has no verdict."""
    fell, ruling = verdict or (None, None)
    move = Move(state.seat, shot, physics, state.position, after, ruling)
    if fell is None or ruling is None:
        return Play(replace(state, position=after, strokes=state.strokes + 1), move, None)
    return Play(ruled(state, ruling, after, umpire.returned_rows(state, fell, after)), move, fell)
