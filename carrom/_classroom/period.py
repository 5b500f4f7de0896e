"""One period of a class, and its pupils' work (docs/formats.md). Each change gives a new value."""

import random
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Self

from carrom import _json
from carrom._course.course import Course
from carrom._course.lesson import ExerciseBlock, Lesson, Version
from carrom._json import Data
from carrom._server.sent_work import SentWork
from carrom._values import instance, one_of, whole
from carrom.lessons._exercises.question import Numbers
from carrom.lessons._exercises.verdict import Outcome, Verdict, best, printed_verdict, standing

HELD, SHOWN = "held", "shown"  # what the teacher has done with a prediction's result
_MOST_SLIPS = 200  # that are remembered of one pupil in one lesson


def _texts(data: object, name: str) -> dict[str, str]:
    found = instance(name, _json.field(data, name), dict)
    return {key: instance(name, text, str) for key, text in found.items()}


@dataclass(frozen=True)
class Work:
    """One pupil's, in one lesson."""

    section: int = 0  # the furthest that has been in view
    predictions: dict[str, str] = field(default_factory=dict)
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # the one that counts, of each
    numbers: dict[str, Numbers] = field(default_factory=dict)  # those of each verdict's question
    wordings: dict[str, str] = field(default_factory=dict)  # and a digest of its words
    slips: tuple[tuple[str, str], ...] = ()  # each that has been made, after its exercise's id

    def verdict_on(self, id_: str, version: Version) -> Verdict | None:
        """One on other numbers is not on this question."""
        is_on_it = self.numbers.get(id_, version.numbers) == version.numbers
        return self.verdicts.get(id_) if is_on_it else None

    def updated(self, sent: SentWork, versions: Mapping[str, Version]) -> "Work":
        """A prediction stands once it is made."""
        predictions = sent.predictions | self.predictions
        work = replace(self, section=max(sent.section, self.section), predictions=predictions)
        for id_, tries in sent.verdicts(versions).items():
            work = work.with_tries(versions[id_], tries)
        return work

    def checked_again(self, versions: Mapping[str, Version]) -> "Work":
        """In case the teacher has corrected an answer."""
        work = self
        for id_, version in versions.items():
            if (kept := self.verdict_on(id_, version)) and kept.typed:
                work = work.with_tries(version, [version.verdict(kept.typed)])
        return work

    def with_tries(self, version: Version, tries: list[Verdict]) -> "Work":
        kept = self.verdict_on(id_ := tries[-1].exercise, version)
        verdict = standing(*filter(None, [kept]), *tries)
        is_reworded = self.wordings.get(id_) != version.wording
        if kept and kept.typed == verdict.typed and is_reworded and best(kept, verdict) is kept:
            return self  # it may be another question now, so it takes no mark away
        slips = [(id_, verdict.slip)] if verdict.outcome is Outcome.WRONG else []
        return replace(
            self,
            verdicts=self.verdicts | {id_: verdict},
            numbers=self.numbers | {id_: version.numbers},
            wordings=self.wordings | {id_: version.wording},
            slips=tuple(dict.fromkeys([*self.slips, *slips]))[:_MOST_SLIPS],
        )

    @classmethod
    def from_data(cls, data: object) -> Self:
        verdicts = instance("verdicts", _json.field(data, "verdicts"), dict)
        slips = instance("slips", _json.field(data, "slips"), list)
        return cls(
            whole("section", _json.field(data, "section")),
            _texts(data, "predictions"),
            {id_: Verdict.from_data(it) for id_, it in verdicts.items()},
            instance("numbers", _json.field(data, "numbers"), dict),
            _texts(data, "wordings"),
            tuple((str(id_), str(slip)) for id_, slip in slips),
        )


def _with_verdicts(pupil: Data) -> Data:
    """Version 1 has only the checker's sentences."""

    def converted(work: Data) -> Data:
        typed, said = _texts(work, "answers"), map(printed_verdict, _texts(work, "lines").values())
        verdicts = [replace(it, typed=typed.get(it.exercise, "")) for it in said if it]
        slips = map(printed_verdict, instance("slips", _json.field(work, "slips"), list))
        return work | {
            "verdicts": {it.exercise: it.data() for it in verdicts},
            "numbers": {},
            "wordings": {},
            "slips": [(it.exercise, it.slip) for it in slips if it],
        }

    lessons = instance("lessons", _json.field(pupil, "lessons"), dict)
    number = random.Random(str(pupil.get("id"))).randrange(1000)
    return pupil | {
        "number": number,
        "lessons": {id_: converted(it) for id_, it in lessons.items()},
    }


@dataclass(frozen=True)
class Pupil:
    format = _json.Format("pupil", (_with_verdicts,))

    id: str
    period: str
    key: str  # a digest of the secret in their browser's cookie
    name: str
    number: int  # counts up as pupils join, and picks their numbers
    lessons: Mapping[str, Work] = field(default_factory=dict)

    def work(self, lesson: str) -> Work:
        return self.lessons.get(lesson, Work())

    def with_work(self, lesson: str, work: Work) -> Self:
        return replace(self, lessons={**self.lessons, lesson: work})

    def versions(self, lesson: Lesson) -> dict[str, Version]:
        """Those that they have answered. The others are dealt round the class, as cards are."""

        def own(exercise: ExerciseBlock) -> Version:
            deck = exercise.versions
            dealt = random.Random(self.period + exercise.id).sample(deck, len(deck))
            answered = exercise.version_with(self.work(lesson.id).numbers.get(exercise.id))
            return answered or dealt[self.number % len(dealt)]

        return {id_: own(exercise) for id_, exercise in lesson.boxes.items()}

    def checked_again(self, course: Course) -> Self:
        lessons = (it for it in course.lessons.values() if it.id in self.lessons)
        works = {it.id: self.work(it.id).checked_again(self.versions(it)) for it in lessons}
        return replace(self, lessons={**self.lessons, **works})

    def data(self) -> Data:
        return self.format.header() | asdict(self)

    @classmethod
    def from_data(cls, found: object) -> Self:
        data = cls.format.read(found)
        id_, period, key, name = (
            instance(each, _json.field(data, each), str) for each in ("id", "period", "key", "name")
        )
        lessons = instance("lessons", _json.field(data, "lessons"), dict)
        works = {lesson: Work.from_data(work) for lesson, work in lessons.items()}
        return cls(id_, period, key, name, whole("number", _json.field(data, "number")), works)


@dataclass(frozen=True)
class Period:
    format = _json.Format("period")

    id: str
    began: str  # the local date and time
    lesson: str  # where pupils land; if the course has no such lesson, in its first
    results: Mapping[str, str] = field(default_factory=dict)  # HELD or SHOWN, by prediction

    def lesson_in(self, course: Course) -> Lesson:
        return course.lessons.get(self.lesson) or next(iter(course.lessons.values()))

    def data(self) -> Data:
        return self.format.header() | asdict(self)

    @classmethod
    def from_data(cls, found: object) -> Self:
        data = cls.format.read(found)
        id_, began, lesson = (
            instance(each, _json.field(data, each), str) for each in ("id", "began", "lesson")
        )
        results = {
            k: one_of("a result", v, (HELD, SHOWN)) for k, v in _texts(data, "results").items()
        }
        return cls(id_, began, lesson, results)
