"""All of a teacher's classes, and the phones that their pupils have joined on."""

import secrets
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from carrom._classroom.classroom import Classroom
from carrom._classroom.database import Database
from carrom._classroom.records import (
    FIRST_CLASS,
    Class,
    Period,
    Pupil,
    Quiz,
    Record,
    Teacher,
    new_id,
)
from carrom._marking.from_page import QUIZ
from carrom._marking.names import checked_name, folded
from carrom._rooms.limits import new_code

MOST_CLASSES, SHORTEST_CODE, LONGEST_CODE = 100, 4, 100


def plain_code(typed: str) -> str:
    """A phone's keyboard may give it a capital, and a sentence a full stop."""
    return typed.strip().rstrip("./").casefold()


class School:
    """Raises `Unusable`. A `code` is for the class that was last open, unless another has it."""

    def __init__(self, path: Path, code: str | None = None) -> None:
        self.database = Database(path)
        self.classes: dict[str, Classroom] = {}
        self.loose: dict[str, Classroom] = {}  # each holds periods that are in no class
        self._class_of: dict[str, Classroom] = {}  # by pupil
        self._on_phone: dict[str, set[str]] = defaultdict(set)  # pupils, who may since have left it
        self.teacher = Teacher("teacher", secrets.token_urlsafe(24))
        self._load()
        if code:
            self.open(self.class_with(code) or self.current)
        if code and code != self.teacher.token:  # the same command must not undo a change of code
            self.current.keep(replace(self.current.record, code=code))
            self.teacher = replace(self.teacher, token=code)
        self.database.put(self.teacher)
        self.database.require_usable()

    def _load(self) -> None:
        found: dict[str, Classroom] = {}
        only = Class("", FIRST_CLASS)  # as version 1 stored it
        for record in self.database.records():
            if isinstance(record, Teacher):
                self.teacher = record
            elif isinstance(record, Class) and not record.id:
                only = record
                self.database.erase(record)
            elif isinstance(record, Class | Period | Quiz | Pupil):
                id_ = record.id if isinstance(record, Class) else record.class_id
                classroom = found.get(id_) or found.setdefault(id_, self._classroom(Class(id_)))
                classroom.hold(record)
                self._index(classroom, record)
        for id_, classroom in found.items():
            _mend(classroom)
            (self.classes if classroom.record.code else self.loose)[id_] = classroom
        # The class that was open goes on, even if its own record is of version 1, or is damaged.
        id_ = self.teacher.class_id or next(iter(self.classes), "") or next(reversed(found), "")
        if id_ in self.loose:
            classroom = self.classes[id_] = self.loose.pop(id_)
            classroom.keep(replace(only, id=id_, code=only.code or self._new_code()))
        elif not self.classes:
            self.add_class(FIRST_CLASS, only.code)
        self.open(self.classes.get(id_) or next(iter(self.classes.values())))

    def _classroom(self, record: Class) -> Classroom:
        return Classroom(record, self._store, self._erase)

    def _index(self, classroom: Classroom, record: Record) -> None:
        if isinstance(record, Pupil):
            self._class_of[record.id] = classroom
            for phone in record.phones:
                self._on_phone[phone].add(record.id)

    def _store(self, classroom: Classroom, record: Record) -> None:
        self._index(classroom, record)
        self.database.put(record)

    def _erase(self, record: Record) -> None:
        self._class_of.pop(record.id, None)
        self.database.erase(record)

    # Classes

    @property
    def current(self) -> Classroom:
        return self.classes[self.teacher.class_id]

    def open(self, classroom: Classroom) -> None:
        if classroom.record.id != self.teacher.class_id:
            self.teacher = replace(self.teacher, class_id=classroom.record.id)
            self.database.put(self.teacher)

    def class_with(self, code: str) -> Classroom | None:
        def is_its(it: Classroom) -> bool:
            own, typed = (plain_code(c).encode(errors="replace") for c in (it.record.code, code))
            return secrets.compare_digest(own, typed)

        return next(filter(is_its, self.classes.values()), None)

    def _new_code(self) -> str:
        return (new_code() + new_code())[:6].lower()

    def change_code(self, classroom: Classroom, typed: str) -> None:
        """With none typed, one is made up."""
        code = typed.strip() or self._new_code()
        if not (SHORTEST_CODE <= len(plain_code(code)) <= LONGEST_CODE and code.isprintable()):
            raise ValueError(f"A code needs {SHORTEST_CODE} to {LONGEST_CODE} characters")
        if (other := self.class_with(code)) and other is not classroom:
            raise ValueError(f"{other.record.name} has that code")
        classroom.keep(replace(classroom.record, code=code))

    def _free_name(self, typed: str, own: Classroom | None = None) -> str:
        name = checked_name(typed)
        if any(
            folded(it.record.name) == folded(name) for it in self.classes.values() if it is not own
        ):
            raise ValueError(f"There is already a class called {name}")
        return name

    def add_class(self, name: str, code: str = "") -> Classroom:
        if len(self.classes) >= MOST_CLASSES:
            raise ValueError(f"There can be up to {MOST_CLASSES} classes")
        record = Class(new_id(), self._free_name(name), code or self._new_code())
        classroom = self.classes[record.id] = self._classroom(record)
        classroom.keep(record)
        classroom.begin_period()
        return classroom

    def rename(self, classroom: Classroom, name: str) -> None:
        classroom.keep(replace(classroom.record, name=self._free_name(name, classroom)))

    def delete(self, classroom: Classroom) -> None:
        held = (classroom.periods, classroom.quizzes, classroom.pupils)
        classroom.erase([classroom.record, *(it for each in held for it in each.values())])
        (self.classes if classroom.record.code else self.loose).pop(classroom.record.id)
        if self.teacher.class_id not in self.classes:
            self.open(next(iter(self.classes.values()), None) or self.add_class(FIRST_CLASS))

    def adopt(self, loose: Classroom, classroom: Classroom) -> None:
        """Moves its periods into a class. A pupil is merged with the one who has the same name."""
        same = {it.id: classroom.named(it.name) for it in loose.rows()}
        classroom.require_room(sum(len(it) != 1 for it in same.values()))
        id_, latest = classroom.record.id, classroom.period
        for quiz in loose.quizzes.values():
            classroom.keep(replace(quiz, class_id=id_, number=classroom.next_quiz_number()))
        for period in loose.periods.values():
            classroom.keep(replace(period, class_id=id_))
        for pupil in loose.pupils.values():
            classroom.keep(replace(pupil, class_id=id_))
        for pupil_id, rows in same.items():
            if len(rows) == 1:
                classroom.merge(classroom.pupils[pupil_id], classroom.pupils[rows[0].id])
        classroom.keep(replace(classroom.record, period=latest.id))
        periods = sorted(classroom.periods.values(), key=lambda it: (it is latest, it.began))
        classroom.periods = {it.id: it for it in periods}
        del self.loose[loose.record.id]

    # Phones

    def class_of(self, pupil: str) -> Classroom | None:
        return self._class_of.get(pupil)

    def pupils_on(self, phones: Iterable[str]) -> dict[str, Pupil]:
        """Those whom a phone can act for, by id. Any of them may have been removed."""
        found = {}
        for phone in phones:
            for id_ in sorted(self._on_phone.get(phone, ())):
                if (classroom := self.class_of(id_)) and phone in classroom.pupils[id_].phones:
                    found[classroom.row_of(id_).id] = classroom.row_of(id_)
        return found


def _mend(classroom: Classroom) -> None:
    """Makes up for records that are damaged, and for what version 1 did not store."""
    id_, pupils = classroom.record.id, classroom.pupils
    if not classroom.periods:
        classroom.hold(Period(id_, id_, "an unknown day"))
    if (own := classroom.periods.get(id_)) and not own.present:
        classroom.hold(replace(own, present=tuple(i for i in pupils if pupils[i].only_period)))
        start = own.start  # without which, merged periods' tries would be in no order
        for pupil in list(pupils.values()):
            classroom.hold(pupil.with_works({k: it.dated(start) for k, it in pupil.works.items()}))
    for pupil in [it for it in pupils.values() if it.merged_into and it.merged_into not in pupils]:
        classroom.hold(replace(pupil, merged_into=""))
    for key in {key for it in pupils.values() for key in it.works if key.startswith(QUIZ)}:
        if (quiz := key.removeprefix(QUIZ)) not in classroom.quizzes:
            asked = {i.verdict.exercise for it in pupils.values() for i in it.work(key).tries}
            number, now = classroom.next_quiz_number(), time.time()
            classroom.hold(Quiz(quiz, id_, "", "", "", number, tuple(sorted(asked)), now, now))
