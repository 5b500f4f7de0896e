"""A folder of notebooks, as compiled lessons."""

from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from carrom._course import cache, notebooks
from carrom._course.compiler import compile_lesson
from carrom._course.examiner import Examiner
from carrom._course.execution import Execution, execute
from carrom._course.lesson import MOST_QUESTIONS, ExerciseBlock, Lesson, Problem
from carrom._course.notebook import Notebook, read_notebook
from carrom._terminal import warn

MOST_LESSONS, _RUN_AT_ONCE = 200, 3


@dataclass(frozen=True)
class Course:
    lessons: Mapping[str, Lesson]  # by id, in order
    problems: Sequence[Problem] = ()

    @cached_property
    def boxes(self) -> Mapping[str, ExerciseBlock]:
        """Of every lesson. An exercise keeps its id if its lesson is renamed."""
        return {id_: it for each in self.lessons.values() for id_, it in each.boxes.items()}

    def short_name(self, lesson: str) -> str:
        """Its number, if no other lesson has that."""
        start = lesson.partition("-")[0]
        alike = sum(it.partition("-")[0] == start for it in self.lessons)
        return start if start.isdecimal() and alike == 1 else lesson

    def prediction_columns(self, made: Mapping[str, Mapping[str, str]]) -> dict[str, str]:
        """From a pupil's predictions, by lesson and id. "prediction 3.2" is lesson 3's second.

        One that this course does not have keeps its lesson's whole name, and its id.
        """
        columns = {}
        for lesson, texts in made.items():
            known = list(self.lessons[lesson].predictions) if lesson in self.lessons else []
            short = self.short_name(lesson)
            for id_, text in texts.items():
                name = f"{short}.{known.index(id_) + 1}" if id_ in known else f"{lesson} {id_}"
                columns[f"prediction {name}"] = text
        return columns


def load_course(folder: Path | None = None) -> Course:
    """The built-in one, unless a folder is given. It runs any notebook whose code is new to it."""
    folder = folder.expanduser() if folder else notebooks.FOLDER
    if not folder.is_dir():
        raise SystemExit(f"carrom: --lessons takes a folder, and {folder} is not one")
    paths = notebooks.lessons_in(folder)
    if len(paths) > MOST_LESSONS:
        raise SystemExit(f"carrom: {folder} holds over {MOST_LESSONS} notebooks")
    course = _compiled(paths)
    for problem in course.problems:
        warn(problem)
    if not course.lessons:
        raise SystemExit(f"carrom: {folder} holds no lesson that can be shown")
    return course


def _compiled(paths: Sequence[Path]) -> Course:
    examiner, found = Examiner(), []
    for path in paths:
        try:
            if path.stem.lower() == "index":
                raise ValueError("that name is kept for the list of lessons")
            found.append(read_notebook(path))
        except (OSError, ValueError) as error:
            why = getattr(error, "strerror", None) or error
            examiner.problems.append(Problem(path.name, "", f"it cannot be read: {why}.", True))
    found = [notebook for notebook in found if notebook.cells]
    with ThreadPoolExecutor(_RUN_AT_ONCE) as pool:
        executions = list(pool.map(_execution_of, found))
    lessons = (_lesson(*each, examiner) for each in zip(found, executions, strict=True))
    shown = list(filter(None, lessons))
    titles = Counter(it.title for it in shown)
    named = (
        it if titles[it.title] == 1 else replace(it, title=f"{it.title} ({it.id})") for it in shown
    )
    return Course({it.id: it for it in named}, list(dict.fromkeys(examiner.problems)))


def _execution_of(notebook: Notebook) -> Execution:
    if not notebook.code_cells:
        return Execution()
    if execution := cache.find(notebook):
        return execution
    warn(f"running {notebook.path.name}, as its code is new or has changed…")
    execution = execute(notebook)
    try:
        cache.keep(notebook, execution)
    except OSError as error:
        warn(f"{notebook.path.name} will be run at every start, as it cannot be kept: {error}")
    return execution


def _lesson(notebook: Notebook, execution: Execution, examiner: Examiner) -> Lesson | None:
    name = notebook.path.name
    if execution.failure:
        place, cause = execution.failure
        cell = "" if place is None else notebook.code_cells[place].name
        examiner.problems.append(Problem(name, cell, cause, is_fatal=True))
        return None
    examiner.begin(name)
    lesson = compile_lesson(notebook, execution, examiner)
    if len(lesson.predictions) + len(lesson.exercises) > MOST_QUESTIONS:
        cause = f"it has over {MOST_QUESTIONS} predictions and exercises."
        examiner.problems.append(Problem(name, "", cause, is_fatal=True))
        return None
    return lesson
