"""Reads whose each hand-in says that it is: by a school system's id, its folder, or its name."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from carrom._course import notebooks
from carrom._marking.hand_ins import HandIn, Tell
from carrom._marking.names import RosterIndex, folded, words_of

_DATE = r"(?:19|20)\d\d_\d\d?_\d\d?(?!\d)|\d\d?_\d\d?_(?:19|20)\d\d"
_CANVAS = re.compile(rf"(\D+?)_(?:LATE_|late_)?(?!{_DATE})([1-9]\d*)_([1-9]\d*)_(.*)")
_MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission_.*")
_COPY = r"^(copy[ _]of[ _])+|([ _]?-[ _]?|[ _])copy ?\d*(?![a-z])|(?:(?<=\0)\s*\(\d+\)|\(\d+\)$)"
_TASK = r"(version|v|week|period|lesson|attempt|assignment|homework|hw|draft)[ _-]?\d+|homework|hw"
_NO_NAME = re.compile(rf"(?i){_COPY}|(?<![^\W_])({_TASK}|submissions?|ipynb)(?![^\W_])")
_NUMBERED = r"(?<![^\W_])(?:roll|no|number|pupil|student|group)[ ._-]*\d+"


class Label(NamedTuple):
    name: str
    is_sure: bool = False  # it was typed, is a folder's, or stood beside a lesson's name
    place: str = ""  # what tells it from a namesake's: its file, or its folder
    id: str = ""  # a school system's
    is_canvas: bool = False  # whose ids are the same in every download, as Moodle's are not
    scope: tuple[str, ...] = ()  # the groups that it is in, such as a class or a download


class _Named(NamedTuple):
    labels: list[Label]  # of those of its folders that have a name, and then its own
    file: HandIn


def overlap(groups: Iterable[Iterable[HandIn]]) -> bool:
    """Whether two of them have the same exercise."""
    counts = Counter(id_ for it in groups for id_ in {i for file in it for i in file.verdicts})
    return max(counts.values(), default=0) > 1


def _lesson_names(lessons: Iterable[str]) -> re.Pattern[str]:
    """With any separators, with or without the number in front, and with a copy's after it."""

    def pattern(stem: str) -> str:
        words = map(re.escape, re.split("[ _-]+", unicodedata.normalize("NFC", stem)))
        return re.sub(r"^(\d+\[ _-\]\+)", r"(?:(?<![0-9])\1)?", "[ _-]+".join(words))

    ours = [*(path.stem for path in notebooks.lessons_in(notebooks.FOLDER)), "carrom-answers"]
    # A teacher's may be as short as "mass", which is no part of Thomass's name.
    theirs = sorted(set(lessons) - set(ours), key=len, reverse=True)
    whole_words = (rf"(?<![^\W\d_]){pattern(it)}(?![^\W\d_])" for it in theirs)
    names = "|".join([*whole_words, *map(pattern, ours)])
    return re.compile(rf"(?i)({_NUMBERED})|(?:{names})(?:[ _-](?:[1-3]|old|new|final)$)?")


def labelled(
    files: Sequence[HandIn], folder: str, lessons: Iterable[str], roster: RosterIndex, tell: Tell
) -> Iterator[tuple[Label, HandIn]]:
    """A label with no name is nobody's."""
    lesson_names = _lesson_names(lessons)

    @cache
    def read(text: str) -> Label:
        text = unicodedata.normalize("NFC", text)
        rest = lesson_names.sub(lambda it: it[1] or "\0", text)
        if found := _MOODLE.fullmatch(text):
            return Label(found[1], True, id=found[2])
        if (found := _CANVAS.fullmatch(rest)) and "\0" not in found[1]:
            # With short numbers it may be Class_9_12_Asha, so the rest must not disagree.
            return Label(found[1], len(found[3]) > 3, read(found[4]).name, found[2], True)
        name = _NO_NAME.sub(" ", rest).replace("\0", " ")
        name = re.sub(r"['’]s\s*$", "", name).strip(" ._-–—")
        name = "" if re.fullmatch("(?i)draft|final|revised", name) else name
        return Label(" ".join(name.split()), is_sure=rest != text)

    others = []
    for file in files:
        *folders, own = map(read, (*file.path.parent.parts, file.path.stem))
        places = [str(it) for it in reversed(file.path.parents)]
        if given := [(it, at) for it, at in zip((*folders, own), places, strict=True) if it.id]:
            label, download = given[0]
            rest = (
                ""
                if label.is_sure
                else f"{label.place}/{'/'.join(it.name for it in (*folders, own))}"
            )
            yield label._replace(place=rest, scope=() if label.is_canvas else (download,)), file
            continue
        own = Label(file.name, True) if file.name else own
        own = own._replace(place=str(file.path) if file.name or not own.name else places[-1])
        named = (Label(it.name, True, at) for it, at in zip(folders, places[1:], strict=True))
        # A folder called Late is a student's only if nobody else is named.
        kept = [it for it in named if it.name and not (own.name and folded(it.name) == "late")]
        others.append(_Named([*kept, own], file))
    is_nameless = len(others) == len(files) and not any(it.labels[0].name for it in others)
    if folder and is_nameless and not overlap([it] for it in files):
        tell(f"{folder} looks like one student's own folder. For a class, give the one above it.")
        others = [_Named([Label(folder, True, folder)], it) for it in files]
    yield from _owned(others, 0, len(others) == len(files), roster, tell)


def _by_label(files: Iterable[_Named], depth: int) -> dict[str, list[_Named]]:
    found = defaultdict(list)
    for it in files:
        found[folded(it.labels[depth].name)].append(it)
    return found


def _owned(
    files: list[_Named], depth: int, is_all: bool, roster: RosterIndex, tell: Tell
) -> Iterator[tuple[Label, HandIn]]:
    """They share their first `depth` folders, which are groups of students."""

    def owner(it: _Named) -> tuple[Label, HandIn]:
        scope = tuple(folded(label.name) for label in it.labels[:depth])
        return it.labels[depth]._replace(scope=scope), it.file

    yield from (owner(it) for it in files if len(it.labels) == depth + 1)
    for held in _by_label((it for it in files if len(it.labels) > depth + 1), depth).values():
        is_alone, inside = is_all and len(held) == len(files), _others_in(held, depth)
        if _is_a_group(held, depth, is_alone, roster):
            yield from _owned(held, depth + 1, is_alone, roster, tell)
            continue
        labels = [it[0].labels[depth + 1] for it in inside]
        if len(labels) > 1 or any(it.is_sure for it in labels):
            place, names = held[0].labels[depth].place, ", ".join(it.name for it in labels)
            tell(f"{place} counts as one student, though it holds the name of {names}.")
        yield from map(owner, held)


def _others_in(held: list[_Named], depth: int) -> list[list[_Named]]:
    """A folder's files, by each name in it that is not a longer or shorter form of its own."""
    own = set(words_of(held[0].labels[depth].name))
    named = ((set(words_of(name)), it) for name, it in _by_label(held, depth + 1).items())
    return [it for words, it in named if not (words <= own or own <= words)]


def _is_a_group(held: list[_Named], depth: int, is_alone: bool, roster: RosterIndex) -> bool:
    """As a class's folder is. Any other is a student's, whatever its files are called."""
    inside = _others_in(held, depth)
    labels = [it[0].labels[depth + 1] for it in inside]
    sure = sum(it.is_sure for it in labels)
    listed = sum(bool(roster.find(it.name)) for it in labels)
    if roster.find(name := held[0].labels[depth].name):
        return listed > (0 if name.isdecimal() else 1)
    is_a_class = re.fullmatch(r"(?i)(class|std|grade)?\W*\d+\W*[a-z]", name)  # such as 9A
    folders = list(_by_label((it for it in held if len(it.labels) > depth + 2), depth + 1).values())
    typed = sum(any(it.file.name for it in each) for each in inside)
    return bool(
        listed
        or (is_alone and (sure or len(inside) > 1))
        or typed > 1
        or (is_a_class and (sure or len(inside) > 1))
        or ((sure > 1 or len(inside) > 2) and overlap([it.file for it in each] for each in inside))
        or any(_is_a_group(it, depth + 1, False, roster) for it in folders)
    )
