"""Puts hand-ins in a class's gradebook."""

from collections.abc import Callable
from dataclasses import replace

from carrom._classroom.answers import Entry, receive
from carrom._classroom.classroom import Classroom
from carrom._classroom.records import Pupil, new_id
from carrom._classroom.work import HOMEWORK, Predicted, Try, Work
from carrom._course.course import Course
from carrom._marking.hand_ins import HandIn, Tell
from carrom._marking.mark import best_of
from carrom._marking.names import LONGEST_NAME, Listed
from carrom._marking.students import Student, by_student
from carrom.lessons._exercises.verdict import Outcome


def add_homework(
    classroom: Classroom, course: Course, files: list[HandIn], now: float, tell: Tell
) -> Callable[[], None]:
    """Gives what undoes it. A student who is not surely one of the class gets a new row."""
    rows = classroom.rows()
    roster = [Listed(it.name, it.roll) for it in rows]
    students = by_student(files, course.lessons, roster, tell)
    found = [(it, _row_for(classroom, it, rows)) for it in students]
    classroom.require_room(sum(pupil is None for _, pupil in found))
    added: list[tuple[str, dict[str, Work]]] = []
    for student, known in found:
        before = classroom.pupils[known.id] if known else _new_row(classroom, student)
        _add(classroom, course, student, before, now, tell)
        after = classroom.pupils[before.id].works
        added.append((before.id, {key: it.without(before.work(key)) for key, it in after.items()}))
    new = {id_ for (id_, _), (_, known) in zip(added, found, strict=True) if not known}
    tell(f"The work of {len(students)} is in the gradebook. New rows: {len(new)}.")

    def undo() -> None:
        for id_, works in (it for it in added if it[0] in classroom.pupils):
            for held in {id_, classroom.row_of(id_).id}:
                pupil = classroom.pupils[held]
                left = {key: pupil.work(key).without(it) for key, it in works.items()}
                classroom.keep(pupil.with_works(left))
            pupil = classroom.pupils[id_]
            if id_ in new and not (id_ in classroom.joined() or any(pupil.works.values())):
                classroom.erase_pupil(pupil)

    return undo


def _new_row(classroom: Classroom, student: Student) -> Pupil:
    name = _shown(student.name)
    return classroom.add(
        f"{name} ({student.canvas_id})" if student.canvas_id and classroom.named(name) else name
    )


def _shown(name: str) -> str:
    return "".join(it for it in name if it.isprintable() or it in "\u200c\u200d")[
        : 3 * LONGEST_NAME
    ]


def _row_for(classroom: Classroom, student: Student, rows: list[Pupil]) -> Pupil | None:
    """Canvas's id comes first. A name that the teacher has merged into a row stays that row's."""
    id_ = student.canvas_id
    for pupil in classroom.pupils.values():
        if id_ and pupil.canvas_id == id_ and classroom.row_of(pupil.id).has_a_row:
            return classroom.row_of(pupil.id)
    same = (
        classroom.named(_shown(student.name)) if student.listed is None else [rows[student.listed]]
    )
    return same[0] if len(same) == 1 and not (id_ and same[0].canvas_id) else None


def _add(
    classroom: Classroom, course: Course, student: Student, pupil: Pupil, now: float, tell: Tell
) -> None:
    pages = [(key, it) for file in student.files for key, it in (file.lessons or {}).items()]
    for key, page in pages:  # what a phone in this class could not send
        try:
            receive(
                classroom, course, pupil, key, list(map(Entry.read, page.get("unsent", ()))), now
            )
        except (ValueError, TypeError) as error:
            tell(f"Some of {student.name}'s work in {key} is left out: {error}")
    pupil = classroom.pupils[pupil.id]
    had = {it.verdict for work in pupil.works.values() for it in work.tries}
    times = {id_: it.get("tries") for _, page in pages for id_, it in page["answers"].items()}
    homework = pupil.work(HOMEWORK)
    for id_, verdict in best_of(course, student, tell).verdicts.items():
        if verdict not in had and verdict.outcome is not Outcome.UNANSWERED:
            count = times[id_] if type(times.get(id_)) is int and times[id_] > 0 else 1
            homework = homework.with_try(Try(new_id(), verdict, "", now, now, times=count))
    works = {HOMEWORK: homework}
    for lesson, texts in (it for file in student.files for it in file.predictions.items()):
        work = works.get(lesson, pupil.work(lesson))
        made = {id_: Predicted(text, "") for id_, text in texts.items()}
        works[lesson] = replace(work, predictions={**made, **work.predictions})
    classroom.keep(replace(pupil.with_works(works), canvas_id=pupil.canvas_id or student.canvas_id))
