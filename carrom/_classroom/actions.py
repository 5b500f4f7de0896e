"""What the teacher's buttons do. Each raises a ValueError that the teacher can read."""

import re
import time
from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from carrom._classroom import class_list, wrong_names
from carrom._classroom.classroom import Classroom
from carrom._classroom.live import Live
from carrom._classroom.records import Pupil
from carrom._course.course import Course
from carrom._marking.names import checked_name, checked_roll, folded
from carrom._marking.roster import read_roster

_T = TypeVar("_T")


def _among(held: Mapping[str, _T], id_: str, what: str) -> _T:
    if id_ not in held:
        raise ValueError(f"That {what} is no longer there")
    return held[id_]


class Actions:
    """Each public method is given the id that its button is for, and any text that was typed."""

    def __init__(self, live: Live, classroom: Classroom, course: Course) -> None:
        self._live, self._school, self._course = live, live.school, course
        self._classroom = classroom

    def _row(self, id_: str) -> Pupil:
        return _among({it.id: it for it in self._classroom.rows()}, id_, "pupil")

    # The period

    def lesson(self, id_: str, _: str) -> None:
        self._classroom.choose(_among(self._course.lessons, id_, "lesson").id)

    def result(self, id_: str, state: str) -> None:
        lesson, period = self._classroom.lesson_in(self._course), self._classroom.period
        key = f"{lesson.id}/{_among(lesson.predictions, id_, 'prediction').id}"
        state = _among({"held": "held", "shown": "shown"}, state, "choice")
        self._classroom.keep(replace(period, results={**period.results, key: state}))

    def begin_period(self, *_: str) -> None:
        period, lesson = self._classroom.period, self._classroom.lesson_in(self._course)
        if period.present and not period.lesson:  # the first was set without being chosen
            self._classroom.keep(replace(period, lesson=lesson.id, lessons=(lesson.id,)))
        self._classroom.begin_period()

    def delete_period(self, id_: str, _: str) -> None:
        self._classroom.delete_period(_among(self._classroom.periods, id_, "period"))

    def adopt_loose(self, id_: str, _: str) -> None:
        self._school.adopt(_among(self._school.loose, id_, "period"), self._classroom)

    def delete_loose(self, id_: str, _: str) -> None:
        self._school.delete(_among(self._school.loose, id_, "period"))

    # Quizzes

    def start_quiz(self, id_: str, _: str) -> None:
        self._classroom.start_quiz(_among(self._course.lessons, id_, "lesson"))

    def close_quiz(self, id_: str, _: str) -> None:
        self._classroom.close_quiz(_among(self._classroom.quizzes, id_, "quiz"), time.time())

    def reopen_quiz(self, id_: str, _: str) -> None:
        self._classroom.open_quiz(_among(self._classroom.quizzes, id_, "quiz"))

    def release_quiz(self, id_: str, _: str) -> None:
        self._classroom.release_quiz(_among(self._classroom.quizzes, id_, "quiz"), time.time())

    def delete_quiz(self, id_: str, _: str) -> None:
        self._classroom.delete_quiz(_among(self._classroom.quizzes, id_, "quiz"))

    def count_late(self, ids: str, say: str) -> None:
        quiz, _, id_ = ids.partition(" ")
        pupil, key = self._row(id_), _among(self._classroom.quizzes, quiz, "quiz").key
        work = replace(pupil.work(key), late_counts=say == "yes")
        self._classroom.keep(pupil.with_works({key: work}))

    # Pupils

    def let_in(self, ids: str, _: str) -> None:
        waiting = {it.id: it for it in self._live.waiting(self._classroom, time.monotonic())}
        for request in [waiting[it] for it in ids.split() if it in waiting]:
            self._classroom.admit(self._classroom.pupils[request.pupil], request.phone)

    def turn_away(self, id_: str, _: str) -> None:
        for request in self._live.waiting(self._classroom, time.monotonic()):
            if request.id == id_:
                self._live.requests[request.phone] = request._replace(is_over=True)

    def add_list(self, _: str, text: str) -> str:
        return add_list(self._live, self._classroom, text.encode(errors="replace"))

    def rename(self, id_: str, typed: str) -> None:
        pupil, name = self._row(id_), checked_name(typed)
        others = (it for it in self._classroom.rows() if it.id != id_ and it.roll == pupil.roll)
        if any(folded(it.name) == folded(name) for it in others):
            raise ValueError(f"{name} already has a row. If that is the same pupil, merge the two")
        self._classroom.keep(replace(pupil, name=name))

    def roll(self, id_: str, typed: str) -> None:
        self._classroom.keep(replace(self._row(id_), roll=checked_roll(typed)))

    def sign_out(self, id_: str, _: str) -> None:
        wrong_names.sign_out(self._classroom, self._row(id_))

    def merge(self, id_: str, into: str) -> None:
        self._classroom.merge(self._row(id_), self._row(into))

    def move(self, id_: str, to: str) -> str:
        return self._move("moved", (self._row(id_), self._row(to)))

    def swap(self, id_: str, other: str) -> str:
        pair = self._row(id_), self._row(other)
        return self._move("swapped", pair, pair[::-1])

    def _move(self, verb: str, *moves: tuple[Pupil, Pupil]) -> str:
        count = wrong_names.move_this_period(self._classroom, *moves)
        said = f"Answers and predictions {verb}: {count} in all. Each phone now asks for a name."
        if self._classroom.joined() & {pupil.id for pupil, _ in moves}:
            said += " If the two do not share a phone, press Sign out beside the wrong name."
        return said

    def remove(self, id_: str, _: str) -> None:
        self._classroom.keep(replace(self._row(id_), is_removed=True))

    def restore(self, id_: str, _: str) -> None:
        self._classroom.restore(_among(self._classroom.pupils, id_, "pupil"))

    def erase(self, id_: str, _: str) -> None:
        removed = {it.id: it for it in self._classroom.pupils.values() if it.is_removed}
        self._classroom.erase_pupil(_among(removed, id_, "removed pupil"))

    def undo(self, what: str, _: str) -> str:
        if (undo := self._live.undo.pop((self._classroom.record.id, what), None)) is None:
            raise ValueError("That can no longer be undone")
        undo()
        return f"That {what} has been taken out again."

    # Classes

    def open_class(self, id_: str, _: str) -> None:
        self._school.open(_among(self._school.classes, id_, "class"))

    def add_class(self, _: str, name: str) -> None:
        self._school.open(self._school.add_class(name))

    def rename_class(self, _: str, name: str) -> None:
        self._school.rename(self._classroom, name)

    def change_code(self, _: str, typed: str) -> None:
        self._school.change_code(self._classroom, typed)

    def delete_class(self, *_: str) -> None:
        self._school.delete(self._classroom)


def add_list(live: Live, classroom: Classroom, content: bytes) -> str:
    lines: list[str] = []
    undo = class_list.add_list(classroom, read_roster(content, lines.append), lines.append)
    live.undo[classroom.record.id, "list"] = undo
    return report(lines)


def report(lines: list[str]) -> str:
    """The last is the summary, and comes first."""
    return "\n".join(
        re.sub("^(this|cannot)", lambda it: it[0].title(), it) for it in lines[-1:] + lines[:-1]
    )
