"""The checker. It never raises, so that an unfinished notebook still runs to its end."""

from carrom.lessons._exercises import EXERCISES


def check(exercise: str, answer: object) -> None:
    """Say whether an answer is right, and if not, what the slip looks like."""
    print(verdict(exercise, answer))


def verdict(exercise: str, answer: object) -> str:
    if not isinstance(exercise, str) or exercise not in EXERCISES:
        return f"There is no exercise {exercise!r}. They are: {', '.join(EXERCISES)}."
    if answer is None or answer is ...:
        return f"{exercise}: not answered yet."
    try:
        hint = EXERCISES[exercise](answer)
    except (Exception, SystemExit) as error:
        hint = f"Your code raised {type(error).__name__}: {error}"
    return f"{exercise}: ✓ Correct." if hint is None else f"{exercise}: {hint}"
