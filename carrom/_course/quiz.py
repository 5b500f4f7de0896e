"""A lesson's exercises as a quiz, with other numbers than those that the class has practised."""

import re
from collections.abc import Sequence
from functools import cache

from markupsafe import Markup

from carrom._course import rewording
from carrom._course.lesson import ExerciseBlock, Version
from carrom.lessons._exercises.built_in import IN_A_BOX
from carrom.lessons._exercises.exercise import questions_of
from carrom.lessons._exercises.question import Numbers, agrees

# What differs from pupil to pupil. Each is a number that its question states just once.
_NUMBERS: dict[str, dict[str, list[float]]] = {
    "1a": {
        "x": [-0.2, -0.15, -0.05, 0.05, 0.15, 0.25],
        "y": [-0.18, -0.12, 0.04, 0.08, 0.12, 0.16],
    },
    "1b": {"x": [-0.16, -0.08, 0.02, 0.08, 0.12, 0.18], "spot_y": [-0.1, -0.05, 0.04, 0.15, 0.25]},
    "1c": {"run": [0.2, 0.25, 0.3, 0.35, 0.45, 0.55], "cut": [20, 35, 40, 45, 50, 60]},
    "2a": {"speed": [n / 10 for n in range(10, 41) if n != 25]},
    "2c": {"cut": [n for n in range(8, 70, 2) if n != 30]},
    "3a": {"speed": [n / 100 for n in range(54, 108, 2)]},
    "3b": {"angle": [n for n in range(12, 70, 2) if n != 20]},
    "3c": {"distance": [0.25, 0.3, 0.35, 0.45, 0.5, 0.6], "time": [0.6, 0.7, 0.8, 1.1, 1.2]},
    "4c": {"rebounds": [2, 3, 5, 6, 7, 8]},
    "5a": {"score": [17, 20, 22, 23], "coins": [2, 3, 5, 6, 7, 8, 9]},
    "6a": {"speed": [n / 10 for n in range(12, 46)]},
    "6b": {"distance": [0.15, 0.2, 0.25, 0.35, 0.4, 0.5], "speed": [0.95, 1.1, 1.2, 1.3, 1.5]},
    "7a": {"mass": [n / 100 for n in range(55, 200, 5) if n != 100]},
    "7b": {"mass": [0.2, 0.3, 0.4, 0.6, 0.7, 0.8], "other": [0.9, 1.1, 1.3, 1.7, 2.5]},
    "7c": {"mass": [0.2, 0.3, 0.4, 0.6, 0.7, 0.8], "other": [0.9, 1.1, 1.3, 1.7, 2.5]},
    "8b": {"striker": [3.62, 3.84, 4.04, 4.42, 4.64, 4.86], "coin": [2.42, 2.62, 2.84, 3.02, 3.42]},
    "9a": {"slowing": [n / 100 for n in range(38, 200, 10) if n != 68]},
    "9b": {"closing": [1.1, 1.25, 1.4, 1.5, 1.6, 1.8], "parting": [0.72, 0.81, 0.88, 0.95, 1.04]},
    "9c": {"grip": [0.04, 0.06, 0.1, 0.12, 0.14, 0.18], "distance": [0.3, 0.42, 0.6, 0.7, 0.8]},
}
_TAG_OR_NUMBER = re.compile(r"<[^>]*>|&#?\w+;|(?<![\w.])([-−]?\d+(?:\.\d+)?)(?!\w)")


def quiz_versions(exercise: ExerciseBlock) -> Sequence[Version]:
    """A teacher's own exercise has the numbers that it lists."""
    if exercise.is_as_built_in and exercise.id in _NUMBERS:
        return _built_in(exercise.id, exercise.versions[0].html)
    return exercise.versions


@cache
def _built_in(id_: str, html: Markup) -> list[Version]:
    """A teacher's words are kept, unless they state a number that could then be left behind."""
    usual = {name: IN_A_BOX[id_].numbers[name][0] for name in _NUMBERS[id_]}
    original = Markup("<p><b>{}.</b> {}</p>").format(id_, rewording.originals()[id_])
    stated, then = (sorted(rewording.numbers_in(it.striptags())) for it in (html, original))
    replaceable = [_value(it) for it in _TAG_OR_NUMBER.finditer(html)]
    if stated != then or any(replaceable.count(it) != 1 for it in usual.values()):
        html = original

    def worded(numbers: Numbers) -> Markup:
        new = {it: f"{numbers[name]:g}".replace("-", "−") for name, it in usual.items()}
        return Markup(_TAG_OR_NUMBER.sub(lambda it: new.get(_value(it), it[0]), html))

    questions = questions_of(IN_A_BOX[id_].with_numbers(_NUMBERS[id_]))
    practised = questions_of(IN_A_BOX[id_])[0]
    margin = 2 * (practised.tolerance or 0)  # as both may be rounded
    fresh = (it for it in questions if not agrees(it.answer, practised.answer, margin))
    return [Version(worded(it.numbers), it) for it in fresh]


def _value(found: re.Match[str]) -> float | None:
    return float(found[1].replace("−", "-")) if found[1] else None
