"""An exercise as one pupil gets it. It is plain data, so no teacher's code runs to check it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from carrom._json import Data
from carrom._values import brief
from carrom.lessons._exercises.typed import read_answer
from carrom.lessons._exercises.verdict import Outcome, Verdict

Numbers = Mapping[str, float]


@dataclass(frozen=True)
class Question:
    """The `answer` is a number, a list of them, or one of the `choices`."""

    id: str
    text: str
    answer: Any
    numbers: Numbers = field(default_factory=dict)
    choices: Sequence[str] = ()
    tolerance: float | None = None
    unit: str = ""
    hint: str = ""
    slips: Mapping[str, Any] = field(default_factory=dict)

    def data(self) -> Data:
        return dict(vars(self))

    @property
    def placeholder(self) -> str:
        count = int(np.size(self.answer))
        return {1: "a number", 2: "x, y"}.get(count, f"{count} numbers")

    @property
    def label(self) -> str:
        return f"{self.id} ({self.unit})" if self.unit else self.id

    def verdict(self, answer: object) -> Verdict:
        """On what was typed in a box, or on a value from a pupil's code."""
        typed = answer if isinstance(answer, str) else brief(answer)
        if answer is None or answer is ... or not typed.strip():
            return Verdict(self.id, Outcome.UNANSWERED)
        if self.choices:
            outcome, slip = self._of_a_choice(str(answer))
        elif isinstance(answer, str):
            outcome, slip = self._of_text(answer)
        else:
            outcome, slip = self._of_a_value(answer)
        detail = filled(slip, self.numbers) if outcome is Outcome.WRONG else slip
        return Verdict(self.id, outcome, slip, typed, "" if detail == slip else detail)

    def _of_a_choice(self, typed: str) -> tuple[Outcome, str]:
        loosely = [it for it in self.choices if it.casefold() == " ".join(typed.split()).casefold()]
        chosen = typed if typed in self.choices else next(iter(loosely), None)
        if chosen is None:
            return Outcome.NOT_UNDERSTOOD, f"Choose one of these: {'; '.join(self.choices)}."
        if chosen == self.answer:
            return Outcome.RIGHT, ""
        return self._wrong([hint for hint, slip in self.slips.items() if slip == chosen])

    def _of_text(self, typed: str) -> tuple[Outcome, str]:
        count = int(np.size(self.answer))
        if not (readings := read_answer(typed, count, self.unit)):
            example = ", ".join(str(n + 0.5) for n in range(1, count + 1))
            wanted = "one number" if count == 1 else f"{count} numbers"
            return Outcome.NOT_UNDERSTOOD, f"Type {wanted}, such as {example}."
        if readings[0].has_a_wrong_unit:
            slip = f"Give the answer in {self.unit}." if self.unit else "This answer has no unit."
            return Outcome.WRONG, slip
        values = (np.reshape(v, np.shape(self.answer)) for v, is_off in readings if not is_off)
        results = [self._of_a_value(value) for value in values]
        return next((it for it in results if it[0] is Outcome.RIGHT), results[0])

    def _of_a_value(self, value: object) -> tuple[Outcome, str]:
        right = self.answer
        if (array := as_numbers(value)) is None or array.shape != np.shape(right):
            wanted = f"{np.size(right)} numbers" if np.ndim(right) else "a number"
            return Outcome.NOT_UNDERSTOOD, f"The answer should be {wanted}, not {brief(value)}."
        if agrees(value, right, self.tolerance):
            return Outcome.RIGHT, ""
        # A slip in other units is as roughly rounded as the answer may be.
        share = min(max((self.tolerance or 0) / (np.abs(right).max() or 1e-12), 0.01), 0.05)
        return self._wrong(
            [h for h, slip in self.slips.items() if agrees(value, slip, None, share)]
        )

    def _wrong(self, hints: list[str]) -> tuple[Outcome, str]:
        return Outcome.WRONG, hints[0] if hints else f"Not yet. {self.hint}".strip()


def as_numbers(value: object) -> Any:
    """An array of floats, or None."""
    try:
        array = np.asarray(value)
        is_numeric = array.dtype.kind in "fiu" or (array.dtype.kind == "O" and value is not None)
        return array.astype(float) if is_numeric else None
    except (TypeError, ValueError, OverflowError):
        return None


def agrees(got: object, wanted: Any, tolerance: float | None, share: float = 0.01) -> bool:
    """Numbers agree within the tolerance, or else within that share. All else must be equal."""
    if (right := as_numbers(wanted)) is None or _is_text(wanted):
        return _is_text(got) == _is_text(wanted) and np.array_equal(
            np.asarray(got, object), np.asarray(wanted, object)
        )
    array = as_numbers(got)
    if array is None or array.shape != right.shape:
        return False
    allowed = share * np.abs(right) if tolerance is None else tolerance
    rounding = 1e-9 * (np.abs(right).max(initial=0) or 1)  # where the answer is 0, say
    return bool((np.abs(array - right) <= allowed + rounding).all())


def _is_text(value: object) -> bool:
    return isinstance(value, str | bytes)


# In \frac{v}{t} and x^{n}, the braces are the formula's own.
_BLANK = re.compile(r"(?:(?:\\[A-Za-z]+|[_^])(?:\{\w+\})+)|(?<!\})\{(\w+)(?::([^{}]*))?\}")


def blanks_in(text: str) -> set[str]:
    return {found[1] for found in _BLANK.finditer(text) if found[1]}


def filled(text: str, numbers: Numbers) -> str:
    """With the number in place of each {name}, or of each {name:.2f}."""

    def fill(found: re.Match[str]) -> str:
        return format(numbers[found[1]], found[2] or ".10g") if found[1] in numbers else found[0]

    return _BLANK.sub(fill, text)
