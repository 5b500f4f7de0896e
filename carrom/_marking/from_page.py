"""Checks again the answers that a lesson's page has saved (docs/formats.md)."""

from collections.abc import Callable, Iterator
from typing import Any

from carrom import _json
from carrom._course.course import Course
from carrom._course.lesson import ExerciseBlock
from carrom._marking.marks import Marks
from carrom._values import instance
from carrom.lessons._exercises.typed import MOST_EARLIER
from carrom.lessons._exercises.verdict import Verdict, best, standing

ANSWERS, _LESSON = _json.Format("answers"), _json.Format("lesson")
QUIZ = "quiz/"  # with its id, it stands in place of a lesson's, which can have no slash
_ADVICE = "--lessons must name the lessons that the pupil had."


def work_in(
    data: Any, course: Course, tell: Callable[[str], None]
) -> tuple[dict[str, Verdict], dict[str, dict[str, str]]]:
    """Its verdicts, and its predictions by lesson."""
    marks, predictions = Marks(), {}
    for lesson, found in ANSWERS.read(data)["lessons"].items():
        work = _LESSON.read(found)
        if lesson.startswith(QUIZ):
            continue  # only its class can mark that
        marks.add({it.exercise: it for it in _checked(course, lesson, work["answers"], tell)})
        drafts = _drafts(course, lesson, work)
        for verdict in _checked(course, lesson, drafts, tell):
            kept = marks.verdicts.get(id_ := verdict.exercise)
            counts = "it is marked" if kept is None else "the better of its two answers counts"
            tell(f"{id_} was typed and not checked, so {counts}: {verdict.typed[:100]}")
            marks.verdicts[id_] = best(kept or verdict, verdict)
        if made := work["predictions"]:
            predictions[lesson] = {id_: instance("a prediction", made[id_], str) for id_ in made}
    return marks.verdicts, predictions


def _drafts(course: Course, lesson: str, work: Any) -> Any:
    """What was left in a box, as answers."""
    predictions = course.lessons[lesson].predictions if lesson in course.lessons else {}
    return {
        id_: {"typed": text.strip(), "numbers": work.get("numbers", {}).get(id_)}
        for id_, text in work.get("drafts", {}).items()
        if id_ not in predictions
        and text.strip() not in ("", work["answers"].get(id_, {}).get("typed"))
    }


def _checked(
    course: Course, lesson: str, answers: Any, tell: Callable[[str], None]
) -> Iterator[Verdict]:
    for id_, answer in answers.items():
        if id_ not in course.boxes:
            tell(f"{id_} of {lesson} has no mark, as these lessons have no box for it. {_ADVICE}")
        elif verdict := _verdict(course.boxes[id_], answer):
            yield verdict
        else:
            tell(f"{id_} has no mark, as it answers another question than ours. {_ADVICE}")


def _verdict(exercise: ExerciseBlock, answer: Any) -> Verdict | None:
    """The page's own verdict earns nothing. It only shows that a reworded question is the same."""
    if (version := exercise.version_with(answer.get("numbers"))) is None:
        return None
    typed = [*(answer.get("earlier") or [])[-MOST_EARLIER:], answer["typed"]]
    tries = [version.verdict(instance("an answer", it, str)[:1000]) for it in typed]
    is_the_same = answer.get("wording", version.wording) == version.wording
    return standing(*tries) if is_the_same or answer.get("outcome") == tries[-1].outcome else None
