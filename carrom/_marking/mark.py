"""`carrom mark`."""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

from carrom._course.course import Course
from carrom._marking.from_page import QUIZ
from carrom._marking.hand_ins import Tell, files_in, hand_ins
from carrom._marking.marks import Marks, marks_csv
from carrom._marking.measurements import measurement_columns
from carrom._marking.names import Listed
from carrom._marking.roster import MOST_BYTES, read_roster
from carrom._marking.students import Student, by_student
from carrom._terminal import tell, warn
from carrom.lessons._exercises.verdict import Outcome, Verdict

_SLIPS_SHOWN = 10


def mark(course: Course, source: Path, output: Path | None, roster: Path | None) -> None:
    source, listed = source.expanduser(), _roster(roster) if roster else []
    if not (source.is_dir() or (source.is_file() and source.suffix.lower() == ".zip")):
        raise SystemExit(f"carrom: {source} is not a folder or a zip")
    ours = {it.expanduser().resolve() for it in (output, roster) if it}
    files = (it for it in files_in(source) if source.resolve() / it[0] not in ours)
    try:
        found = hand_ins(files, course, warn)
    except ValueError as error:
        raise SystemExit(f"carrom: in {source}, {error}") from None
    if not found:
        raise SystemExit(f"carrom: there are no notebooks in {source}")
    students = [Marks(it.name, it.roll) for it in listed]
    for student in by_student(found, course.lessons, listed, warn, source.resolve().name):
        marks = best_of(course, student, warn)
        if student.listed is None:
            students.append(marks)
        else:
            students[student.listed] = replace(marks, roll=listed[student.listed].roll)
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


def _roster(path: Path) -> list[Listed]:
    try:
        with path.expanduser().open("rb") as file:
            return read_roster(file.read(MOST_BYTES + 1), warn)
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", None) or error
        raise SystemExit(f"carrom: cannot read {path}. {why}.") from None


def best_of(course: Course, student: Student, tell: Tell) -> Marks:
    marks = Marks(name := student.name)
    for file in student.files:
        if marks.verdicts.keys() & file.verdicts.keys():
            tell(f"{file.path} repeats exercises of {name}'s, so the better marks count.")
        if any(key.startswith(QUIZ) and it for key, it in file.unsent.items()):
            tell(f"{file.path} has answers to a quiz. They need the pupil's row in its class.")
        marks.add(file.verdicts)
        marks.texts = course.prediction_columns(file.predictions) | marks.texts
    marks.texts |= measurement_columns(course, (it for file in student.files for it in file.labs))
    exercises = (it for each in course.lessons.values() for it in each.exercises.values())
    for id_ in marks.verdicts.keys() & (it.id for it in exercises if it.is_in_doubt):
        tell(f"{name}'s {id_} has no mark, as its question and its answer may disagree.")
        marks.verdicts[id_] = Verdict(id_, Outcome.UNANSWERED)
    for id_, verdict in marks.verdicts.items():
        if verdict.outcome is Outcome.NOT_UNDERSTOOD:
            tell(f"{name}'s {id_} was not understood, so it has no mark: {verdict.typed[:100]}")
    return marks


def _print_slips(students: list[Marks]) -> None:
    verdicts = (it for marks in students for it in marks.verdicts.values())
    slips = Counter((it.exercise, it.slip) for it in verdicts if it.outcome is Outcome.WRONG)
    if slips:
        tell("The commonest slips:")
    for (id_, slip), count in slips.most_common(_SLIPS_SHOWN):
        tell(f"{count:4} × {id_}: {slip[:200]}")
