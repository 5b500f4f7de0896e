"""Adds a list of pupils to a class."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from carrom._classroom.classroom import Classroom
from carrom._classroom.records import Pupil
from carrom._marking.names import Listed, folded


def add_list(
    classroom: Classroom, listed: Sequence[Listed], tell: Callable[[str], None]
) -> Callable[[], None]:
    """Gives what undoes it. It may change a roll, but removes and brings back nobody."""
    classroom.require_room(
        len(listed) - len(classroom.pupils)
    )  # a quick refusal, for a whole school's
    [(twice, count)] = Counter((folded(it.name), it.roll) for it in listed).most_common(1)
    if count > 1:
        name = next(it.name for it in listed if folded(it.name) == twice[0])
        raise ValueError(f"{name} is on the list twice. Tell them apart, as by roll numbers")
    names = Counter(folded(it.name) for it in listed)
    found = [(it, _listed_as(classroom, it, names)) for it in listed]
    classroom.require_room(len(new := [it for it, pupil in found if not pupil]))
    rolls, had_a_list = (
        {id_: it.roll for id_, it in classroom.pupils.items()},
        classroom.record.has_a_list,
    )
    for it, pupil in found:
        if pupil is None:
            classroom.add(it.name, it.roll)
        elif pupil.is_removed:
            tell(f"{it.name} was removed. To bring them back, press Undo under Class list.")
        else:
            classroom.keep(replace(pupil, roll=it.roll or pupil.roll, is_in_doubt=False))
    added = classroom.pupils.keys() - rolls.keys()
    classroom.keep(replace(classroom.record, has_a_list=True))
    span = f"from {listed[0].name} to {listed[-1].name}"
    tell(f"The list has {len(listed)} pupils, {span}. New to the class: {len(new)}.")

    def undo() -> None:
        for pupil in (
            classroom.pupils[it.id] for _, it in found if it and it.id in classroom.pupils
        ):
            classroom.keep(replace(pupil, roll=rolls[pupil.id]))
        classroom.erase_unused(added)
        classroom.keep(replace(classroom.record, has_a_list=had_a_list))

    return undo


def _listed_as(classroom: Classroom, listed: Listed, names: Counter[str]) -> Pupil | None:
    """A row that they were merged into is theirs, unless the list has that row's name too."""
    name = folded(listed.name)
    rows = (classroom.row_of(it.id) for it in classroom.pupils.values() if folded(it.name) == name)
    same = {it.id: it for it in rows if folded(it.name) == name or folded(it.name) not in names}
    found = sorted(same.values(), key=lambda it: it.is_removed)
    if listed.roll and (names[name] > 1 or sum(it.has_a_row for it in found) > 1):
        found = [it for it in found if it.roll == listed.roll]
    return next(iter(found), None)
