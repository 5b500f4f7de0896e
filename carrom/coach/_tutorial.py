"""The five tasks of a first visit, and what to say of a stroke that fails one."""

from typing import NamedTuple

from carrom import aim
from carrom._game.steps import Play, Step
from carrom._geometry import bearing, pair, turn_between
from carrom._position.position import Position
from carrom._values import Point
from carrom._work import finish
from carrom.coach._diagnosis import Fault, find_diagnosis
from carrom.coach._review import evaluator_before
from carrom.puzzles._attempt import Failure
from carrom.puzzles._puzzle import Puzzle, attempt_at

RING = 0.03  # metres either side of the place that is asked for
_BACKWARDS = 100  # degrees from the target
_AT_THE_COIN = 10  # degrees


class Task(NamedTuple):
    """With no `puzzle`, it is done by going straight to the white."""

    name: str
    position: Position
    offset: float = 0.0  # where the striker starts
    is_pinned: bool = True  # there
    place: float | None = None  # to which it must be moved
    puzzle: Puzzle | None = None
    holds_aim: bool = False

    def coin(self, position: Position) -> Point:
        """The one to play for."""
        return position.queen or pair(position.white[0])

    def target(self, position: Position) -> Point:
        """Where the striker's centre should go: the ghost spot, if a pot is wanted."""
        coin = self.coin(position)
        return pair(aim.ghost_spot(coin, pocket_for(coin))) if self.puzzle else coin

    def angle(self, position: Position, offset: float) -> float:
        return bearing(pair(aim.striker_spot(offset)), self.target(position)) % 360

    def is_placed(self, offset: float) -> bool:
        return self.place is None or abs(offset - self.place) <= RING

    def is_done(self, step: Step) -> bool:
        if self.puzzle:
            return attempt_at(self.puzzle, step).solved
        if not isinstance(step, Play):
            return False
        return step.move.stroke.events[0].other == 1 and self.is_placed(step.move.shot.offset)

    def is_over(self, step: Step) -> bool:
        return attempt_at(self.puzzle, step).is_over if self.puzzle else step.plays > 0

    def what_went_wrong(self, play: Play) -> list[str]:
        """The keys of sentences."""
        failure = self.puzzle and attempt_at(self.puzzle, play).failure
        before, shot = play.move.before, play.move.shot
        to_the_white = self.angle(Position(before.white), shot.offset)
        went_for_the_white = (
            before.queen and abs(turn_between(to_the_white, shot.angle)) < _AT_THE_COIN
        )
        if failure is Failure.NO_COVER_LEFT or went_for_the_white:
            return ["tutorial.white_first"]
        was_cover = self.position.queen is not None and before.queen is None
        return self._fault(play) + (["tutorial.no_cover"] if was_cover else [])

    def _fault(self, play: Play) -> list[str]:
        stroke, shot = play.move.stroke, play.move.shot
        error = turn_between(self.angle(stroke.before, shot.offset), shot.angle)
        if abs(error) > _BACKWARDS:
            return ["tutorial.backwards"]
        if not self.is_placed(shot.offset):
            return ["tutorial.not_placed"]
        fault = Fault.OFF_TARGET
        if self.puzzle:
            fault = finish(find_diagnosis(evaluator_before(play, self.puzzle), stroke)).fault
        elif stroke.events[0].kind == "stop" and abs(error) < _AT_THE_COIN:
            fault = Fault.TOO_SOFT
        if fault is Fault.TOO_SOFT:
            return [f"fault.{fault}", "tutorial.pull_further"]
        if fault in (Fault.FOLLOWED_IN, Fault.TOO_HARD):
            return [f"fault.{fault}", "tutorial.pull_less"]
        return [f"tutorial.too_far_{'left' if error > 0 else 'right'}"]


def pocket_for(coin: Point) -> Point:
    pockets = aim.pockets()
    return pair(pockets[((pockets - coin) ** 2).sum(axis=1).argmin()])


def _pot(name: str, position: Position, offset: float, **more: bool) -> Task:
    has_queen = position.queen is not None
    puzzle = Puzzle(name, position, queen=has_queen, strokes=1 + has_queen)
    return Task(name, position, offset, not has_queen, puzzle=puzzle, **more)


TASKS = (
    Task("pull", Position([(0, -0.06)])),
    Task(
        "place",
        Position([(0.13, -0.06)], [(0.055, -0.17), (0.02, -0.16), (-0.015, -0.15)]),
        is_pinned=False,
        place=0.13,
    ),
    _pot("aim", Position([(0.31, 0.315)]), 0.1),
    # Dead straight, so that the striker follows from 49% power on.
    _pot("power", Position([(-0.29931, 0.17439)]), -0.18, holds_aim=True),
    _pot("queen", Position([(0.31, 0.32)], queen=(-0.31, 0.32)), 0.0),
)
