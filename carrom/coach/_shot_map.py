"""Which places and angles score from a position."""

from dataclasses import dataclass

import numpy as np

from carrom._bot.bot import evaluator_for
from carrom._bot.evaluator import ShotEvaluator
from carrom._equipment.board import nearest_offset, offset_limit
from carrom._game.game import Game, log_of
from carrom._position.position import Position
from carrom._values import Bools, Floats, number, point, read_only
from carrom._work import Work, finish
from carrom.coach._goals import goal_at
from carrom.puzzles import Puzzle

_PLACES, _ANGLES = 21, 480


@dataclass(frozen=True, eq=False, repr=False)
class ShotMap:
    """`scores[i, j]` says whether Shot(offsets[i], angles[j], speed) scores without a foul."""

    offsets: Floats
    angles: Floats
    speed: float
    scores: Bools

    def __repr__(self) -> str:
        return f"<ShotMap: {self.scores.sum()} of {self.scores.size} shots score>"

    def _repr_svg_(self) -> str:
        from carrom._pictures.chart import shot_map_svg

        return shot_map_svg(self.offsets, self.angles, self.speed, self.scores)


def shot_map(
    game: Game | Position,
    speed: float | None = None,
    angles: tuple[float, float] = (0, 180),
    *,
    goal: Puzzle | None = None,
) -> ShotMap:
    """Try 21 places and 480 angles in a range. With a bare Position, any coin counts.

    `speed` is 2 m/s unless given, or the top speed if that is less.
    """
    log = log_of(Game(None, position=game) if isinstance(game, Position) else game)
    evaluator = evaluator_for(log.now, goal_at(log.step, goal))
    top = evaluator.physics.max_speed
    speed = min(2.0, top) if speed is None else number("speed", speed, 0.01, top, "m/s")
    offsets = np.linspace(-1, 1, _PLACES) * offset_limit(evaluator.physics)
    turns = np.linspace(*point("angles", angles, "a (first, last) pair of degrees"), _ANGLES)
    scores = finish(score_grid(evaluator, offsets, turns, speed))
    return ShotMap(read_only(offsets), read_only(turns), speed, read_only(scores))


def score_grid(
    evaluator: ShotEvaluator, offsets: Floats, angles: Floats, speed: float
) -> Work[Bools]:
    """(offsets, angles): which shots meet the goal. None does from a place that is blocked."""
    free = np.array([nearest_offset(offset, evaluator.free) == offset for offset in offsets])
    shots = np.stack(np.broadcast_arrays(offsets[free, None], angles, speed), axis=-1)
    trials = yield from evaluator.try_shots(shots.reshape(-1, 3))
    scores = np.zeros((len(offsets), len(angles)), dtype=bool)
    scores[free] = trials.met.reshape(-1, len(angles))
    return scores
