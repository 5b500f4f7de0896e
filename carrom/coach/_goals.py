"""The goal that the coach works to: a puzzle's, or else the ruleset's."""

from carrom._game.steps import Step
from carrom._values import BadValue, instance
from carrom.puzzles._puzzle import Puzzle, attempt_at
from carrom.rules._facts import Colour
from carrom.rules._goal import Goal


def can_go_on(step: Step, puzzle: Puzzle) -> bool:
    return _is_practice_with_white(step) and not attempt_at(puzzle, step).is_over


def _is_practice_with_white(step: Step) -> bool:
    return step.state.rules.free_set_up and step.state.colour == Colour.WHITE


def goal_at(step: Step, puzzle: Puzzle | None) -> Goal:
    """For the stroke that follows this step."""
    if puzzle is None:
        return step.state.goal()
    attempt = attempt_at(instance("goal", puzzle, Puzzle), step)
    if not _is_practice_with_white(step):
        raise BadValue("a puzzle is played from the south, on Game(None, position=puzzle.position)")
    if attempt.is_over:
        raise BadValue(f"this puzzle is already {'solved' if attempt.solved else 'lost'}")
    return attempt
