"""Puts hand-ins in a class's gradebook."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from carrom._classroom.answers import Entry, receive
from carrom._classroom.classroom import Classroom
from carrom._classroom.gradebook import cells
from carrom._classroom.labs import Measured, clips_by_lab
from carrom._classroom.records import Pupil, Sender, new_id
from carrom._classroom.work import HOMEWORK, Predicted, Try
from carrom._course.course import Course
from carrom._marking.hand_ins import HandIn, Tell
from carrom._marking.mark import best_of
from carrom._marking.names import Listed
from carrom._marking.students import Student, by_student
from carrom.lessons._exercises.verdict import Outcome
from carrom.lessons._measuring_lab.clips import latest

_LONGEST_NAME = 200  # of a new row, which may have a file's path in it


def add_homework(
    classroom: Classroom, course: Course, files: list[HandIn], now: float, tell: Tell
) -> Callable[[], None]:
    """Gives what undoes it. A student who is not surely one of the class gets a new row."""
    senders = {it.tag: it for pupil in classroom.pupils.values() for it in pupil.senders}
    own = [(file, senders[file.author]) for file in files if file.author in senders]
    others = [it for it in files if it.author not in senders]
    found = list(_matched(classroom, course, others, tell))
    classroom.require_room(sum(pupil is None for _, pupil in found))
    had = len(classroom.pupils)
    for file, sender in own:
        _deliver(classroom, course, file, sender._replace(source=new_id()), now, tell)
    changes, new = [], set()
    for student, known in found:
        pupil = known or classroom.add_in_doubt(_shown(student.name))
        new |= set() if known else {pupil.id}
        before = classroom.row_of(pupil.id)
        classroom.keep(after := _with_homework(before, course, student, now, tell))
        changes.append((before, {k: it.without(before.work(k)) for k, it in after.works.items()}))
    pupils, rows = len(found) + len(own), len(classroom.pupils) - had
    tell(f"Pupils whose work is now in the gradebook: {pupils}. New rows: {rows}.")

    def undo() -> None:
        for before, added in (it for it in reversed(changes) if it[0].id in classroom.pupils):
            classroom.take_out(id_ := before.id, added)
            classroom.keep(replace(classroom.pupils[id_], canvas_id=before.canvas_id))
        classroom.erase_unused(new)

    return undo


def _matched(
    classroom: Classroom, course: Course, files: list[HandIn], tell: Tell
) -> Iterator[tuple[Student, Pupil | None]]:
    """An id that Canvas has given before comes first."""
    rows, pupils = classroom.rows(), classroom.pupils.values()
    by_id = {
        it.canvas_id: it for it in pupils if it.canvas_id and classroom.row_of(it.id).has_a_row
    }
    roster = [Listed(it.name, it.roll) for it in rows]
    doubts: list[str] = []
    for student in by_student(files, course.lessons, roster, doubts.append):
        listed = None if student.listed is None else rows[student.listed]
        if known := by_id.get(student.canvas_id):
            doubts = [it for it in doubts if not it.startswith(f"{student.name} has its own row")]
        elif listed and student.canvas_id and listed.canvas_id:
            doubts.append(
                f"{student.name} has a new row, as Canvas knew them by another id before."
            )
        else:
            known = listed or next((it for it in rows if _is_again(it, student)), None)
        yield student, known
    for line in doubts:
        tell(line)


def _shown(name: str) -> str:
    return "".join(it for it in name[:_LONGEST_NAME] if it.isprintable() or it in "\u200c\u200d")


def _is_again(pupil: Pupil, student: Student) -> bool:
    """Whether the same files have made this row before."""
    had = {it.verdict for it in pupil.work(HOMEWORK).tries}
    given = {it for file in student.files for it in file.verdicts.values() if it.mark is not None}
    return pupil.name == _shown(student.name) and given == {it for it in had if it.mark is not None}


def _deliver(
    classroom: Classroom, course: Course, file: HandIn, sender: Sender, now: float, tell: Tell
) -> None:
    """What a page of this class could not send. The rest of its file is stored already."""
    before = dict(classroom.pupils)
    for key, unsent in (it for it in file.unsent.items() if it[1]):
        try:
            receive(classroom, course, sender, key, list(map(Entry.read, unsent)), now)
        except (ValueError, TypeError) as error:
            tell(f"Some of {sender.pupil.name}'s work in {key} is left out: {error}.")
    if names := [it.name for it in classroom.rows() if it != before.get(it.id)]:
        tell(f"{file.path} is class work, which Undo leaves. It is under {' and '.join(names)}.")
    else:
        tell(f"{file.path} adds nothing to the gradebook.")


def _with_homework(pupil: Pupil, course: Course, student: Student, now: float, tell: Tell) -> Pupil:
    homework = pupil.work(HOMEWORK)
    in_class = cells(it for key, it in pupil.works.items() if "/" not in key).values()
    had = {it.verdict for it in homework.tries} | {it.verdict for it in in_class}
    for id_, verdict in best_of(course, student, tell).verdicts.items():
        if verdict not in had and verdict.outcome is not Outcome.UNANSWERED:
            # A page's count runs on from one file to the next.
            in_all = max(file.tries.get(id_, 0) for file in student.files)
            times = max(1, in_all - sum(it.times for it in homework.tries_at(id_)))
            homework = homework.with_try(Try(new_id(), verdict, "", now, now, times=times))
    homework = replace(homework, labs=(*homework.labs, *_new_clips(homework.labs, student)))
    works = {HOMEWORK: homework}
    for lesson, texts in (it for file in student.files for it in file.predictions.items()):
        if "/" not in lesson:
            work = works.get(lesson, pupil.work(lesson))
            made = {id_: Predicted(new_id(), text, "") for id_, text in texts.items()}
            works[lesson] = replace(work, predictions={**made, **work.predictions})
    return replace(pupil.with_works(works), canvas_id=pupil.canvas_id or student.canvas_id)


def _new_clips(kept: Sequence[Measured], student: Student) -> Iterator[Measured]:
    """A clip that is missing from a lab's new hand-in has been removed by its pupil."""
    labs = [(f"{it.lesson}/{it.id}", it.clips) for file in student.files for it in file.labs]
    for lab in dict(labs):
        had = {it.id: it for it in clips_by_lab(kept).get(lab, [])}
        now = {
            it.id: it for it in latest(clip for key, each in labs if key == lab for clip in each)
        }
        gone = (it._replace(table="") for id_, it in had.items() if id_ not in now)
        for clip in (*gone, *(it for id_, it in now.items() if it != had.get(id_))):
            yield Measured(new_id(), lab, clip, "", "")
