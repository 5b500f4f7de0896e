"""What is stored of classes, periods, quizzes and pupils (docs/formats.md)."""

import datetime
import hashlib
import random
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar, NamedTuple, Self, get_origin

from carrom import _json
from carrom._classroom.work import Predicted, Try, Work
from carrom._json import Data
from carrom._marking.from_page import QUIZ
from carrom._values import instance, number
from carrom.lessons._exercises.verdict import printed_verdict

HELD, SHOWN = "held", "shown"  # what the teacher has done with a prediction's result
GRACE = 5  # seconds, in which every page that is connected hears that a quiz has closed
FIRST_CLASS = "My class"


def new_id() -> str:
    return secrets.token_hex(8)


@dataclass(frozen=True)
class Record:
    """A field with a default may be missing."""

    format: ClassVar[_json.Format]

    id: str

    @property
    def row(self) -> str:
        """Its id in the database."""
        return self.id

    def data(self) -> Data:
        return self.format.header() | vars(self)

    @classmethod
    def from_data(cls, found: object) -> Self:
        data = cls.format.read(found)
        known = (it for it in fields(cls) if it.name in data)
        return cls(**{it.name: cls._checked(it.name, data[it.name], it.type) for it in known})

    @classmethod
    def _checked(cls, name: str, value: Any, kind: Any) -> Any:
        if get_origin(kind) is tuple:
            return tuple(instance(name, it, str) for it in instance(name, value, list))
        if kind is float:
            return number(name, value)
        return instance(name, value, dict if get_origin(kind) else kind)


@dataclass(frozen=True)
class Teacher(Record):
    format = _json.Format("teacher")

    key: str
    class_id: str = ""  # the one that was last open
    token: str = ""  # the last that the command was given


def _named(data: Data) -> Data:
    """Version 1 was the only class, and also held the teacher's key."""
    return {"id": "", "name": FIRST_CLASS, "code": data["token"]}


@dataclass(frozen=True)
class Class(Record):
    """One with no code is not the teacher's: it only holds periods that belong to no class."""

    format = _json.Format("class", (_named,))

    name: str = ""
    code: str = ""
    period: str = ""  # the one that is going on
    has_a_list: bool = False

    @property
    def row(self) -> str:
        return f"class-{self.id}" if self.id else "keys"  # its id may be a period's too


def _in_its_own_class(data: Data) -> Data:
    """Version 1 had pupils of its own, and nothing says which of its periods were of one class."""
    return data | {"class_id": data["id"], "lessons": [data["lesson"]]}


@dataclass(frozen=True)
class Period(Record):
    format = _json.Format("period", (_in_its_own_class,))

    class_id: str
    began: str  # the local date and time
    lesson: str = ""  # where pupils land; if the course has no such lesson, in its first
    quiz: str = ""  # where they land instead
    results: Mapping[str, str] = field(default_factory=dict)  # HELD or SHOWN
    lessons: tuple[str, ...] = ()  # those that were set
    present: tuple[str, ...] = ()

    @property
    def start(self) -> float:
        """In seconds since 1970, or 0 if it is not known."""
        try:
            return datetime.datetime.fromisoformat(self.began).timestamp()
        except (ValueError, OSError):
            return 0

    def result(self, lesson: str, prediction: str) -> str | None:
        return self.results.get(f"{lesson}/{prediction}") or self.results.get(prediction)


@dataclass(frozen=True)
class Quiz(Record):
    format = _json.Format("quiz")

    class_id: str
    period: str
    lesson: str
    title: str
    number: int  # counts up in its class
    exercises: tuple[str, ...]
    closed: float = 0  # seconds since 1970, or 0 until then
    released: float = 0

    @property
    def key(self) -> str:
        return QUIZ + self.id

    def is_late(self, it: Try) -> bool:
        return 0 < self.closed < it.arrived

    def counts(self, it: Try, work: Work) -> bool:
        """A phone that was offline may say when it was answered, until anyone knows a mark."""
        if not self.is_late(it):
            return True
        if work.late_counts is not None:
            return work.late_counts
        is_after_the_marks = self.released and it.arrived > max(self.released, self.closed + GRACE)
        return it.given <= self.closed and not is_after_the_marks

    def counting(self, work: Work) -> Work:
        return replace(work, tries=tuple(it for it in work.tries if self.counts(it, work)))


def _with_tries(pupil: Data) -> Data:
    """Version 1 has the checker's sentence on each last answer, and those on earlier slips."""
    period = pupil["period"]

    def converted(work: Data) -> Data:
        last = list(work["lines"].values())
        lines = [*(it for it in work["slips"] if it not in last), *last]
        tries = tuple(
            Try(f"{pupil['id']}-{n}", replace(it, typed=typed), period)
            for n, line in enumerate(lines)
            if (it := printed_verdict(line))
            for typed in [work["answers"].get(it.exercise, "") if line in last else ""]
        )
        made = {
            id_: Predicted(pupil["id"], text, period) for id_, text in work["predictions"].items()
        }
        return Work(work["section"], made, tries).data()

    return pupil | {
        "class_id": period,
        "number": random.Random(pupil["id"]).randrange(1000),
        "phones": [pupil["key"]],
        "works": {id_: converted(it) for id_, it in pupil["lessons"].items()},
        "has_joined": True,
        "only_period": period,
    }


def id_in(handle: str) -> str:
    return handle.partition("~")[0]


class Retired(NamedTuple):
    """A handle that a move or a sign-out has ended. Its pages may still hold unsent work."""

    phones: tuple[str, ...]  # which may send that
    is_signed_out: bool
    period: str = ""  # whose work was moved
    moved_to: str = ""

    @classmethod
    def from_data(cls, data: Data) -> Self:
        return cls(
            tuple(instance("phones", it, str) for it in instance("phones", data["phones"], list)),
            instance("is_signed_out", data["is_signed_out"], bool),
            instance("period", data["period"], str),
            instance("moved_to", data["moved_to"], str),
        )


class Sender(NamedTuple):
    """A pupil, under one of the handles that pages have had for them."""

    pupil: "Pupil"
    handle: str
    retired: Retired | None = None
    source: str = ""  # with a retired one: which phone or file this is, as each may be another's

    @property
    def tag(self) -> str:
        """Marks a file as theirs. Unlike the handle, it lets nobody send work to the server."""
        return hashlib.sha256(f"file {self.handle}".encode()).hexdigest()


@dataclass(frozen=True)
class Pupil(Record):
    format = _json.Format("pupil", (_with_tries,))

    class_id: str
    name: str
    number: int  # counts up in the class, and picks their numbers
    roll: str = ""
    canvas_id: str = ""
    phones: tuple[str, ...] = ()  # a digest of the secret in each one's cookie
    works: Mapping[str, Work] = field(default_factory=dict)  # by lesson, quiz or HOMEWORK
    merged_into: str = ""
    is_removed: bool = False
    has_joined: bool = False  # so that their name alone is no longer enough
    retired: tuple[Retired, ...] = ()
    is_in_doubt: bool = False  # nobody knows whose work it holds, so pupils are not offered it
    gave_roll: bool = False  # to the row that they were merged into
    only_period: str = ""  # of one from version 1, whose phone may since have had another's cookie

    @property
    def has_a_row(self) -> bool:
        return not (self.merged_into or self.is_removed)

    @property
    def senders(self) -> list[Sender]:
        """Each handle is new, so that the next to have this name inherits nothing on a phone."""
        each = enumerate([*self.retired, None])
        return [Sender(self, f"{self.id}~{n}" if n else self.id, it) for n, it in each]

    @property
    def sender(self) -> Sender:
        return self.senders[-1]

    def work(self, key: str) -> Work:
        return self.works.get(key, Work())

    def with_works(self, works: Mapping[str, Work]) -> Self:
        return replace(self, works={**self.works, **works})

    def data(self) -> Data:
        works = {key: it.data() for key, it in self.works.items()}
        return super().data() | {"works": works, "retired": [it._asdict() for it in self.retired]}

    @classmethod
    def _checked(cls, name: str, value: Any, kind: Any) -> Any:
        if name == "works":
            return {key: Work.from_data(it) for key, it in value.items()}
        if name == "retired":
            return tuple(map(Retired.from_data, value))
        return super()._checked(name, value, kind)
