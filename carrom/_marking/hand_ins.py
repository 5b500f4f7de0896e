"""Finds and reads hand-ins: notebooks, and the files of lesson pages. It runs nothing."""

import io
import json
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from carrom import _json
from carrom._course.course import Course
from carrom._marking.from_notebook import verdicts_in
from carrom._marking.from_page import ANSWERS, work_in
from carrom.lessons._exercises.verdict import Verdict

MOST_BYTES, MOST_FILES = 50_000_000, 10_000
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, RuntimeError, NotImplementedError, EOFError)

Tell = Callable[[str], None]


class HandIn(NamedTuple):
    path: PurePosixPath  # in the folder. A zip counts as a folder
    verdicts: dict[str, Verdict]
    predictions: dict[str, dict[str, str]]  # by lesson, and then by id
    name: str = ""  # if the student typed one


def hand_ins(source: Path, course: Course, tell: Tell) -> list[HandIn]:
    """One that cannot be read is still given, with nothing in it, so that its student has a row."""
    found = []
    for count, (path, open_) in enumerate(_files(source, tell)):
        if count >= MOST_FILES:
            raise SystemExit(f"carrom: {source} holds over {MOST_FILES:,} files")
        if path.suffix.lower() not in (".ipynb", ".json"):
            tell(f"{path} is left out, as its name does not end in .ipynb or .json")
            continue
        try:
            with open_() as file:
                hand_in = _read(path, file.read(MOST_BYTES + 1), course, tell)
        except (OSError, ValueError, *_ZIP_ERRORS) as error:
            tell(f"cannot read {path}: {getattr(error, 'strerror', None) or error}")
            hand_in = HandIn(path, {}, {})
        else:
            if hand_in is None:
                tell(f"{path} is left out, as it is neither a notebook nor a lesson page's work")
                continue
            if not (hand_in.verdicts or hand_in.predictions or hand_in.name):
                tell(f"{path} holds no answers. Was it saved after its cells were run?")
        found.append(hand_in)
    return found


def _files(source: Path, tell: Tell) -> Iterator[tuple[PurePosixPath, Callable[[], IO[bytes]]]]:
    def is_hidden(path: PurePosixPath) -> bool:
        return any(part.startswith((".", "__MACOSX")) for part in path.parts)

    paths = (
        sorted(path for path in source.rglob("*") if path.is_file())
        if source.is_dir()
        else [source]
    )
    for path in paths:
        inner = PurePosixPath(path.relative_to(source).as_posix() if source.is_dir() else path.name)
        if is_hidden(inner):
            continue
        if path.suffix.lower() != ".zip":
            yield inner, partial(io.FileIO, path)
            continue
        if path.with_suffix("").is_dir() and path != source:
            tell(f"{inner} is left out, as it has been unzipped beside itself")
            continue
        try:
            archive = zipfile.ZipFile(path)
        except (OSError, ValueError, *_ZIP_ERRORS) as error:
            tell(f"cannot read {inner}: {error}")
            continue
        with archive:
            for member in sorted(archive.infolist(), key=lambda member: member.filename):
                within = PurePosixPath(_name_of(member).replace("\\", "/").lstrip("/"))
                if not (member.is_dir() or is_hidden(within)):
                    yield inner.with_suffix("") / within, partial(archive.open, member)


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
            return HandIn(path, *work_in(data, course, tell_of_it), " ".join(data["name"].split()))
        if path.suffix.lower() == ".json" and "cells" not in data:
            return None
        return HandIn(path, verdicts_in(data, tell_of_it), {})
    except _json.Unreadable:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise ValueError("it is cut off or damaged") from None
