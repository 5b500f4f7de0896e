"""The steps of which a game is the sum. Each holds the state that it led to, and the step before.

So a game is its last step, and to copy it, rewind it or branch from it costs nothing.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from carrom._engine.simulate import simulate
from carrom._engine.stroke import Stroke
from carrom._equipment.physics import Physics
from carrom._equipment.seat import Seat
from carrom._equipment.shot import Shot
from carrom._game import umpire
from carrom._position.position import Position
from carrom._values import set_frozen
from carrom.rules._base import State
from carrom.rules._facts import Judgement, Ruling


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    previous: "Step | None"
    state: State
    index: int = field(init=False)
    board: int = field(init=False)  # how many racks came after the first step
    plays: int = field(init=False)  # strokes so far, on all boards

    def __post_init__(self) -> None:
        set_frozen(self, index=0, board=0, plays=0)
        if (before := self.previous) is not None:
            board, plays = before.board + isinstance(self, Rack), before.plays
            set_frozen(
                self, index=before.index + 1, board=board, plays=plays + isinstance(self, Play)
            )

    def backwards(self) -> Iterator["Step"]:
        """This step and those before it."""
        step: Step | None = self
        while step is not None:
            yield step
            step = step.previous

    def last_plays(self) -> Iterator["Play"]:
        """The strokes so far, newest first."""
        return (step for step in self.backwards() if isinstance(step, Play))


@dataclass(frozen=True, eq=False, repr=False)
class Rack(Step):
    """The coins are racked for a board."""

    blocked: bool = False  # again, because the coins left the striker no place


@dataclass(frozen=True, eq=False, repr=False)
class Arrangement(Step):
    """Coins are moved by hand, or in practice the shooter changes seat."""


@dataclass(frozen=True, eq=False, repr=False)
class Resignation(Step):
    """The seat in `state.resigned` gives up the match."""


@dataclass(frozen=True)
class Move:
    """One stroke of a game. `after` includes what came back. In practice `ruling` is None."""

    seat: Seat
    shot: Shot
    physics: Physics
    before: Position = field(repr=False)
    after: Position = field(repr=False)
    ruling: Ruling | None

    @property
    def stroke(self) -> Stroke:
        """The stroke itself, played again by the engine."""
        # Python 3.11's cached_property would hold one lock, for all moves, while the engine runs.
        if "_stroke" not in vars(self):
            vars(self)["_stroke"] = simulate(self.before, self.shot, self.physics, self.seat)
        stroke: Stroke = vars(self)["_stroke"]
        return stroke


@dataclass(frozen=True, eq=False, repr=False)
class Play(Step):
    """A stroke is played."""

    previous: Step
    move: Move
    judgement: Judgement | None


def played(
    previous: Step, shot: Shot, physics: Physics, judgement: Judgement | None, after: Position
) -> Play:
    """The step for a stroke whose result is known."""
    before, ruling = previous.state, None
    returned: tuple[int, ...] = ()
    if judgement is not None:
        ruling = judgement.ruling
        returned = umpire.returned_rows(before, judgement.findings.fell, after)
    state = replace(before.after_stroke(judgement), position=after, returned=returned)
    move = Move(before.seat, shot, physics, before.position, after, ruling)
    return Play(previous, state, move, judgement)
