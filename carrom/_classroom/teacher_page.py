"""What the teacher sees."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from carrom._classroom.period import Pupil, Work
from carrom._classroom.store import Classroom
from carrom._course.course import Course
from carrom._course.rendering import with_addresses
from carrom._html.jinja import TEMPLATES
from carrom._marking.marks import Marks, marks_csv
from carrom._ui.page.qr import qr_code
from carrom.lessons._exercises.verdict import Outcome

_SLIPS_SHOWN = 3  # of each exercise


class _Row(NamedTuple):
    id: str
    name: str
    work: Work  # in the period's lesson
    is_here: bool
    place: str


class _Tally(NamedTuple):
    outcomes: Counter[Outcome]
    slips: list[tuple[str, int]]


class View:
    """`here` has the lesson that each pupil has open."""

    def __init__(
        self, classroom: Classroom, course: Course, here: Mapping[str, str], is_anonymous: bool
    ) -> None:
        self.classroom, self.course, self._here = classroom, course, here
        self.lesson = classroom.period.lesson_in(course)
        self.rows = [
            self._row(pupil, f"Pupil {number}" if is_anonymous else pupil.name)
            for number, pupil in enumerate(classroom.pupils_of(classroom.period), start=1)
        ]
        if not is_anonymous:
            self.rows.sort(key=lambda row: row.name.casefold())

    def _row(self, pupil: Pupil, name: str) -> _Row:
        work, open_ = pupil.work(self.lesson.id), self._here.get(pupil.id)
        place = ["The start", *(it.title for it in self.lesson.sections)][: work.section + 1][-1]
        if open_ not in (None, self.lesson.id):
            place = f"In {self.course.lessons[open_].title}"
        return _Row(pupil.id, name, work, open_ is not None, place)

    def predicted(self, id_: str) -> list[tuple[str, str]]:
        choices = dict(self.lesson.predictions[id_].choices)
        made = ((it.name, it.work.predictions.get(id_, "")) for it in self.rows)
        return [(name, choices.get(text, text)) for name, text in made if text]

    def tally(self, exercise: str) -> _Tally:
        works = [row.work for row in self.rows]
        outcomes = Counter(it.verdicts[exercise].outcome for it in works if exercise in it.verdicts)
        slips = Counter(slip for work in works for id_, slip in work.slips if id_ == exercise)
        return _Tally(outcomes, slips.most_common(_SLIPS_SHOWN))

    def parts(self, home: int, base_url: str, lesson_url: str) -> dict[str, str]:
        """HTML, by the id of the element that each fills."""
        template, link = TEMPLATES.get_template("teacher_parts.html"), self.classroom.link(home)
        context = template.new_context(
            {
                "view": self,
                "home": home,
                "link": link,
                "qr_code": Markup(qr_code(link)),
                "base_url": base_url,
                "lesson_url": f"{lesson_url}?token={quote(self.classroom.token)}",
            }
        )
        return {
            name: with_addresses("".join(block(context)), lambda _: None)
            for name, block in template.blocks.items()
        }


def marks(course: Course, pupils: list[Pupil]) -> bytes:
    def of(pupil: Pupil) -> Marks:
        made = {lesson: work.predictions for lesson, work in pupil.lessons.items()}
        marks = Marks(pupil.name, predictions=course.prediction_columns(made))
        for work in pupil.lessons.values():
            marks.add(work.verdicts)
        return marks

    return marks_csv(list(map(of, pupils)))
