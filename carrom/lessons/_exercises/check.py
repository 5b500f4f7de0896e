"""`check` and `ask`, for the course's own exercises."""

from collections.abc import Mapping
from typing import Any

from carrom._ui.session.request import IN_A_PAGE
from carrom._values import BadValue, one_of
from carrom.lessons._exercises.built_in import EXERCISES, IN_A_BOX
from carrom.lessons._exercises.exercise import Exercise
from carrom.lessons._exercises.in_code import IN_CODE
from carrom.lessons._exercises.in_notebook import say_aloud


def check(exercise: str, answer: object, *, numbers: Mapping[str, Any] | None = None) -> None:
    """Say whether an answer is right, and if not, what the slip looks like.

    No answer makes it raise, so an unfinished notebook still runs to its end.
    """
    if not isinstance(exercise, str) or exercise not in EXERCISES:
        unknown = f"There is no exercise {exercise!r}. They are: {', '.join(EXERCISES)}."
        if IN_A_PAGE.get():
            raise BadValue(unknown)
        say_aloud(unknown)
    elif exercise in IN_A_BOX and (IN_A_PAGE.get() or exercise not in IN_CODE):
        _in_a_box(exercise, numbers).check(answer)
    else:
        IN_CODE[exercise].check(answer)


def ask(exercise: str, *, numbers: Mapping[str, Any] | None = None) -> None:
    """Show a box for the answer to one of the course's exercises, or to one case of it."""
    _in_a_box(exercise, numbers).ask()


def _in_a_box(id_: str, numbers: Mapping[str, Any] | None) -> Exercise:
    exercise = IN_A_BOX[one_of("exercise", id_, IN_A_BOX)]
    return exercise if numbers is None else exercise.with_numbers(numbers)
