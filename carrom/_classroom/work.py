"""A pupil's work in one lesson or quiz (docs/formats.md). Each change gives a new value."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from carrom._classroom.labs import Measured
from carrom._json import Data
from carrom._values import instance, number, whole
from carrom.lessons._exercises.question import Numbers
from carrom.lessons._exercises.verdict import Outcome, Verdict, standing

HOMEWORK = "homework/"  # in place of a lesson's id, for what was handed in as files
MOST_TRIES = 20  # that are kept of one exercise. The rest are only counted


class Try(NamedTuple):
    id: str  # by which it is known if it is sent again
    verdict: Verdict
    period: str = ""
    given: float = 0  # seconds since 1970, by the server's clock as the page knew it
    arrived: float = 0
    numbers: Numbers | None = None  # those of its question, if they are known
    wording: str = ""  # and a digest of its words
    times: int = 1  # how many tries it stands for

    @property
    def is_stray(self) -> bool:
        """It answers a question that the server did not have."""
        return self.verdict.outcome is Outcome.UNANSWERED

    def data(self) -> Data:
        return self._asdict() | {"verdict": self.verdict.data()}

    @classmethod
    def from_data(cls, data: Data) -> Self:
        return cls(
            instance("id", data["id"], str),
            Verdict.from_data(data["verdict"]),
            instance("period", data["period"], str),
            number("given", data["given"]),
            number("arrived", data["arrived"]),
            None if data["numbers"] is None else instance("numbers", data["numbers"], dict),
            instance("wording", data["wording"], str),
            whole("times", data["times"]),
        )


class Predicted(NamedTuple):
    id: str  # two pupils' can be alike in all else
    text: str
    period: str


def counted(tries: Iterable[Try]) -> Verdict | None:
    """The last that was understood."""
    verdicts = [it.verdict for it in tries]
    return standing(*verdicts) if verdicts else None


@dataclass(frozen=True)
class Work:
    section: int = 0  # the furthest that has been in view
    predictions: Mapping[str, Predicted] = field(default_factory=dict)
    tries: tuple[Try, ...] = ()  # in the order given, whichever arrived first
    late_counts: bool | None = None  # the teacher's say, on what came after a quiz had closed
    labs: tuple[Measured, ...] = ()

    def __len__(self) -> int:
        return len(self.predictions) + len(self.tries) + len(self.labs)

    def tries_at(self, exercise: str) -> list[Try]:
        return [it for it in self.tries if it.verdict.exercise == exercise]

    def with_try(self, new: Try, is_needed: Callable[[Try], bool] = bool) -> Self:
        """Past the limit the oldest goes, but not the last mark, nor the last that is needed."""
        same = self.tries_at(new.verdict.exercise)
        if len(same) >= MOST_TRIES and new.given < same[2].given:
            return self  # it has gone before, and has been sent again
        tries = sorted([*self.tries, new], key=lambda it: it.given)
        same = [it for it in tries if it.verdict.exercise == new.verdict.exercise]
        if len(same) > MOST_TRIES:
            marked = [it for it in same if it.verdict.mark is not None]
            kept = [*marked[-1:], *list(filter(is_needed, marked))[-1:]]
            tries.remove(old := next(it for it in same if it not in kept))
            if old in marked:
                others = [it for it in marked if it is not old]
                heir = next((it for it in others if is_needed(it) == is_needed(old)), others[-1])
                tries[tries.index(heir)] = heir._replace(times=heir.times + old.times)
        return replace(self, tries=tuple(tries))

    def joined_to(self, other: "Work") -> Self:
        return replace(
            self,
            section=max(self.section, other.section),
            predictions={**other.predictions, **self.predictions},
            tries=tuple(sorted([*other.tries, *self.tries], key=lambda it: it.given)),
            late_counts=other.late_counts if self.late_counts is None else self.late_counts,
            labs=(*other.labs, *self.labs),
        )

    def without(self, other: "Work") -> Self:
        ids, made = {it.id for it in other.tries} | {it.id for it in other.labs}, other.predictions
        predictions = {id_: it for id_, it in self.predictions.items() if it != made.get(id_)}
        tries = tuple(it for it in self.tries if it.id not in ids)
        labs = tuple(it for it in self.labs if it.id not in ids)
        return replace(self, predictions=predictions, tries=tries, labs=labs)

    def dated(self, time: float) -> Self:
        """With this time on any try that has none."""
        return replace(self, tries=tuple(it._replace(given=it.given or time) for it in self.tries))

    def during(self, period: str) -> Self:
        predictions = {id_: it for id_, it in self.predictions.items() if it.period == period}
        tries = tuple(it for it in self.tries if it.period == period)
        labs = tuple(it for it in self.labs if it.period == period)
        return replace(self, predictions=predictions, tries=tries, labs=labs)

    def data(self) -> Data:
        labs = [it.data() for it in self.labs]
        return vars(self) | {"tries": [it.data() for it in self.tries], "labs": labs}

    @classmethod
    def from_data(cls, data: Data) -> Self:
        made = {
            id_: Predicted(*(instance("a prediction", part, str) for part in it))
            for id_, it in data["predictions"].items()
        }
        tries = tuple(map(Try.from_data, data["tries"]))
        labs = tuple(map(Measured.from_data, data.get("labs", ())))
        return cls(whole("section", data["section"]), made, tries, data.get("late_counts"), labs)
