"""A class's marks, or one period's: a row for each pupil, and a column for each exercise."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from carrom._classroom.classroom import Classroom
from carrom._classroom.records import Period, Pupil, Quiz
from carrom._classroom.work import HOMEWORK, Try, Work, counted
from carrom._course.course import Course
from carrom._course.notebooks import in_natural_order
from carrom._marking.marks import Marks, marks_csv
from carrom._marking.measurements import Lab, measurement_columns, tables_csv
from carrom.lessons._exercises.verdict import Verdict, best


class Cell(NamedTuple):
    verdict: Verdict
    tries: int  # that were understood


def cells(works: Iterable[Work], homework: Work | None = None) -> dict[str, Cell]:
    """In class the last try counts. Of that and any homework, the best does."""
    in_class: dict[str, list[Try]] = defaultdict(list)
    for it in sorted((it for work in works for it in work.tries), key=lambda it: it.given):
        in_class[it.verdict.exercise].append(it)
    found = {}
    for id_ in {*in_class, *(it.verdict.exercise for it in (homework or Work()).tries)}:
        at_home = homework.tries_at(id_) if homework else []
        verdicts = [*filter(None, [counted(in_class[id_])]), *(it.verdict for it in at_home)]
        marked = (it for it in (*in_class[id_], *at_home) if it.verdict.mark is not None)
        found[id_] = Cell(best(*verdicts), sum(it.times for it in marked))
    return found


def total(found: dict[str, Cell]) -> int | None:
    return sum(it.verdict.mark or 0 for it in found.values()) if found else None


class Row(NamedTuple):
    pupil: Pupil
    works: dict[str, Work]  # by lesson
    cells: dict[str, Cell]
    quizzes: dict[str, dict[str, Cell]]


class Gradebook:
    def __init__(self, classroom: Classroom, course: Course, period: Period | None = None) -> None:
        self._course, self._period = course, period
        periods = [period] if period else classroom.periods.values()
        quizzes = classroom.quizzes.values()
        self.quizzes = [it for it in quizzes if not period or it.period == period.id]
        self.rows = list(map(self._row, classroom.rows()))
        if period:
            came = {it.id for it in classroom.present_in(period)}
            self.rows = [it for it in self.rows if it.pupil.id in came or _has_work(it)]
        lessons = {id_ for it in periods for id_ in it.lessons}
        lessons |= {id_ for row in self.rows for id_ in row.works}
        if not period or period.id == classroom.period.id:
            lessons.add(classroom.lesson_in(course).id)
        self.lessons = sorted(lessons - {""}, key=in_natural_order)
        exercises = {i for it in lessons & course.lessons.keys() for i in course.lessons[it].boxes}
        exercises |= {id_ for row in self.rows for id_ in row.cells}
        self.exercises = sorted(exercises, key=in_natural_order)

    def _row(self, pupil: Pupil) -> Row:
        period = self._period
        lessons = ((id_, it) for id_, it in pupil.works.items() if "/" not in id_)
        during = ((id_, it.during(period.id) if period else it) for id_, it in lessons)
        works = {id_: it for id_, it in during if it}
        marks = cells(works.values(), None if period else pupil.work(HOMEWORK))
        return Row(pupil, works, marks, {it.id: quiz_cells(pupil, it) for it in self.quizzes})

    def csv(self) -> bytes:
        return marks_csv(list(map(self._marks, self.rows)), self.exercises)

    def tables_csv(self) -> bytes:
        return tables_csv((it.pupil.name, it.pupil.roll, self._labs(it)) for it in self.rows)

    @property
    def has_clips(self) -> bool:
        return any(map(self._labs, self.rows))

    def _labs(self, row: Row) -> list[Lab]:
        """With the edits that removed a clip, since an older copy may be in the homework."""
        at_home = () if self._period else row.pupil.work(HOMEWORK).labs
        edits = [(lesson, it) for lesson, work in row.works.items() for it in work.labs]
        edits += [(it.lab.partition("/")[0], it) for it in at_home]
        return [Lab(lesson, it.lab, [it.clip]) for lesson, it in edits]

    def _marks(self, row: Row) -> Marks:
        def tries(prefix: str, ids: Iterable[str], found: dict[str, Cell]) -> dict[str, int | None]:
            return {f"{prefix}{it} tries": found[it].tries if it in found else None for it in ids}

        more = tries("", self.exercises, row.cells)
        for quiz in self.quizzes:
            prefix, found = f"quiz {quiz.number} ", row.quizzes[quiz.id]
            more |= {
                prefix + i: found[i].verdict.mark if i in found else None for i in quiz.exercises
            }
            more |= {f"{prefix}total": total(found)} | tries(prefix, quiz.exercises, found)
        made = {
            id_: {p: it.text for p, it in w.predictions.items()} for id_, w in row.works.items()
        }
        verdicts = {id_: it.verdict for id_, it in row.cells.items()}
        texts = self._course.prediction_columns(made)
        texts |= measurement_columns(self._course, self._labs(row))
        return Marks(row.pupil.name, row.pupil.roll, verdicts, texts, more)


def quiz_cells(pupil: Pupil, quiz: Quiz) -> dict[str, Cell]:
    found = cells([quiz.counting(pupil.work(quiz.key))])
    return {id_: it for id_, it in found.items() if id_ in quiz.exercises}


def _has_work(row: Row) -> bool:
    return bool(row.works) or any(row.quizzes.values())
