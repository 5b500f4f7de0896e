"""Gathers each student's hand-ins. Whatever is in doubt keeps its own row, and is named."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from carrom._marking.hand_ins import HandIn, Tell
from carrom._marking.labels import Label, labelled, overlap
from carrom._marking.names import By, Listed, RosterIndex, folded


class Student(NamedTuple):
    name: str
    files: list[HandIn]
    listed: int | None = None  # their place on the roster
    canvas_id: str = ""


class _Pile(NamedTuple):
    """Files that are surely one student's."""

    label: Label
    files: list[HandIn]


def by_student(
    files: Sequence[HandIn],
    lessons: Iterable[str],
    roster: Sequence[Listed],
    tell: Tell,
    folder: str = "",
) -> list[Student]:
    """`folder` is the name of the one that holds the files."""
    index, students, unlisted = RosterIndex(roster), [], []
    claims: dict[int, list[tuple[By, _Pile]]] = defaultdict(list)
    for pile in _piles(labelled(files, folder, lessons, index, tell)):
        if found := index.find(pile.label.name, pile.label.id):
            claims[found[0]].append((found[1], pile))
        else:
            unlisted.append(pile)
    for listed, made in claims.items():
        name, taken = roster[listed].name, made
        if _may_differ(made):
            strongest = max(by for by, _ in made)
            taken = [it for it in made if it[0] == strongest]
            taken = [] if _may_differ(taken) else taken
            unlisted += [pile for by, pile in made if by < strongest or not taken]
        for pile in (pile for by, pile in taken if by is By.PART):
            tell(f"{pile.label.name} is taken for {name}, as nobody else on the list fits.")
        if held := [file for _, pile in taken for file in pile.files]:
            canvas_id = max(_canvas_id(pile.label) for _, pile in taken)
            students.append(Student(name, held, listed, canvas_id))
    return students + _own_rows(unlisted, roster, tell)


def _canvas_id(label: Label) -> str:
    return label.id if label.is_canvas else ""


def _piles(found: Iterable[tuple[Label, HandIn]]) -> Iterator[_Pile]:
    """One name is one student, unless it is in two browsers or classes, or repeats an exercise."""
    named: dict[object, dict[str, _Pile]] = defaultdict(dict)
    done: dict[object, set[str]] = defaultdict(set)  # the exercises in each group
    for label, file in found:
        place = (label.place == str(file.path) and file.author) or label.place
        places = named[folded(label.name) or label.place, label.id]
        places.setdefault(place, _Pile(label, [])).files.append(file)
        done[label.scope].update(file.verdicts)
    for piles in (list(it.values()) for it in named.values()):
        files = [file for it in piles for file in it.files]
        # Groups that have no exercise in common are one class's assignments.
        groups = [done[it] for it in {pile.label.scope for pile in piles}]
        is_in_two_classes = sum(map(len, groups)) > len(set().union(*groups))
        is_in_two_browsers = len({it.author for it in files} - {""}) > 1
        if is_in_two_classes or is_in_two_browsers or overlap(it.files for it in piles):
            yield from piles
        else:
            yield _Pile(piles[0].label, files)


def _may_differ(claims: list[tuple[By, _Pile]]) -> bool:
    """Whether these, which all fit one pupil on the list, may be more than one student's."""
    labels = [pile.label for _, pile in claims]
    downloads = Counter(it.scope for it in labels if it.id)
    is_loose = len({it.scope for it in labels if not it.id}) > 1 or any(
        by is By.PART for by, _ in claims
    )
    has_two_ids = max(downloads.values(), default=0) > 1
    return has_two_ids or (is_loose and overlap(pile.files for _, pile in claims))


def _own_rows(piles: list[_Pile], roster: Sequence[Listed], tell: Tell) -> list[Student]:
    counts = Counter([*(folded(it.label.name) for it in piles), *(folded(i.name) for i in roster)])
    ids = Counter(it.label.id for it in piles)
    names, students = RosterIndex([Listed(it.label.name) for it in piles]), []
    for number, (label, files) in enumerate(piles):
        name, is_shared = label.name or label.place, counts[folded(label.name)] > 1
        if not label.name:
            tell(f"{name} has no student's name, so it has a row of its own.")
        elif is_shared:
            name = f"{name} ({label.id if ids[label.id] == 1 and label.id else files[0].path})"
            tell(f"{name} has its own row, as there may be two students called {label.name}.")
        elif roster:
            tell(f"{name} has its own row, as that is not just one pupil on the class list.")
        elif not label.id and (other := names.like(number)) is not None:
            tell(f"{name} and {piles[other].label.name} have a row each, but may be one student.")
        students.append(Student(name, files, None, _canvas_id(label)))
    return students
