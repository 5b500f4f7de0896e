"""Works out whose each hand-in is, from its name and its folders. It names any doubt."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import combinations, takewhile
from pathlib import PurePosixPath
from typing import NamedTuple

from carrom._course import notebooks
from carrom._marking.hand_ins import HandIn, Tell

_CANVAS = re.compile(r"(\D.*?)_(?:late_)?(\d{3,})_\d{4,}_.+", re.IGNORECASE)
_MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission_.*")
_COPY = re.compile(
    r"^(copy[ _]of[ _])+|([ _]?-[ _]?|[ _])copy ?\d*(?![a-z])| ?\(\d+\)", re.IGNORECASE
)
_NOBODY = re.compile(
    r"(?<![^\W_])((version|v|week|period|lesson|attempt|homework|hw|draft)[ _-]?\d+|homework|hw"
    r"|draft|final|late|revised|submissions?|ipynb)(?![^\W_])",
    re.IGNORECASE,
)
_MOST_COMPARED = 300  # names, each with every other


class Label(NamedTuple):
    """What a file's or a folder's name says of its student."""

    name: str
    number: str = ""  # by which a school's system tells namesakes apart
    is_sure: bool = False  # the rest of the name was a lesson's or a system's, or it was typed

    @property
    def key(self) -> str:
        return re.sub(r"[\s_-]+", " ", self.name.replace("’", "'")).casefold()


def _lesson_names(lessons: Iterable[str]) -> re.Pattern[str]:
    """Any lesson's name, with any separators, and a copy's number after it."""

    def pattern(stem: str) -> str:
        words = map(re.escape, re.split("[ _-]+", unicodedata.normalize("NFC", stem)))
        return re.sub(r"^(\d+\[ _-\]\+)", r"(?:\1)?", "[ _-]+".join(words))  # with or without 1-

    ours = [*(path.stem for path in notebooks.lessons_in(notebooks.FOLDER)), "carrom-answers"]
    # A teacher's may be as short as "mass", which is no part of Thomass's name.
    theirs = sorted(set(lessons) - set(ours), key=len, reverse=True)
    whole_words = (rf"(?<![^\W\d_]){pattern(it)}(?![^\W\d_])" for it in theirs)
    names = "|".join([*whole_words, *map(pattern, ours)])
    return re.compile(rf"[ _-]*({names})([ _-]\d{{1,2}}$)?[ _-]*", re.IGNORECASE)


def _label_of(text: str, lessons: re.Pattern[str]) -> Label:
    text = unicodedata.normalize("NFC", text)
    if found := _MOODLE.fullmatch(text) or _CANVAS.fullmatch(text):
        return Label(found[1], found[2], is_sure=True)
    name, count = lessons.subn(" ", _COPY.sub("", text))
    name = (
        re.sub(r"(?i)\b(old|new)\s*$", "", name) if count and text.endswith(name.strip()) else name
    )
    name = re.sub(r"['’]s\s*$", "", _NOBODY.sub(" ", name)).strip(" ._-–—")
    return Label(" ".join(name.split()), is_sure=count > 0)


class _Child(NamedTuple):
    """A file or a folder, in the folder that is being looked at."""

    label: Label
    files: list[HandIn]
    is_folder: bool


def _overlap(these: Sequence[HandIn], those: Sequence[HandIn]) -> bool:
    return any(one.verdicts.keys() & other.verdicts.keys() for one in these for other in those)


def _names_in(children: list[_Child]) -> dict[str, list[HandIn]]:
    named: dict[str, list[HandIn]] = defaultdict(list)
    for child in children:
        if child.label.name:
            named[child.label.key] += child.files
    return named


class _Sorter:
    def __init__(self, files: Sequence[HandIn], lessons: Iterable[str], tell: Tell) -> None:
        self._files, self._lessons, self._tell = files, _lesson_names(lessons), tell
        self._homes: dict[str, str] = {}  # the folder in which each name was first found

    def _children(self, files: Sequence[HandIn], depth: int) -> list[_Child]:
        folders, children = defaultdict(list), []
        for file in files:
            if len(file.path.parts) > depth + 1:
                folders[file.path.parts[depth]].append(file)
            else:
                label = (
                    Label(file.name, is_sure=True)
                    if file.name
                    else _label_of(file.path.stem, self._lessons)
                )
                children.append(_Child(label, [file], False))
        return children + [
            _Child(_label_of(name, self._lessons), held, True) for name, held in folders.items()
        ]

    def _named_children(self, files: Sequence[HandIn], depth: int) -> list[_Child]:
        """Those of a folder, and of any folders in it whose names are nobody's."""
        found = []
        for child in self._children(files, depth):
            if child.label.name:
                found.append(child)
            elif child.is_folder:
                found += self._named_children(child.files, depth + 1)
        return found

    def top(self, name: str, depth: int = 0) -> Iterator[tuple[Label, list[HandIn]]]:
        """The folder that was given, or the only one inside it, as unzipping leaves things."""
        children = self._children(self._files, depth)
        if len(children) == 1 and children[0].is_folder and not children[0].label.is_sure:
            yield from self.top(children[0].label.name, depth + 1)
            return
        names, has_folders = _names_in(children), any(child.is_folder for child in children)
        has_repeats = any(_overlap(a.files, b.files) for a, b in combinations(children, 2))
        is_named = any(child.label.name and child.label.is_sure for child in children)
        if is_named or has_folders or has_repeats or (names and not depth):
            yield from self._class(children, depth)
        else:
            self._tell(
                f"{name} looks like one student's own folder. "
                "For a class, give the folder that holds them all."
            )
            yield Label(name), list(self._files)

    def _class(self, children: list[_Child], depth: int) -> Iterator[tuple[Label, list[HandIn]]]:
        for child in children:
            path = PurePosixPath(*child.files[0].path.parts[: depth + 1])
            inside = self._named_children(child.files, depth + 1) if child.is_folder else []
            if inside and self._is_a_class(child, inside):
                if child.label.name:
                    self._tell(f"{path} is taken for a group of students, and has no row itself.")
                yield from self._class(self._children(child.files, depth + 1), depth + 1)
            elif not child.label.name:
                self._tell(f"{path} has no student's name, so it has a row of its own.")
                yield Label(str(path)), child.files
            else:
                self._tell_of_doubts(child, path, inside)
                yield child.label, child.files

    def _tell_of_doubts(self, student: _Child, path: PurePosixPath, inside: list[_Child]) -> None:
        if student.label.number:
            return
        others = [it.label for it in inside if it.label.key != student.label.key]
        if len({it.key for it in others}) > 1 or any(it.is_sure for it in others):
            listed = ", ".join(dict.fromkeys(it.name for it in others))
            self._tell(f"{path} counts as one student, though it holds the name of {listed}.")
        folder = str(path if student.is_folder else path.parent)
        first = self._homes.setdefault(student.label.key, folder)
        if (
            len(
                {
                    self._lessons.sub("", unicodedata.normalize("NFC", it)).casefold()
                    for it in (first, folder)
                }
            )
            > 1
        ):
            self._tell(
                f"{student.label.name} is in both {first} and {folder}, and counts as one student."
            )

    def _is_a_class(self, folder: _Child, inside: list[_Child]) -> bool:
        """Whether it holds several students' work, as one for a lesson or a period would."""
        if folder.label.number:
            return False
        names = _names_in(inside)
        if not folder.label.name or any(child.label.number for child in inside):
            return True
        if len(inside) == 1 and inside[0].is_folder:
            deeper = self._named_children(folder.files, len(_shared_folders(folder.files)))
            return bool(deeper) and self._is_a_class(inside[0], deeper)
        if not any(_overlap(*pair) for pair in combinations(names.values(), 2)):
            return False
        elsewhere = {
            _label_of(file.path.stem, self._lessons).key
            for file in self._files
            if file not in folder.files
        }
        is_sure = all(child.label.is_sure or child.is_folder for child in inside)
        return is_sure or len(names) > 2 or names.keys() <= elsewhere


def _shared_folders(files: Sequence[HandIn]) -> list[str]:
    levels = zip(*(file.path.parent.parts for file in files), strict=False)
    return [names[0] for names in takewhile(lambda names: len(set(names)) == 1, levels)]


def by_student(
    files: Sequence[HandIn], folder: str, lessons: Iterable[str], tell: Tell
) -> dict[str, list[HandIn]]:
    groups: dict[str, dict[str, list[HandIn]]] = defaultdict(lambda: defaultdict(list))
    spellings: dict[str, str] = {}
    for label, theirs in _Sorter(files, lessons, tell).top(folder):
        spellings.setdefault(label.key, label.name)
        groups[label.key][label.number] += theirs
    students: dict[str, list[HandIn]] = {}
    for key, numbered in groups.items():
        name = spellings[key]
        if len(numbered) > 1 and any(
            _overlap(*pair) for pair in combinations(numbered.values(), 2)
        ):
            tell(f"there seem to be {len(numbered)} students called {name}, so each has a row.")
            students |= {f"{name} ({n})" if n else name: held for n, held in numbered.items()}
            continue
        if len(numbered.keys() - {""}) > 1:
            tell(
                f"{name} has the numbers {' and '.join(filter(None, numbered))}, "
                "and counts as one student."
            )
        students[name] = [file for held in numbered.values() for file in held]
    _tell_of_likenesses(list(students), tell)
    return students


def _tell_of_likenesses(names: list[str], tell: Tell) -> None:
    def words(name: str) -> set[str]:
        """Without accents, or a copy's number."""
        bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
        return set(re.split(r"[\s,._-]+", re.sub(r"[ _-]?\d{1,2}$", "", bare)))

    def are_alike(one: set[str], other: set[str]) -> bool:
        a, b = ("".join(sorted(each)) for each in (one, other))
        return (
            one <= other
            or other <= one
            or sorted(a) == sorted(b)
            or SequenceMatcher(None, a, b).ratio() >= 0.8
        )

    told = set()
    for one, other in combinations(sorted(names, key=len)[:_MOST_COMPARED], 2):
        if other not in told and are_alike(words(one), words(other)):
            tell(f"{one} and {other} have a row each, but may be one student.")
            told.add(other)
