"""`carrom mark`."""

import sys
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from carrom._course.course import Course
from carrom._marking.hand_ins import HandIn, hand_ins
from carrom._marking.marks import Marks, marks_csv
from carrom._marking.students import by_student
from carrom._terminal import tell, warn
from carrom.lessons._exercises.verdict import Outcome, Verdict

_SLIPS_SHOWN = 10


def mark(course: Course, source: Path, output: Path | None = None) -> None:
    source = source.expanduser()
    if not (source.is_dir() or (source.is_file() and source.suffix.lower() == ".zip")):
        raise SystemExit(f"carrom: {source} is not a folder or a zip")
    if not (files := hand_ins(source, course, warn)):
        raise SystemExit(f"carrom: there are no notebooks in {source}")
    grouped = by_student(files, source.resolve().name, course.lessons, warn)
    students = {name: _best_of(course, name, theirs) for name, theirs in grouped.items()}
    if output is None:
        sys.stdout.buffer.write(marks_csv(students))  # whatever the terminal's encoding
        sys.stdout.flush()
    else:
        try:
            output.expanduser().write_bytes(marks_csv(students))
        except OSError as error:
            raise SystemExit(f"carrom: cannot write {output}: {error.strerror}") from None
        tell(f"The marks of {len(students)} are in {output}.")
    _print_slips(students)


def _best_of(course: Course, name: str, files: list[HandIn]) -> Marks:
    marks = Marks()
    for file in files:
        if marks.verdicts.keys() & file.verdicts.keys():
            warn(f"{file.path} repeats exercises of {name}'s, so the better marks count.")
        marks.add(file.verdicts)
        marks.predictions = course.prediction_columns(file.predictions) | marks.predictions
    doubted = (
        it.id
        for each in course.lessons.values()
        for it in each.exercises.values()
        if it.is_in_doubt
    )
    for id_ in marks.verdicts.keys() & doubted:
        warn(f"{name}'s {id_} has no mark, as its question and its answer may disagree.")
        marks.verdicts[id_] = Verdict(id_, Outcome.UNANSWERED)
    for id_, verdict in marks.verdicts.items():
        if verdict.outcome is Outcome.NOT_UNDERSTOOD:
            warn(f"{name}'s {id_} was not understood, so it has no mark: {verdict.typed[:100]}")
    return marks


def _print_slips(students: Mapping[str, Marks]) -> None:
    verdicts = (it for marks in students.values() for it in marks.verdicts.values())
    slips = Counter((it.exercise, it.slip) for it in verdicts if it.outcome is Outcome.WRONG)
    if slips:
        tell("The commonest slips:")
    for (id_, slip), count in slips.most_common(_SLIPS_SHOWN):
        tell(f"{count:4} × {id_}: {slip[:200]}")
