"""The lessons' pages and worksheets."""

from urllib.parse import quote

from carrom._course import notebooks
from carrom._course.course import Course
from carrom._course.pages import contents_page, lesson_page
from carrom._course.worksheets import student_sheets
from carrom._json import Data


def _address(name: str) -> str:
    others = {notebooks.GAME: "../", notebooks.CONTENTS: "index.html"}
    page = f"{name.removesuffix('.ipynb')}.html" if name.endswith(".ipynb") else name
    return others.get(name, quote(page))


def lesson_pages(course: Course, site: Data) -> dict[str, str]:
    """By path, within the lessons' folder. With no server to ask, each has its own answers."""
    sheets = student_sheets(course, "site_worksheet.html")
    pages = {f"worksheets/{name}": text for name, text in sheets.items()}
    for id_, lesson in course.lessons.items():
        versions = (version for it in lesson.boxes.values() for version in it.versions)
        page = site | {
            "code": lesson.live_code,
            "parts": [(it.made_in, it.number) for it in lesson.live_parts],
            "questions": [it.question.data() for it in versions if it.question],
        }
        pages[f"{id_}.html"] = lesson_page("site_lesson.html", course, lesson, _address, page)
    return pages | {"index.html": contents_page(course, _address, "site_contents.html")}
