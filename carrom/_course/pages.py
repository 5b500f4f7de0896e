"""A lesson's page and the list of lessons, for the server and the static site alike."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from carrom._course import notebooks
from carrom._course.course import Course
from carrom._course.lesson import LONGEST_PREDICTION, ExerciseBlock, Lesson, Version
from carrom._course.rendering import with_addresses
from carrom._html.jinja import render
from carrom._json import Data
from carrom.lessons._exercises.typed import LONGEST_ANSWER

Address = Callable[[str], str]  # from a notebook's name, or a worksheet's path, to its address


def lesson_page(
    template: str,
    course: Course,
    lesson: Lesson,
    address: Address,
    page: Data,
    versions: Mapping[str, Version] | None = None,
) -> str:
    """Its scripts are given `page`. Unless the pupil's `versions` are given, the browser picks."""
    blocks = [
        replace(it, versions=[versions[it.id]])
        if versions and isinstance(it, ExerciseBlock) and it.has_a_box
        else it
        for it in lesson.blocks
    ]
    html = render(
        template,
        lesson=lesson,
        blocks=blocks,
        page=page | {"lesson": lesson.id, "revision": lesson.revision},
        LONGEST_PREDICTION=LONGEST_PREDICTION,
        LONGEST_ANSWER=LONGEST_ANSWER,
    )
    names = {notebooks.GAME, notebooks.CONTENTS}
    names |= {name for id_ in course.lessons for name in (f"{id_}.ipynb", f"worksheets/{id_}.html")}
    return with_addresses(html, lambda name: address(name) if name in names else None)


def contents_page(course: Course, address: Address, template: str = "contents.html") -> str:
    return render(template, lessons=course.lessons.values(), address=address)
