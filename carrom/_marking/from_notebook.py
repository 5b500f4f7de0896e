"""Reads the verdicts and clips in a notebook's outputs (docs/formats.md). It runs nothing."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from carrom.lessons._exercises.built_in import EXERCISES
from carrom.lessons._exercises.cell_code import NotebookCode
from carrom.lessons._exercises.in_notebook import LAB_TYPE, MEDIA_TYPE, RECORD
from carrom.lessons._exercises.verdict import Outcome, Verdict, printed_verdict, standing

# Some notebooks have a hint with no cross before it. It is a whole sentence, or an error.
_BARE_HINT = re.compile(r"(\w+): ((?:[A-Z]|atan)[^=]*[a-z].*\.|Your code raised .*)")


def verdicts_in(notebook: Any, tell: Callable[[str], None]) -> dict[str, Verdict]:
    """Of each exercise, the last that was run.

    A printed line counts only where no verdict was kept, as a student can print anything.
    """
    cells = sorted(notebook["cells"], key=lambda cell: cell.get("execution_count") or 0)
    outputs = [output for cell in cells for output in cell.get("outputs", ())]
    code = NotebookCode(
        "".join(it.get("source", "")) for it in cells if it.get("cell_type") == "code"
    )
    kept = _by_exercise(_kept(outputs, code, tell))
    texts = (it.get("text") or it.get("data", {}).get("text/plain", "") for it in outputs)
    lines = [" ".join(line.split()) for text in texts for line in "".join(text).splitlines()]
    printed = _by_exercise(filter(None, map(printed_verdict, lines)))
    return ({} if kept else _by_exercise(_bare_hints(lines))) | printed | kept


def records_in(notebook: Any) -> Iterator[tuple[str, Any]]:
    """Each measuring lab's id and record."""
    for output in (it for cell in notebook["cells"] for it in cell.get("outputs", ())):
        yield from output.get("data", {}).get(LAB_TYPE, {}).items()


def _by_exercise(verdicts: Iterator[Verdict]) -> dict[str, Verdict]:
    tries = defaultdict(list)
    for verdict in verdicts:
        tries[verdict.exercise].append(verdict)
    return {id_: standing(*each) for id_, each in tries.items()}


def _kept(outputs: list[Any], code: NotebookCode, tell: Callable[[str], None]) -> Iterator[Verdict]:
    for record in filter(None, (it.get("data", {}).get(MEDIA_TYPE) for it in outputs)):
        verdict = Verdict.from_data(RECORD.read(record))
        if code.still_has(record["code"]):
            yield verdict
        else:
            tell(
                f"the answer to {verdict.exercise} was edited and not run again, so that cell "
                "gives no mark. Ask for Run All Cells, and a new save."
            )
            yield Verdict(verdict.exercise, Outcome.UNANSWERED)


def _bare_hints(lines: list[str]) -> Iterator[Verdict]:
    for found in filter(None, map(_BARE_HINT.fullmatch, lines)):
        if found[1] in EXERCISES:
            yield Verdict(found[1], Outcome.WRONG, found[2])
