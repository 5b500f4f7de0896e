"""Finds and reads hand-ins: notebooks, and the files of lesson pages. It runs nothing."""

import io
import json
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path, PurePosixPath
from types import MappingProxyType
from typing import IO, Any, NamedTuple

from carrom import _json
from carrom._course.course import Course
from carrom._marking.from_notebook import records_in, verdicts_in
from carrom._marking.from_page import ANSWERS, work_in
from carrom._marking.measurements import Lab, lesson_with
from carrom._values import instance, whole
from carrom.lessons._exercises.verdict import Verdict
from carrom.lessons._measuring_lab.clips import clips_in

MOST_BYTES, MOST_FILES = 50_000_000, 10_000
_DEEPEST_ZIP, _LARGEST_INNER_ZIP = 4, 500_000_000
_ERRORS = (OSError, ValueError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError)

Tell = Callable[[str], None]
File = tuple[PurePosixPath, Callable[[], IO[bytes]]]  # and what opens it


class HandIn(NamedTuple):
    path: PurePosixPath  # in the folder. A zip counts as a folder
    verdicts: dict[str, Verdict]
    predictions: dict[str, dict[str, str]]  # by lesson, and then by id
    name: str = ""  # if the student typed one
    author: str = ""  # random, and the same in all that one pupil saves from one browser
    tries: Mapping[str, int] = MappingProxyType({})  # by exercise, where a page has counted them
    unsent: Mapping[str, Any] = MappingProxyType({})  # by lesson: what could not reach a class
    labs: Sequence[Lab] = ()


def files_in(source: Path) -> list[File]:
    if not source.is_dir():
        return [(PurePosixPath(source.name), partial(io.FileIO, source))]
    paths = sorted(path for path in source.rglob("*") if path.is_file())
    return [(PurePosixPath(*it.relative_to(source).parts), partial(io.FileIO, it)) for it in paths]


def hand_ins(files: Iterable[File], course: Course, tell: Tell) -> list[HandIn]:
    """One that cannot be read is still given, with nothing in it, so that its student has a row."""
    found = []
    for path, open_ in _unzipped(list(files), tell, count(1)):
        if path.suffix.lower() not in (".ipynb", ".json"):
            tell(f"{path} is left out, as its name does not end in .ipynb, .json or .zip")
            continue
        try:
            with open_() as file:
                hand_in = _read(path, file.read(MOST_BYTES + 1), course, tell)
        except _ERRORS as error:
            tell(f"cannot read {path}: {getattr(error, 'strerror', None) or error}")
            hand_in = HandIn(path, {}, {})
        else:
            if hand_in is None:
                tell(f"{path} is left out, as it is neither a notebook nor a lesson page's work")
                continue
            if not (hand_in.verdicts or hand_in.predictions or hand_in.labs or hand_in.name):
                tell(f"{path} holds no answers. Was it saved after its cells were run?")
        found.append(hand_in)
    return found


def _unzipped(
    files: list[File], tell: Tell, counter: Iterator[int], depth: int = 0
) -> Iterator[File]:
    folders = {folder for path, _ in files for folder in path.parents}
    for path, open_ in files:
        if any(part.startswith((".", "__MACOSX")) for part in path.parts):
            continue
        if next(counter) > MOST_FILES:
            raise ValueError(f"there are over {MOST_FILES:,} files")
        if path.suffix.lower() != ".zip":
            yield path, open_
        elif path.with_suffix("") in folders:
            tell(f"{path} is left out, as it has been unzipped beside itself")
        elif depth >= _DEEPEST_ZIP:
            tell(f"{path} is left out, as it is inside {_DEEPEST_ZIP} other zips")
        else:
            with ExitStack() as stack:
                try:
                    file = stack.enter_context(open_())
                    if depth:  # a zip's member is too slow to seek in
                        file = io.BytesIO(file.read(_LARGEST_INNER_ZIP))
                    archive = stack.enter_context(zipfile.ZipFile(file))
                except _ERRORS as error:
                    tell(f"cannot read {path}: {error}")
                    continue
                yield from _unzipped(_members(path, archive), tell, counter, depth + 1)


def _members(path: PurePosixPath, archive: zipfile.ZipFile) -> list[File]:
    members = sorted(archive.infolist(), key=lambda member: member.filename)
    named = ((_name_of(it).replace("\\", "/").lstrip("/"), it) for it in members if not it.is_dir())
    return [(path.with_suffix("") / name, partial(archive.open, it)) for name, it in named]


def _name_of(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without saying so."""
    try:
        return member.filename.encode("cp437").decode()
    except UnicodeError:
        return member.filename


def _read(path: PurePosixPath, content: bytes, course: Course, tell: Tell) -> HandIn | None:
    def tell_of_it(line: str) -> None:
        tell(f"{path}: {line}")

    if len(content) > MOST_BYTES:
        raise ValueError(f"it is not a file of at most {MOST_BYTES // 10**6} MB")
    try:
        data = json.loads(content)
        if ANSWERS.names(data):
            name, author = " ".join(data["name"].split()), instance("id", data.get("id", ""), str)
            found, works = work_in(data, course, tell_of_it), data["lessons"].items()
            answers = (each for _, work in works for each in work["answers"].items())
            tries = {id_: whole("tries", it.get("tries", 1), 0, 10**6) for id_, it in answers}
            unsent = {lesson: it.get("unsent") for lesson, it in works}
            labs = ((k, *it) for k, work in works for it in work.get("labs", {}).items())
            return HandIn(path, *found, name, author, tries, unsent, _readable(labs, tell_of_it))
        if path.suffix.lower() == ".json" and "cells" not in data:
            return None
        labs = ((lesson_with(course, id_), id_, it) for id_, it in records_in(data))
        return HandIn(path, verdicts_in(data, tell_of_it), {}, labs=_readable(labs, tell_of_it))
    except _json.Unreadable:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise ValueError("it is cut off or damaged") from None


def _readable(labs: Iterable[tuple[str, str, object]], tell: Tell) -> list[Lab]:
    found = []
    for lesson, id_, record in labs:
        try:
            found.append(Lab(lesson, id_, clips_in(record)))
        except ValueError as error:
            tell(f"a lab's clips are left out: {error}")
    return found
