"""What a lesson's page sends to be checked. None of it is trusted."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Self

from carrom import _json
from carrom._course.course import Course
from carrom._course.lesson import LONGEST_PREDICTION, Lesson, Version
from carrom._json import Data, field
from carrom._values import instance, whole
from carrom.lessons._exercises.typed import LONGEST_ANSWER, MOST_EARLIER
from carrom.lessons._exercises.verdict import Verdict


class Outdated(ValueError):
    def __str__(self) -> str:
        return "this lesson has changed since the page was opened"


@dataclass(frozen=True)
class SentWork:
    lesson: Lesson
    section: int  # the furthest that has been in view
    predictions: dict[str, str]
    answers: dict[str, list[str]]  # for each exercise, the latest last
    numbers: Data  # those that each exercise's question had

    @classmethod
    def read(cls, body: bytes, course: Course) -> Self:
        """Raises a ValueError that a pupil can read."""
        data = _json.parse(body)
        if (lesson := course.lessons.get(instance("lesson", field(data, "lesson"), str))) is None:
            raise ValueError("this lesson is no longer on the server")
        if data.get("revision", lesson.revision) != lesson.revision:
            raise Outdated

        def known(given: object, ids: Collection[str]) -> Data:
            return {id_: it for id_, it in instance("work", given, dict).items() if id_ in ids}

        earlier, answers = known(data.get("earlier", {}), lesson.boxes), {}
        for id_, typed in known(field(data, "answers"), lesson.boxes).items():
            before = instance("earlier answers", earlier.get(id_, []), list)[-MOST_EARLIER:]
            answers[id_] = [_text("an answer", it, LONGEST_ANSWER) for it in (*before, typed)]
        predictions = {
            id_: _text("a prediction", text, LONGEST_PREDICTION)
            for id_, text in known(field(data, "predictions"), lesson.predictions).items()
        }
        section = min(whole("section", field(data, "section")), len(lesson.sections))
        return cls(lesson, section, predictions, answers, known(data.get("numbers", {}), answers))

    def own_versions(self) -> dict[str, Version]:
        """Those that the page says that it shows."""
        found = {}
        for id_ in self.answers:
            exercise = self.lesson.boxes[id_]
            if (version := exercise.version_with(self.numbers.get(id_))) is None:
                raise ValueError(f"{id_} does not have those numbers")
            found[id_] = version
        return found

    def verdicts(self, versions: Mapping[str, Version]) -> dict[str, list[Verdict]]:
        return {id_: list(map(versions[id_].verdict, each)) for id_, each in self.answers.items()}


def _text(name: str, text: object, longest: int) -> str:
    if len(checked := instance(name, text, str)) > longest:
        raise ValueError(f"{name} can have up to {longest} characters")
    return checked.encode(errors="replace").decode()
